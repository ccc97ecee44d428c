"""The Bayes classifier over a few groups, and its error rate."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from srmdrill import kit

MISTAKES = {
    "not-weighted": "gave every territory the same weight. Weight each by its share of policies.",
    "no-priors": "gave every class the same weight. Weight each by its share of policies.",
    "accuracy": "gave the chance of being right. The error rate is 1 minus that.",
    "least-class": "took the least probability as the error. Add up all but the greatest.",
    "one-class": "predicted one class everywhere. The Bayes rule chooses afresh in each territory.",
    "least-likely": "chose the least likely class. The Bayes rule takes the likeliest.",
}
CLASSES = {2: ("High", "Low"), 3: ("High", "Medium", "Low")}
TERRITORIES = ("North", "South", "East", "West", "Center")


class Classes(kit.Given, frozen=True, kw_only=True):
    shares: kit.Data  # of the policies, in each territory
    chances: tuple[kit.Data, ...]  # for each territory, of each class
    by_class: bool = False  # the other way around: shares of the classes, chances of a territory

    def __post_init__(self) -> None:
        for field, rows in (("shares", [self.shares]), ("chances", self.chances)):
            is_whole = all(sum(row) == 1 and min(row) >= 0 for row in rows)
            kit.require(is_whole, field, "must be probabilities that add up to 1")
        is_table = len(self.chances) == len(self.shares) and len(set(map(len, self.chances))) == 1
        kit.require(is_table, "chances", "must have a row of the same length for each of `shares`")
        places, classes = (len(self.shares), len(self.chances[0]))[:: -1 if self.by_class else 1]
        fits = classes in CLASSES and places <= len(TERRITORIES)
        kit.require(fits, "chances", "must be of 2 or 3 classes in up to 5 territories")


def _split(chance: kit.Chance, count: int) -> tuple[Fraction, ...]:
    cuts = [0, *sorted(chance.sample(range(1, 10), count - 1)), 10]
    return tuple(Fraction(high - low, 10) for low, high in pairwise(cuts))


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Classes:
    rows, width = {"easy": (3, 2), "exam": (3, 3), "hard": (3, 3)}[difficulty]
    chances = tuple(_split(chance, width) for _ in range(rows))
    return Classes(shares=_split(chance, rows), chances=chances, by_class=difficulty == "hard")


def pose(given: Classes) -> kit.Problem:
    shares = kit.column("", given.shares)
    rows = [list(kit.column("", row)) for row in given.chances]
    if given.by_class:  # joint probabilities rank the classes as the conditional ones do
        columns = zip(*rows, strict=True)
        rows = [[p * q for p, q in zip(shares, each, strict=True)] for each in columns]
    places, classes = TERRITORIES[: len(rows)], CLASSES[len(rows[0])]
    named = zip(places, rows, strict=True)
    best = [kit.let(rf"p_{{\text{{{place}}}}}", kit.greatest(row)) for place, row in named]

    def overall(terms: Sequence[kit.Term]) -> kit.Term:
        return kit.total(terms) if given.by_class else kit.dot(shares, terms)

    error = kit.let(r"\text{Error rate}", 1 - overall(best))
    even = {shares: Fraction(1, len(shares))}
    slips: kit.Slips = {
        "no-priors" if given.by_class else "not-weighted": even,
        "accuracy": {error: 1 - error},
        "least-class": {error: overall([kit.least(row) for row in rows])},
        "one-class": {error: 1 - kit.greatest(map(overall, zip(*rows, strict=True)))},
    }
    leaders = [kit.lowest(-each.close for each in row) for row in rows]
    winners, is_tied = [each[0] for each in leaders], any(each[1:] for each in leaders)
    high = kit.Subset.of(places, (at for at, winner in enumerate(winners) if winner == 0))
    rare = (at for at, row in enumerate(rows) if 0 in kit.lowest(each.close for each in row))
    wrong = [kit.mistake(MISTAKES, "least-likely", kit.Subset.of(places, rare))]
    if given.by_class:
        by_place = enumerate(zip(*given.chances, strict=True))
        alone = (at for at, chances in by_place if chances[0] > max(chances[1:]))
        wrong.insert(0, kit.mistake(MISTAKES, "no-priors", kit.Subset.of(places, alone)))
    prompt = "Determine the territories in which the Bayes classifier predicts High."
    rule = kit.part("rule", prompt, high, mistakes=wrong)
    rate = kit.ask("error", "Calculate the Bayes error rate.", error, possible=kit.PROPORTION)

    sides = [("Territory", places), ("Class", classes)]
    (side, names), (other, heads) = sides[::-1] if given.by_class else sides
    lines = zip(names, given.shares, given.chances, strict=True)
    stem = [
        kit.prose(
            "An insurer predicts a policy's risk class from its territory. The table gives each"
            " {{ side }}'s share of policies, and the probability of each {{ other }} within it.",
            side=side.lower(),
            other=other.lower(),
        ),
        kit.table(
            [side, "Share of policies", *heads],
            ([name, *map(kit.say, (share, *row))] for name, share, row in lines),
        ),
    ]
    method = "In each territory, predict the class with the greatest probability."
    if given.by_class:
        method = "In each territory, predict the class with the greatest share × probability."
    picks = [f"{classes[at]} in the {place}" for place, at in zip(places, winners, strict=True)]
    chosen = kit.prose("So it predicts {{ picks }}.", picks=picks)
    steps = [
        kit.calculation("Find the Bayes rule", method, *best, chosen),
        kit.calculation("Find its error", "It is wrong whenever another class occurs.", error),
    ]
    # A tie leaves the rule open, but not its error.
    parts: list[kit.Part | kit.Ask] = [rate] if is_tied else [rule, rate]
    fair = not is_tied and 0 < winners.count(0) < len(winners)
    return kit.problem("The Bayes classifier", stem, parts, steps, MISTAKES, slips, fair=fair)


FAMILY = kit.Family(
    name="bayes-error",
    summary="The Bayes classifier and its error rate",
    given=Classes,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Bayes error rate": r"1 - E[\max_j \Pr(Y = j \mid X)]"},
)
