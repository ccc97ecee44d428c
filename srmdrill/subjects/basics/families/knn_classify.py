"""The K-nearest neighbors classifier: its vote, its error rate, and the K that gives a class."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.basics import voting
from srmdrill.subjects.basics.voting import SAID, Policy

Form = Literal["share", "test", "training", "sizes"]
FORMS: kit.Forms[Form] = {
    "easy": ["share"],
    "exam": ["share", "test", "training"],
    "hard": ["sizes"],
}
SIZES = (1, 3, 5, 7)
Pieces = tuple[Sequence[kit.Block], list[kit.Part], list[kit.Step]]
MISTAKES = {
    "manhattan": "used Manhattan distance. Euclidean distance squares each difference.",
    "nearest-only": "went by the nearest point alone. All $K$ neighbors have an equal vote.",
    "self-left-out": "left each point out of its own neighbors. In training it is the nearest.",
    "other-class": "answered for the other class.",
    "accuracy": "gave the share classified correctly. The error rate is the rest.",
}
NAMES = "PQRSTUVWXYZ"


class Policies(kit.Given, frozen=True, kw_only=True):
    policies: tuple[Policy, ...]
    cases: tuple[Policy, ...] = ()  # the new policy, or with "test", several whose class is known
    k: int = 3
    form: Form = "share"

    def __post_init__(self) -> None:
        most = SIZES[-1] if self.form == "sizes" else self.k
        kit.require(self.k > 0 and self.k % 2, "k", "must be odd, so that no vote is tied")
        kit.require(most < len(self.policies) <= 11, "policies", f"must number {most + 1} to 11")
        kit.require(self.cases or self.form == "training", "cases", "must hold a policy")
        widths = {len(each.x) for each in (*self.policies, *self.cases)}
        kit.require(len(widths) == 1, "x", "must be as long in every policy")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Policies | None:
    form = chance.form(FORMS[difficulty])
    is_vote, k = form in ("share", "sizes"), 5 if form == "share" else 3
    if not is_vote:
        ages = chance.sample(range(18, 70), 12 if form == "test" else 8)
        spots = [kit.data([age]) for age in sorted(ages[:8]) + sorted(ages[8:])]
    elif difficulty == "easy":
        spots = [kit.data([age]) for age in chance.sample(range(25, 50), 9)]
    else:
        spots = [kit.data(divmod(cell, 10)) for cell in chance.sample(range(100), 9)]
    drawn, sizes = [Policy(x, chance.odds(0.5)) for x in spots], SIZES if form == "sizes" else [k]
    if any(voting.is_tied(drawn[:8], case, sizes) for case in drawn[8:] or drawn):
        return None
    if form == "training":  # a cut with some flips, so that both few and many errors are common
        flips, cut = chance.pick([0.05, 0.5, 0.5]), chance.integer(2, 6)
        drawn = [Policy(x, (at < cut) != chance.odds(flips)) for at, x in enumerate(spots)]
    elif is_vote:  # the outcome is drawn first, since a close vote would be the usual one
        order, claims = voting.nearest(drawn[:8], drawn[8]), _ballots(chance, form)
        for at, claim in zip(order, claims, strict=False):
            drawn[at] = Policy(spots[at], claim)
    if not 2 <= sum(each.claims for each in drawn[:8]) <= 6:
        return None
    return Policies(policies=tuple(drawn[:8]), cases=tuple(drawn[8:]), k=k, form=form)


def _ballots(chance: kit.Chance, form: Form) -> list[bool]:
    """The classes of the nearest policies, in order."""
    if form == "share":
        votes = chance.integer(0, 5)
        return chance.shuffled(at < votes for at in range(5))
    wins = [chance.odds(0.5) for _ in SIZES]
    while True:
        ballots = [chance.odds(0.5) for _ in range(SIZES[-1])]
        if [2 * sum(ballots[:k]) > k for k in SIZES] == wins:
            return ballots


def pose(given: Policies) -> kit.Problem:
    policies, form = given.policies, given.form
    cases, sizes = policies if form == "training" else given.cases, [given.k]
    is_tied = any(voting.is_tied(policies, c, SIZES if form == "sizes" else sizes) for c in cases)
    kit.require(not is_tied, "policies", "must not tie for the last place among the neighbors")
    words = "A KNN classifier {{ k }} is trained on these policies, by unscaled Euclidean distance."
    opening = kit.prose(words, k=f"with K = {given.k}" * (form != "sizes"))
    facts, parts, steps = (_error if form in ("test", "training") else _vote)(given, cases)
    stem = [opening, voting.listing("Policy", policies, NAMES[: len(policies)]), *facts]
    fair = parts[-1].answer in (parts[-1].possible or kit.ANYWHERE)
    return kit.problem("K-nearest neighbors", stem, parts, steps, fair=fair)


def _share(id: str, prompt: str, key: int, slips: Mapping[str, int], out_of: int) -> kit.Part:
    shares = [kit.Number(Fraction(count, out_of)) for count in range(out_of + 1)]
    wrong = kit.mistakes(MISTAKES, {code: shares[count] for code, count in slips.items()})
    return kit.part(id, prompt, shares[key], mistakes=wrong, possible=kit.among(shares))


def _vote(given: Policies, cases: Sequence[Policy]) -> Pieces:
    policies, k, case = given.policies, given.k, cases[0]
    names = NAMES[: len(policies)]
    order, taxicab = voting.nearest(policies, case), voting.nearest(policies, case, power=1)

    def claiming(order: list[int], side: bool = True) -> kit.Subset:
        wins = [at for at, k in enumerate(SIZES) if voting.elects(policies, order[:k]) == side]
        return kit.Subset.of(list(map(str, SIZES)), wins)

    votes = voting.votes(policies, order[:k])
    if given.form == "sizes":
        slips = {"manhattan": claiming(taxicab), "other-class": claiming(order, side=False)}
        prompt = "Determine which of K = 1, 3, 5 and 7 predict a claim for it."
        parts = [kit.part("sizes", prompt, claiming(order), mistakes=kit.mistakes(MISTAKES, slips))]
        tallies = [f"{voting.votes(policies, order[:k])} of {k}" for k in SIZES]
        words = "The votes for a claim are {{ votes }}. So the answer is: {{ it }}."
        ending = kit.prose(words, votes=tallies, it=claiming(order).text)
    else:
        near, slip = (kit.Group.of(names, each[:k]) for each in (order, taxicab))
        wrong = {
            "manhattan": voting.votes(policies, taxicab[:k]),
            "nearest-only": k * policies[order[0]].claims,
            "other-class": k - votes,
        }
        prompt = "Calculate the estimated probability that the new policy has a claim."
        by_taxi = [kit.mistake(MISTAKES, "manhattan", slip)]
        parts = [
            kit.part("neighbors", f"Determine its {k} nearest neighbors.", near, mistakes=by_taxi),
            _share("share", prompt, votes, wrong, k),
        ]
        words = (
            "Of {{ near }}, {{ votes }} had a claim. The estimate is {{ p }}, so predict {{ it }}."
        )
        verdict = "a claim" if 2 * votes > k else "no claim"
        ending = kit.prose(words, near=near.text, votes=votes, p=Fraction(votes, k), it=verdict)
    ranked = voting.ranking(policies, names, case)
    steps = [
        kit.step("Rank the policies", "Squared distances give the same order.", *ranked),
        kit.step("Count the votes", "The K nearest count equally.", ending, gives_answer=True),
    ]
    return [kit.prose("A new policy has $x = {{ x|point }}$.", x=case.x)], parts, steps


def _error(given: Policies, cases: Sequence[Policy]) -> Pieces:
    policies, k, is_test = given.policies, given.k, given.form == "test"
    names = kit.numbering(len(cases)) if is_test else NAMES[: len(cases)]
    orders = [(case, voting.nearest(policies, case)) for case in cases]

    def missed(voters: slice) -> int:
        return sum(voting.elects(policies, order[voters]) != case.claims for case, order in orders)

    key, n = missed(slice(k)), len(cases)
    wrong = {"nearest-only": missed(slice(1)), "accuracy": n - key}
    method = "Take the majority of its K nearest training policies."
    if not is_test:
        wrong["self-left-out"], method = missed(slice(1, k + 1)), f"{method} It is one of them."
    rows = (
        [
            name,
            kit.braces(NAMES, order[:k]),
            SAID[voting.elects(policies, order[:k])],
            SAID[it.claims],
        ]
        for name, (it, order) in zip(names, orders, strict=True)
    )
    votes = kit.table(["Policy", "Neighbors", "Predicted", "Actual"], rows)
    words = "It is wrong on {{ key }} of {{ n }}, a rate of {{ it }}."
    rate = kit.prose(words, key=key, n=n, it=Fraction(key, n))
    steps = [
        kit.step("Classify each policy", method, votes),
        kit.step("Count the errors", "Compare predicted with actual.", rate, gives_answer=True),
    ]
    part = _share("error", f"Calculate the {given.form} error rate.", key, wrong, n)
    if not is_test:  # a training error above a half could be struck out unread
        likely = (Fraction(j, n) for j in range(max(n // 2, 4) + 1))
        part = kit.replace(part, possible=kit.among(likely))
    return [voting.listing("Test policy", cases, names)] * is_test, [part], steps


FAMILY = kit.Family(
    name="knn-classify",
    summary="A nearest neighbors vote, its error rate, and the K that gives a class",
    given=Policies,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"KNN estimate of a class's probability": r"\frac{1}{K} \sum_{i \in N_0} I(y_i = j)"},
)
