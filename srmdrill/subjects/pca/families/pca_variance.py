"""The share of variance that components explain, how many are needed, and a missing variance."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.pca.pca_settings import setting

Form = Literal["table", "output", "scores", "scree", "lost"]
FORMS: kit.Forms[Form] = {
    "easy": ["table"],
    "exam": ["output", "scores", "scree"],
    "hard": ["lost"],
}
COUNTS = ("One", "Two", "Three", "Four", "Five or more")
MISTAKES = {
    "not-squared": "used standard deviations. Shares are of variance, so square them first.",
    "single-share": "took one component's share. The running total adds those before it.",
    "shown-only": "totaled only the components shown. Divide by the total of all the variables.",
    "unexplained": "used the share that is left unexplained.",
    "stopped-short": "stopped just below the target. The running total must reach it.",
    "went-past": "went on after the target was reached. The fewest that reach it are enough.",
    "share-for-variance": "gave a share. Multiply it by the total variance.",
    "all-the-rest": "gave all the variance that is not shown. Later components share it.",
    "running-variance": "gave the running total. Take away the components before it.",
}


class Spectrum(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    variances: kit.Data  # of all the components, the largest first, or their shares
    standardized: bool = False
    form: Form = "table"
    components: int = 2  # how many the running share is of
    target: Fraction = Fraction(4, 5)

    def __post_init__(self) -> None:
        falling = sorted(self.variances, reverse=True)
        is_falling = list(self.variances) == falling and falling[-1] > 0
        kit.require(is_falling, "variances", "must be positive, the largest first")
        adds_up = sum(falling) == len(falling) or not self.standardized
        kit.require(adds_up, "variances", "must add up to their number, if `standardized`")

    @property
    def measure(self) -> str:
        return "Proportion of variance" if sum(self.variances) == 1 else "Variance"

    def opening(self) -> kit.Paragraph:
        text = "{{ setting }} Principal components are found for the {{ p }} {{ kind }} variables."
        kind = "standardized" if self.standardized else "unscaled"
        return kit.prose(text, setting=self.setting, p=len(self.variances), kind=kind)

    def table(self, name: str, values: kit.Column, hidden: Sequence[kit.Term] = ()) -> kit.Table:
        return kit.across((name, values), hidden=hidden, numbered="Component")

    def scree(self) -> kit.Block:
        xs, labels = range(1, len(self.variances) + 1), list(map(kit.say, self.variances))
        layers = kit.plots.line(xs, self.variances), kit.plots.dots(xs, self.variances, labels)
        alt = f"Scree plot of the values {kit.listed(labels)}."
        return kit.plots.plot(*layers, x="Component", y=kit.plots.axis(self.measure, 0), alt=alt)

    def summary(self) -> tuple[kit.Column, kit.Block]:
        """The standard deviations, and the first row of R's summary, which prints them."""
        deviations = kit.column("s_j", [kit.shown("", kit.sqrt(v), 4) for v in self.variances])
        names = ["", *(f"PC{j + 1}" for j in range(len(deviations)))]
        values = ["Standard deviation", *(f"{each:.4f}" for each in deviations.close)]
        text = f"Importance of components:\n{kit.r_output.aligned([names, values])}"
        return deviations, kit.printout(text)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Spectrum:
    form, standardized = chance.form(FORMS[difficulty]), chance.form([True, False])
    needed, targets = chance.integer(1, 5), list[int]()
    while not targets:
        size = chance.integer(5, 7)
        total = size if standardized else chance.integer(30, 200)
        variances = _draw_variances(chance, size, total, 2 if standardized else 1)
        percents = [0, *(100 * float(each) / total for each in accumulate(variances))]
        targets = [
            t for t in range(50, 100, 5) if percents[needed - 1] + 1 < t < percents[needed] - 1
        ]
    return Spectrum(
        setting=setting(chance, size),
        variances=variances,
        standardized=standardized,
        form=form,
        components=chance.pick([2, 3]),
        target=Fraction(chance.pick(targets), 100),
    )


def _draw_variances(chance: kit.Chance, size: int, total: int, places: int) -> tuple[Fraction, ...]:
    """Positive, strictly falling, and adding up to the total."""
    while True:
        decay = chance.uniform(0.3, 0.9)
        weights = sorted((decay**m * chance.uniform(0.8, 1.2) for m in range(size)), reverse=True)
        rest = kit.data((total * each / sum(weights) for each in weights[1:]), places)
        variances = (total - sum(rest, Fraction()), *rest)
        if len(set(variances)) == size and variances[0] > rest[0] and rest[-1] > 0:
            return variances


def pose(given: Spectrum) -> kit.Problem:
    form, m, size = given.form, given.components, len(given.variances)
    kit.require(1 + (form == "lost") <= m <= size, "components", "is too few or too many")
    kit.require_proportion(given, "target")
    variances, slips = kit.column(r"\lambda_j", given.variances), kit.Slips()
    facts = [given.scree() if form == "scree" else given.table(given.measure, variances)]
    if form == "output":
        deviations, facts[0] = given.summary()
        variances = kit.column(r"\lambda_j", deviations**2)
    total = kit.let("T", size if given.standardized else kit.total(list(variances)))
    totals = []
    if form in ("scores", "lost") and not given.standardized:
        total = kit.shown("T", total)
        what = "variances of the" if form == "lost" else "sums of squares of the centered"
        totals = [kit.prose("The {{ what }} variables add up to {{ t }}.", what=what, t=total)]
    if form == "output":
        slips["not-squared"] = {variances: deviations, total: kit.total(deviations)}
    elif form == "scores":
        name = "Variance of the scores" if given.standardized else "Sum of squared scores"
        facts = [given.table(name, variances[: m + 1])]
        slips["shown-only"] = {total: kit.total(variances[: m + 1])}
    share = kit.let("PVE", kit.total(list(variances[:m])) / total)
    slips |= {"single-share": {share: variances[m - 1] / total}, "unexplained": {share: 1 - share}}
    first = f"{m} components together" if m > 1 else "component"
    prompt = f"Calculate the proportion of variance explained by the first {first}."
    parts = [kit.ask("share", prompt, share, possible=kit.PROPORTION)]

    shares = [kit.total(list(variances[:j])) / total for j in range(1, size + 1)]
    count = 1 + sum(each.close < given.target - 1e-12 for each in shares)
    running = [kit.let(f"C_{{{j}}}", each) for j, each in enumerate(shares[:count], 1)]

    def needed(reached: Sequence[kit.Number]) -> kit.Choice:
        return kit.Choice(min(len(reached), len(COUNTS)) - 1)

    if form in ("table", "scree"):
        near = {"stopped-short": count - 1, "went-past": count + 1}
        wrong = kit.mistakes(MISTAKES, {c: kit.Choice(n - 1) for c, n in near.items() if 0 < n < 6})
        target = f"at least {kit.percent(given.target)} of the variance"
        prompt = f"Determine the least number of components that explain {target}."
        parts.append(kit.ask("count", prompt, running, needed, options=COUNTS, mistakes=wrong))
    elif form == "lost":
        told, earlier = kit.shown("PVE", share, 4), kit.total(list(variances[: m - 1]))
        share = kit.let(rf"\lambda_{m}", total * told - earlier)
        clue = "The first {{ m }} components together explain {{ percent }}% of the variance."
        percent = kit.shown("", 100 * told)
        table = given.table("Variance", variances[:m], hidden=[variances[m - 1]])
        facts = [table, kit.prose(clue, m=m, percent=percent)]
        slips = {
            "share-for-variance": {share: share / total},
            "running-variance": {share: total * told},
            "unexplained": {share: total * (1 - told)},
            "all-the-rest": {share: total - earlier},
        }
        prompt, below = f"Calculate the variance of component {m}.", variances[m - 2].value
        parts = [kit.ask("variance", prompt, share, possible=kit.between(0, below))]
    whole = "The components share the variables' total, T."
    whole += " Each standardized variable adds 1 to it." * given.standardized
    steps = [
        kit.calculation("Use the total", whole, total, share),
        kit.calculation("Add up the shares", f"{whole} Stop when C reaches the target.", *running),
    ]
    stem = [given.opening(), *facts, *totals]
    return kit.problem("Variance explained", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="pca-variance",
    summary="The share of variance explained, and the components needed",
    given=Spectrum,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Share of variance": r"PVE_m = \frac{\sum_i z_{im}^2}{\sum_j \sum_i x_{ij}^2}",
        "Share, from components' variances": r"PVE_m = \frac{\lambda_m}{\sum_k \lambda_k}",
    },
)
