"""The chance that a random forest's splits consider a predictor, and the m behind that chance."""

from fractions import Fraction
from functools import reduce
from operator import mul
from typing import Literal

from srmdrill import kit

Form = Literal["usual", "splits", "strong", "curves", "size"]
FORMS: kit.Forms[Form] = {
    "easy": ["usual"],
    "exam": ["splits", "strong", "curves"],
    "hard": ["size"],
}
MISTAKES = {
    "half": r"took half of the predictors. For classification, the usual $m$ is $\sqrt{p}$.",
    "third": r"took a third of the predictors. That is for regression; here use $\sqrt{p}$.",
    "with-replacement": "drew a split's predictors with replacement. Its $m$ are all different.",
    "once-per-tree": "drew the predictors once for the tree. Each split draws afresh.",
    "complement": "confused being considered with being left out. A split leaves out $p - m$.",
    "chances-added": "added chances of events that can happen together. Use the complement.",
    "every-time": "required it every time. At least once is the complement of never.",
    "other-curve": "took another curve. Choose the $m$ whose error settles lowest.",
}
MOST = 10  # splits, or strong predictors


class ForestSettings(kit.Given, frozen=True, kw_only=True):
    p: int
    m: int = 0  # by default the usual number, or the best of those `tried`
    splits: int = 1
    strong: int = 1  # how many predictors are watched for
    tried: tuple[tuple[int, Fraction], ...] = ()  # each m, and the error at which it settles
    backward: bool = False  # the chance is given, and m is asked for

    def __post_init__(self) -> None:
        kit.require(2 <= self.p <= 1000, "p", "must be from 2 to 1000")
        kit.require(0 <= self.m < self.p, "m", "must be less than `p`")
        kit.require(all(0 < m <= self.p for m, _ in self.tried), "tried", "needs m from 1 to `p`")
        kit.require(1 <= self.splits <= MOST, "splits", f"must be from 1 to {MOST}")
        kit.require(1 <= self.strong <= min(MOST, self.p - 1), "strong", "is too many or too few")
        is_plain = self.m and self.strong == 1
        kit.require(is_plain or not self.backward, "backward", "needs `m` and one `strong`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> ForestSettings:
    form, root, p = chance.form(FORMS[difficulty]), chance.integer(3, 12), chance.integer(10, 40)
    if form == "usual":
        return ForestSettings(p=root**2 + chance.integer(0, 2))
    if form == "curves":
        sizes, low = chance.sample(range(2, p // 2 + 1), 2), chance.decimal(0.1, 0.25, 2)
        worse = [low + Fraction("0.02"), low + Fraction("0.04")]
        # The error only rises on each side of the best m.
        errors = [low, *(chance.shuffled(worse) if sizes[1] < sizes[0] else worse)]
        return ForestSettings(
            p=p, tried=tuple(sorted(zip([*sizes, p], errors, strict=True))), splits=2
        )
    m, several = chance.integer(2, p // 2), chance.pick([2, 3])
    if form == "strong":
        return ForestSettings(p=p, m=m, strong=several)
    return ForestSettings(p=p, m=m, splits=several + (form == "splits"), backward=form == "size")


def pose(given: ForestSettings) -> kit.Problem:
    p, s, k = kit.let("p", given.p), kit.let("s", given.splits), given.strong
    opening = "A random forest of classification trees is grown on {{ p }} predictors."
    stem: list[kit.Block] = [kit.prose(opening, p=p)]
    parts, steps, slips = list[kit.Ask](), list[kit.Step | kit.Calculation](), kit.Slips()
    if given.m:
        m = kit.let("m", given.m)
        if not given.backward:
            stem.append(kit.prose("Each split considers $m = {{ m }}$ of them.", m=m))
    elif given.tried:
        m = kit.let("m", min(given.tried, key=lambda each: each[1])[0])
        slips["other-curve"] = [{m: size} for size, _ in given.tried]
        words = "The number that each split considers, $m$, is chosen from this plot."
        stem += [kit.prose(words), _curves(given)]
        found = kit.prose("It is lowest for $m = {{ m }}$.", m=m)
        steps.append(kit.step("Choose m", "See where the out-of-bag error settles.", found))
    else:
        m = kit.let("m", round(given.p**0.5))
        slips |= {"half": {m: round(given.p / 2)}, "third": {m: round(given.p / 3)}}
        words = "Each split considers the usual number of them, $m$, to the nearest whole number."
        stem.append(kit.prose(words))
        parts.append(kit.ask("size", kit.prose("Determine $m$."), m, kit.whole))
        found = kit.prose(r"$\sqrt{{ p }}$ rounds to $m = {{ m }}$.", p=p, m=m)
        steps.append(kit.step("Find m", "Use the rule for classifying.", found, gives_answer=True))
    factors = [(p - m) / p, *((p - m - j) / (p - j) for j in range(1, k))]
    title = "Chance that a split leaves out a predictor" * (k == 1)
    missed = kit.let("q", reduce(mul, factors), title)
    never = missed**s if given.splits > 1 else missed
    who = "a given predictor" if k == 1 else f"at least one of {k} given predictors"
    where = (
        "a given split" if given.splits == 1 else f"one or more of a tree's first {s.value} splits"
    )
    offered = kit.let(r"\Pr(\text{considered})", 1 - never)
    slips |= {
        "with-replacement": {missed: (1 - k / p) ** m},
        "once-per-tree": {s: 1},
        "complement": {offered: never},
        "chances-added": {offered: s * k * m / p},
        "every-time": {offered: (1 - missed) ** s},
    }
    method = "A split draws its predictors afresh, and without replacement."
    steps.append(kit.calculation("Find the chance of being left out of a split", method, missed))
    steps.append(kit.calculation("Take the complement", "Subtract the chance of never.", offered))
    if given.backward:
        told = kit.shown("P", offered, 4)
        missed = kit.let("q", (1 - told) ** (1 / s))
        size = kit.let("m", p * (1 - missed))
        words = "The probability that {{ who }} is considered at {{ where }} is $P = {{ told }}$."
        stem.append(kit.prose(words, who=who, where=where, told=told))
        slips = {
            "once-per-tree": {s: 1},
            "complement": [{size: p * missed}, {told: 1 - told}],
            "chances-added": {size: p * told / s},
            "with-replacement": {size: kit.ln(missed) / kit.ln(1 - 1 / p)},
        }
        prompt = "Determine the number of predictors that each split considers."
        parts = [kit.ask("size", prompt, size, kit.whole, possible=kit.between(1, given.p - 1))]
        back = kit.prose("Each of $s$ splits leaves it out with chance $q$, so $P = 1 - q^s$.")
        steps = [kit.calculation("Work back from the chance of never", back, size)]
    elif given.splits == k == 1:
        slips["complement"] = {missed: 1 - missed}
        prompt = "Calculate the probability that a given split does not consider a given predictor."
        parts.append(kit.ask("left-out", prompt, missed, possible=kit.PROPORTION))
    else:
        prompt = f"Calculate the probability that {who} is considered at {where}."
        plausible = kit.between(m.close / given.p / 2, max(0.999, offered.close))
        parts.append(kit.ask("considered", prompt, offered, possible=plausible))
    return kit.problem("Sampling the predictors", stem, parts, steps, MISTAKES, slips)


def _curves(given: ForestSettings) -> kit.plots.Plot:
    """A small m starts worst, since each of its trees is weaker."""
    counts = [5, 10, 15, 25, 40, 60, 100, 150, 200, 300]
    lines = (
        kit.plots.line(counts, [end + (0.8 - 0.5 * m / given.p) / b for b in counts], f"m = {m}")
        for m, end in given.tried
    )
    alt = " ".join(f"For m = {m} the error settles at {kit.say(end)}." for m, end in given.tried)
    return kit.plots.plot(*lines, x="Number of trees", y="Out-of-bag error rate", alt=alt)


FAMILY = kit.Family(
    name="forest-sampling",
    summary="The chance that a random forest considers a predictor",
    given=ForestSettings,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Usual number of predictors at a split": r"m \approx \sqrt{p}"},
)
