"""The chance of being left out of a bootstrap sample, and out-of-bag predictions and error."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.trees.ensembles import fit
from srmdrill.subjects.trees.tree import Value

MISTAKES = {
    "all-trees": "averaged all the trees. Use only those whose samples leave the observation out.",
    "in-bag": "used the trees that were fitted to the observation. Use those that were not.",
    "over-all-trees": "divided by the number of all the trees. Divide by the number that you used.",
    "sum-for-mean": "stopped at the sum. Go on to the mean.",
    "errors-averaged": "averaged single trees' squared errors. Average the predictions first.",
    "chance-in-bag": "used the chance of being in the sample, about 2/3. About 1/3 are left out.",
    "one-draw": "used the chance of missing one draw. The observation must miss all $n$.",
    "limit": "used the rule for large samples. For a small $n$, use $(1 - 1/n)^n$.",
}
OPENING = (
    "Regression trees are bagged. You are given the observations in each tree's sample. "
    r"Tree $b$ predicts $\hat f^b(x_i)$ for observation $i$."
)
LARGEST_N = 1000  # beyond it, the exact chance has too many digits to work with


class Bootstrap(kit.Given, frozen=True, kw_only=True):
    n: int = 10  # these two serve when there are no samples
    trees: int = 100
    samples: tuple[tuple[int, ...], ...] = ()  # each tree's observations, counted from 1
    predictions: tuple[kit.Data, ...] = ()  # each tree's, for every observation
    y: tuple[Fraction, ...] = ()  # if given, the error is asked for
    observation: int = 1  # otherwise, this one's prediction

    def __post_init__(self) -> None:
        kit.require(2 <= self.n <= LARGEST_N, "n", f"must be from 2 to {LARGEST_N}")
        kit.require(self.trees > 0, "trees", "must be 1 or more")
        kit.require(len(self.predictions) == len(self.samples), "predictions", "need `samples`")
        for sample, row in zip(self.samples, self.predictions, strict=True):
            size = len(self.y or self.predictions[0])
            kit.require(len(row) == size, "predictions", "must each cover every observation")
            kit.require(all(1 <= i <= size for i in sample), "samples", f"must hold 1 to {size}")
            kit.require(1 <= self.observation <= size, "observation", f"must be 1 to {size}")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Bootstrap | None:
    if difficulty == "easy":
        return Bootstrap(n=chance.integer(4, 15), trees=50 * chance.integer(2, 20))
    size, count = (7, 7) if difficulty == "exam" else (4, 5)
    samples = [sorted(chance.integer(1, size) for _ in range(size)) for _ in range(count)]
    out = [sum(i not in sample for sample in samples) for i in range(1, size + 1)]
    observation = chance.integer(1, size)
    if not min(out) or not 2 <= out[observation - 1] <= count - 2:
        return None
    y = [chance.integer(30, 90) for _ in range(size)]
    cases: list[dict[str, Value]] = [{"x": each + chance.normal(0, 15)} for each in y]
    stumps = [fit([(cases[i - 1], y[i - 1]) for i in sample], "x") for sample in samples]
    left = (stump for stump, each in zip(stumps, samples, strict=True) if observation not in each)
    if len({stump.predict(cases[observation - 1]) for stump in left}) < 2:
        return None
    return Bootstrap(
        samples=tuple(map(tuple, samples)),
        predictions=tuple(tuple(map(stump.predict, cases)) for stump in stumps),
        y=kit.data(y) if difficulty == "hard" else (),
        observation=observation,
    )


def pose(given: Bootstrap) -> kit.Problem:
    if not given.samples:
        return _left_out(given)
    wanted = range(1, len(given.y) + 1) if given.y else [given.observation]
    trees = list(zip(given.samples, given.predictions, strict=True))
    out = {i: [row[i - 1] for sample, row in trees if i not in sample] for i in wanted}
    seen = {i: [row[i - 1] for sample, row in trees if i in sample] for i in wanted}
    kit.require(all(out.values()), "samples", "must leave out each observation that is predicted")
    fitted = {i: kit.let(rf"\hat y_{{{i}}}", kit.mean(out[i])) for i in wanted}
    slips: kit.Slips = {
        "all-trees": {fitted[i]: kit.mean(out[i] + seen[i]) for i in wanted},
        "in-bag": {fitted[i]: kit.mean(seen[i]) for i in wanted if seen[i]},
        "over-all-trees": {fitted[i]: kit.total(out[i]) / len(trees) for i in wanted},
    }
    prompt = f"Calculate the out-of-bag prediction for observation {given.observation}."
    column = out[given.observation] + seen[given.observation]
    within = kit.between(min(column), max(column))
    parts = [kit.ask("prediction", prompt, fitted[given.observation], possible=within)]
    rows = [
        [str(b), ", ".join(map(str, sample)), *(kit.say(row[i - 1]) for i in wanted)]
        for b, (sample, row) in enumerate(trees, 1)
    ]
    heads = (kit.maths(r"\hat f^b(x_{{ i }})", i=i) for i in wanted)
    table = kit.table(["Tree", "Bootstrap sample", *heads], rows)
    stem: list[kit.Block] = [kit.prose(OPENING), table]
    cells = ((b, at) for b in range(len(trees)) for at in range(len(wanted)))
    marked = frozenset((b, at + 2) for b, at in cells if wanted[at] not in given.samples[b])
    method = "Average the predictions of the trees whose samples leave the observation out."
    steps: list[kit.Step | kit.Calculation] = [
        kit.step("Mark what is out of bag", "Read each sample.", kit.replace(table, marked=marked)),
        kit.calculation("Predict from those trees", method, *fitted.values()),
    ]
    if given.y:
        y = kit.column("y_i", given.y)
        squares = kit.total((y[i - 1] - fitted[i]) ** 2 for i in wanted)
        error = kit.let("MSE", squares / len(y))
        singly = [kit.mean([(given.y[i - 1] - each) ** 2 for each in out[i]]) for i in wanted]
        slips["sum-for-mean"] = {error: squares}
        slips["errors-averaged"] = {error: kit.mean(singly)}
        stem.append(kit.prose("The observed responses, in order, are {{ it }}.", it=given.y))
        parts.append(kit.ask("error", "Calculate the out-of-bag mean squared error.", error))
        steps.append(kit.calculation("Find the error", "Average the squared residuals.", error))
    else:
        slips["sum-for-mean"] = {fitted[i]: kit.total(out[i]) for i in wanted}
    return kit.problem("Out of bag", stem, parts, steps, MISTAKES, slips)


def _left_out(given: Bootstrap) -> kit.Problem:
    n, count = kit.let("n", given.n), kit.let("B", given.trees)
    out = kit.let(r"\Pr(\text{out})", (1 - 1 / n) ** n, "Chance of being out of bag")
    expected = kit.let(r"\text{Expected trees}", count * out)
    slips: kit.Slips = {
        "chance-in-bag": [{out: 1 - out}, {out: Fraction(2, 3)}],
        "one-draw": {out: 1 - 1 / n},
        "limit": [{out: Fraction(1, 3)}, {out: kit.exp(-1)}],
    }
    words = "Bagging fits {{ B }} trees to bootstrap samples of {{ n }} training observations."
    first = "Calculate the probability that a given observation is out of bag for a given tree."
    second = "Calculate the expected number of trees for which a given observation is out of bag."
    parts = [
        kit.ask("chance", first, out, possible=kit.PROPORTION),
        kit.ask("trees", second, expected, possible=kit.between(0, given.trees)),
    ]
    steps = [
        kit.calculation("Miss every draw", "A sample is n draws with replacement.", out),
        kit.calculation("Count the trees", "Each tree has that chance.", expected),
    ]
    stem = [kit.prose(words, B=count, n=n)]
    return kit.problem("Out of bag", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="out-of-bag",
    summary="Out-of-bag predictions and error, and the chance of being left out",
    given=Bootstrap,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
