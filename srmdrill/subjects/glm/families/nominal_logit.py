"""Probabilities and relative odds in a generalized logit model for unordered categories."""

from collections.abc import Iterable
from fractions import Fraction

from srmdrill import kit

# The response, its categories, and a predictor with its range.
SETTINGS = (
    ("the plan that an employee picks", ("HMO", "PPO", "HSA", "Waiver"), "years of service", 12),
    ("the type of an auto claim", ("Collision", "Glass", "Theft", "Injury"), "vehicle age", 12),
    ("how a policy ends", ("Lapse", "Surrender", "Exchange", "Conversion"), "years in force", 15),
    ("how a policy is bought", ("Agent", "Online", "Phone", "Bank"), "years insured", 10),
)
MISTAKES = {
    "base-left-out": "left the base category out of the total. It adds $e^0 = 1$.",
    "separate-logits": "used a binary logit. Every category's odds belong in the total.",
    "wrong-base": "gave the odds against the base. Divide by the other category's odds.",
    "wrong-category": "found another category's probability. The base's odds are $e^0 = 1$.",
    "odds-for-probability": "gave the odds against the base. Divide by the total over categories.",
    "no-intercept": "left out the intercepts. Each linear predictor has one.",
    "probability-for-odds": "started from probabilities. "
    "Each intercept is a log of odds against the base.",
    "slope-ignored": "left out the slopes. Each category's odds move with the predictor.",
}


class Nominal(kit.Given, frozen=True, kw_only=True):
    response: str = "a response"
    predictor: str = "a predictor"
    categories: tuple[str, ...] = ()  # the base is the last
    intercepts: kit.Data = ()  # for each category but the base
    shares: kit.Data = ()  # in their place, every category's probability at x = 0
    slopes: kit.Data
    x: int
    category: int = 1  # whose probability is asked for, counted from 1
    against: int | None = None  # another category, for relative odds


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Nominal | None:
    response, names, predictor, high = chance.pick(SETTINGS)
    size = 3 if difficulty != "exam" else chance.form([3, 4])
    slopes = [chance.pick([-1, 1]) * chance.decimal(0.03, 0.15, 2) for _ in range(size - 1)]
    category, against = chance.sample(range(1, size + (difficulty != "easy")), 2)
    given = Nominal(
        response=response,
        predictor=predictor,
        categories=tuple(chance.sample(names, size)),
        slopes=tuple(slopes),
        x=chance.integer(2, high),
        category=category,
        against=against if difficulty == "exam" else None,
    )
    if difficulty == "hard":
        shares = [chance.decimal(0.12, 0.42, 2) for _ in slopes]
        return kit.replace(given, shares=(*shares, 1 - shares[0] - shares[1]))
    intercepts = (chance.pick([-1, 1]) * chance.decimal(0.1, 1.1, 2) for _ in slopes)
    return kit.replace(given, intercepts=tuple(intercepts))


def pose(given: Nominal) -> kit.Problem:
    size, at = len(given.slopes) + 1, given.category - 1
    names = given.categories or tuple(f"Category {j + 1}" for j in range(size))
    kit.require(len(names) == size > 2, "categories", "must outnumber 2 or more `slopes` by 1")
    kit.require(0 <= at < size, "category", f"must be from 1 to {size}")
    x = kit.let("x", given.x)

    def each(letter: str, values: Iterable[kit.Term | Fraction]) -> list[kit.Term]:
        symbols = (kit.maths("{{ a }}_{{ b }}", a=kit.maths(letter), b=name) for name in names)
        return list(map(kit.let, symbols, values))

    slopes = each(r"\beta", given.slopes)
    if given.shares:
        is_whole = len(given.shares) == size and sum(given.shares) == 1 and min(given.shares) > 0
        kit.require(is_whole, "shares", "must be a positive one for each category, totaling 1")
        shares = each("p", given.shares)
        intercepts = each(r"\alpha", (kit.ln(share / shares[-1]) for share in shares[:-1]))
        rows = zip(names, kit.aligned(given.shares), [*kit.aligned(given.slopes), ""], strict=True)
        table = kit.table(["Category", "Probability at x = 0", "Slope"], rows)
    else:
        kit.require(len(given.intercepts) == size - 1, "intercepts", "must pair with `slopes`")
        intercepts = each(r"\alpha", given.intercepts)
        rows = zip(
            names[:-1], kit.aligned(given.intercepts), kit.aligned(given.slopes), strict=True
        )
        table = kit.table(["Category", "Intercept", "Slope"], rows)
    etas = each(r"\eta", (a + b * x for a, b in zip(intercepts, slopes, strict=True)))
    against_base = [kit.let("", kit.exp(eta)) for eta in etas]
    odds = [*against_base, kit.let("", 1)]
    total = kit.let("T", kit.total([1, *against_base]))
    probability = kit.let(r"\pi", odds[at] / total)
    prompt = f"Calculate the probability of {names[at]}."
    parts = [kit.ask("probability", prompt, probability, possible=kit.PROPORTION)]
    is_base = at == size - 1
    slips: kit.Slips = {
        "base-left-out": {total: kit.total(against_base)},
        "separate-logits": {total: 1 + odds[0 if is_base else at]},
        "wrong-category": [{probability: other / total} for other in odds],
        "odds-for-probability": {} if is_base else {probability: odds[at]},
        "no-intercept": dict.fromkeys(intercepts, 0),
        "slope-ignored": dict.fromkeys(slopes, 0),
    }
    if given.shares:
        slips["probability-for-odds"] = dict(zip(intercepts, map(kit.ln, shares), strict=False))
    method = kit.prose(r"Each category's odds against the base are $e^\eta$.")
    steps = [kit.calculation("Compare with the base", method, *against_base)]
    if given.against is not None:
        other = given.against - 1
        kit.require(0 <= other < size and other != at, "against", "must be another category")
        relative = kit.let(r"\text{Relative odds}", odds[at] / odds[other])
        prompt = f"Calculate the odds of {names[at]} against {names[other]}."
        parts.insert(0, kit.ask("odds", prompt, relative))
        slips["wrong-base"] = {} if is_base else {relative: odds[at]}
        steps.append(kit.calculation("Divide the odds", "The base cancels.", relative))
    steps.append(kit.calculation("Share out the total", "The base counts as 1.", probability))
    text = (
        "A generalized logit model predicts {{ response }}. The predictor $x$ is {{ predictor }}. "
        "There are {{ size }} categories, and the base is {{ base }}."
    )
    opening = kit.prose(
        text, response=given.response, predictor=given.predictor, size=size, base=names[-1]
    )
    stem = [opening, table, kit.prose("One case has $x = {{ x }}$.", x=x)]
    return kit.problem("A nominal response", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="nominal-logit",
    summary="A category's probability in a generalized logit model",
    given=Nominal,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Generalized logit, with base c": r"\ln\frac{\pi_j}{\pi_c} = \eta_j, \quad "
        r"\pi_j = \frac{e^{\eta_j}}{1 + \sum_{k \ne c} e^{\eta_k}}"
    },
)
