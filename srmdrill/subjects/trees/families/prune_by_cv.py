"""The size of a tree by cross-validation, from a table, from curves or fold by fold."""

import math
from fractions import Fraction
from itertools import accumulate
from operator import le
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.pruning import choose_lowest

Form = Literal["table", "curves", "one-se", "folds"]
FORMS: kit.Forms[Form] = {"easy": ["table"], "exam": ["curves", "one-se"], "hard": ["folds"]}
MISTAKES = {
    "training-minimum": "took the least training error. It always favors the largest tree.",
    "test-minimum": "took the least test error. Test data assess the tree, and do not choose it.",
    "alpha-for-size": r"gave the tuning parameter. Go on from $\alpha$ to its subtree's leaves.",
    "splits-for-leaves": "counted splits. A tree has one more leaf than it has splits.",
    "cv-minimum": "stopped at the least error. Go on to the smallest tree within the limit.",
    "largest-within": "took the largest tree within the limit. The rule takes the smallest.",
    "two-errors": "allowed two standard errors. The rule allows one.",
    "best-fold": "took the least error of any one fold. Average over the folds first.",
}
OPENING = "A regression tree is grown, and is to be pruned by cost complexity pruning."
PROMPT = "Determine the number of leaves that the pruned tree should have."


class Errors(kit.Given, frozen=True, kw_only=True):
    """Each error is a mean squared error."""

    sizes: kit.Data
    training: kit.Data
    cv: tuple[Fraction, ...] = ()
    test: tuple[Fraction, ...] = ()
    se: Fraction = Fraction(0)  # with "one-se", the standard error of the least of `cv`
    alphas: tuple[Fraction, ...] = ()  # with "folds", those that were tried
    folds: tuple[kit.Data, ...] = ()  # each fold's error at each of the alphas
    n: int = 100
    form: Form = "table"

    def __post_init__(self) -> None:
        counts = all(size >= 1 and size.denominator == 1 for size in self.sizes)
        kit.require(counts, "sizes", "must be numbers of leaves")
        is_told = self.se > 0 if self.form == "one-se" else not self.se
        kit.require(is_told, "se", 'must be positive with "one-se", and left out otherwise')
        others = ["cv"] * (self.form != "folds") + ["test"] * bool(self.test)
        kit.require_matching(self, "sizes", "training", *others)
        fits = self.form != "folds" or set(map(len, self.folds)) == {len(self.alphas)}
        kit.require(fits, "folds", "must each have a value for each of `alphas`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Errors | None:
    form, top, first = chance.form(FORMS[difficulty]), chance.uniform(40, 90), chance.integer(1, 12)
    steps = (chance.pick([1, 1, 2]) for _ in range(chance.integer(6, 8)))
    sizes = list(accumulate(steps, initial=first))  # pruning skips some sizes
    excess = [0.75 * top * 0.82 ** (size - first) for size in sizes]
    training = [0.25 * top + each for each in excess]
    alphas = [-100 * math.log(0.82) * each for each in excess]  # the slope of the RSS at each size

    def held_out(best: int) -> list[float]:
        """An error that falls until this position, and then climbs."""
        low, rise = training[best] + top * chance.uniform(0.1, 0.16), chance.uniform(0.04, 0.06)
        start, bend = top * chance.uniform(1.08, 1.25), 2 if form == "one-se" else 1.3
        falling = [low + (start - low) * (k / best) ** bend for k in range(best + 1)]
        return falling[::-1] + [low + top * rise * k**0.7 for k in range(1, len(sizes) - best)]

    best, other = chance.sample(range(1, len(sizes) - 1), 2)
    cv, test = held_out(best), held_out(other)
    if abs(best - other) > 2 or any(map(le, map(min, cv, test), training)):
        return None
    given = Errors(sizes=kit.data(sizes), training=kit.data(training, 1), cv=kit.data(cv, 1))
    if form == "one-se":  # the limit falls clearly between two errors to the left of the least
        at, share = chance.integer(max(best - 2, 0), best - 1), chance.uniform(0.2, 0.8)
        se = cv[at] + share * (cv[at - 1] - cv[at]) - cv[best]
        is_likely = at > 0 and se < 0.2 * cv[best]
        return kit.replace(given, se=kit.to_places(se, 1), form=form) if is_likely else None
    if form != "folds":
        return kit.replace(given, test=kit.data(test, 1), form=form)
    kept = sorted(chance.sample(range(len(sizes)), 4), reverse=True)
    folds = [kit.data(cv[at] * chance.uniform(0.85, 1.15) for at in kept) for _ in range(3)]
    by_mean, by_luck = kit.lowest(map(sum, zip(*folds, strict=True))), kit.lowest(map(min, *folds))
    if len(by_mean) > 1 or by_mean[0] in by_luck:
        return None
    tried = kit.data(alphas[at] for at in kept)
    return kit.replace(given, cv=(), folds=tuple(folds), alphas=tried, form=form)


def pose(given: Errors) -> kit.Problem:
    if given.form == "folds":
        return _from_folds(given)
    sizes, best = list(map(kit.Count, given.sizes)), kit.lowest(given.cv)[0]
    wrong = {"training-minimum": sizes[kit.lowest(given.training)[0]]}
    if given.test:
        wrong["test-minimum"] = sizes[kit.lowest(given.test)[0]]
    least, scores, prompt = given.cv[best], given.cv, PROMPT
    found = kit.prose(
        'The least is {{ error }}, with {{ size|count("leaf", "leaves") }}.',
        error=least,
        size=int(given.sizes[best]),
    )
    method = "Training error always favors the largest tree, and test data must not guide a choice."
    steps = [kit.step("Use the cross-validation error", method, found, gives_answer=not given.se)]
    if given.se:
        near, far = (
            [size for size, cv in zip(given.sizes, given.cv, strict=True) if cv <= least + margin]
            for margin in (given.se, 2 * given.se)
        )
        wrong |= {"cv-minimum": sizes[best], "largest-within": kit.Count(max(near))}
        wrong["two-errors"] = kit.Count(min(far))
        scores = tuple(abs(size - min(near)) for size in given.sizes)
        prompt = "Determine the number of leaves that the one-standard-error rule chooses."
        words = "The limit is ${{ cv }} + {{ se }} = {{ limit }}$, so $|T| = {{ size }}$."
        found = kit.prose(words, cv=least, se=given.se, limit=least + given.se, size=min(near))
        method = "Take the smallest tree whose error is within one standard error of the least."
        steps.append(kit.step("Allow one standard error", method, found, gives_answer=True))
    part = choose_lowest("size", prompt, sizes, scores, kit.mistakes(MISTAKES, wrong))
    errors = {"Training": given.training, "Cross-validation": given.cv, "Test": given.test}
    errors = {name: values for name, values in errors.items() if values}

    def stem(asked: kit.Asked) -> list[kit.Block]:
        opening = kit.prose(OPENING + " You are given its subtrees' mean squared errors.")
        rows = {name: kit.aligned(each) for name, each in errors.items()}
        if given.form == "curves":
            lines = (
                kit.plots.line(given.sizes, errors[n], name=n, marker=at)
                for at, n in enumerate(errors)
            )
            alt = " ".join(f"{name}, by size: {', '.join(row)}." for name, row in rows.items())
            leaves = kit.plots.axis("Leaves", ticks=given.sizes)
            return [opening, kit.plots.plot(*lines, x=leaves, y="Mean squared error", alt=alt)]
        rows = {"Leaves": kit.aligned(given.sizes)} | rows
        table = kit.table(rows, zip(*rows.values(), strict=True), stub=False)
        clue = "The least cross-validation error has a standard error of {{ se }}."
        return [opening, table, *([kit.prose(clue, se=given.se)] if given.se else [])]

    return kit.problem("The size of a tree", stem, [part], steps)


def _from_folds(given: Errors) -> kit.Problem:
    alphas, leaves = kit.column(r"\alpha", given.alphas), kit.column("|T|", given.sizes)
    folds = [kit.column(f"MSE_{{{k}}}", fold) for k, fold in enumerate(given.folds, 1)]
    cv = kit.column("CV", sum(folds[1:], folds[0]) / len(folds))
    rss = kit.column("RSS", [given.n * error for error in given.training])
    sizes, tried = list(map(kit.Count, given.sizes)), list(map(kit.number, alphas))
    best, lucky = kit.lowest(cv.close)[0], kit.lowest(map(min, zip(*given.folds, strict=True)))[0]
    alpha = kit.let(r"\alpha", given.alphas[best])
    costs = kit.column("", rss + alpha * leaves)

    def size_for(alpha: kit.Number) -> kit.Count:
        return sizes[kit.lowest((rss + alpha.value * leaves).close)[0]]

    prompt, size = kit.prose(r"Determine which $\alpha$ to use."), size_for(tried[best])
    by_luck = kit.mistake(MISTAKES, "best-fold", tried[lucky])
    first = choose_lowest("alpha", prompt, tried, cv.close, [by_luck])
    wrong = {
        "best-fold": size_for(tried[lucky]),
        "training-minimum": sizes[kit.lowest(given.training)[0]],
        "splits-for-leaves": kit.Count(int(size.value) - 1),
        "alpha-for-size": kit.Count(round(given.alphas[best])),
    }
    second = choose_lowest("size", PROMPT, sizes, costs.close, kit.mistakes(MISTAKES, wrong))
    stem = [
        kit.prose(OPENING + " Cross-validation with equal folds gives these mean squared errors."),
        kit.across(alphas, *((f"Fold {k}", fold) for k, fold in enumerate(folds, 1))),
        kit.prose("On all the training data, the subtrees have these residual sums of squares."),
        kit.across(("Leaves", leaves), rss),
    ]
    chosen = kit.prose(r"The mean is least at $\alpha = {{ it }}$.", it=alpha)
    ending = kit.prose("The least cost is at $|T| = {{ it }}$.", it=size.value)
    means, priced = (kit.across(alphas, cv), chosen), (kit.down([leaves, rss, costs]), ending)
    steps = [
        kit.step("Average the folds", "Take the least mean error.", *means, gives_answer=True),
        kit.step("Prune the full tree", "Charge for each leaf.", *priced, gives_answer=True),
    ]
    parts = [first, kit.replace(second, follow=kit.Follow(("alpha",), size_for))]
    return kit.problem("The size of a tree", stem, parts, steps)


FAMILY = kit.Family(
    name="prune-by-cv",
    summary="The size of a tree, chosen by cross-validation",
    given=Errors,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
