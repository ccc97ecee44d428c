"""Cross-validation error from each fold's errors or from a few points, and a hold-out's SSPE."""

from typing import Literal

from srmdrill import kit

Form = Literal["folds", "models", "hold-out", "points"]
FORMS: kit.Forms[Form] = {"easy": ["folds"], "exam": ["models", "hold-out"], "hard": ["points"]}
MISTAKES = {
    "training-error": "scored a model on the data that fitted it. Score it on the data left out.",
    "fitted-to-all": "fitted the line to every observation. Those left out play no part in a fit.",
    "sum-for-mean": "added the errors without averaging. A cross-validation error is a mean.",
    "mean-for-sum": "averaged the squared errors. The SSPE is their sum.",
    "best-fold": "went by the best single fold. Every fold counts equally.",
    "every-row": "scored one fit on every observation. Only those left out of it count.",
    "not-squared": "added the errors' sizes. Each one is squared.",
    "fit-a-fold": "counted a fit for each fold. Leave-one-out needs one for each observation.",
}


class Validation(kit.Given, frozen=True, kw_only=True):
    errors: tuple[kit.Data, ...] = ()  # for each model, the MSE on each fold left out
    training: tuple[kit.Data, ...] = ()  # and on the folds that it was fitted to
    fold_size: int = 20
    x: tuple[int, ...] = ()  # in place of those, points for a line through the origin
    y: tuple[int, ...] = ()
    folds: tuple[int, ...] = ()  # each point's; 0 for one that is never left out

    def __post_init__(self) -> None:
        sizes = {len(row) for row in (*self.errors, *self.training)}
        is_table = len(sizes) <= 1 and len(self.errors) == len(self.training)
        kit.require(is_table, "training", "and `errors` must have the same models and folds")
        kit.require_positive(self, "fold_size")
        kit.require(len(self.x) == len(self.y) == len(self.folds), "folds", "must match `x`, `y`")
        kit.require(self.errors or len(set(self.folds)) > 1, "folds", "must split the points")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Validation:
    form = chance.form(FORMS[difficulty])
    if form in ("hold-out", "points"):
        x, slope = chance.sample(range(1, 9), 6), chance.uniform(1.5, 5)
        y = tuple(max(1, round(slope * each + chance.normal(0, 3.5))) for each in x)
        folds = (0, 0, 0, 1, 1, 1) if form == "hold-out" else (1, 1, 2, 2, 3, 3)
        return Validation(x=tuple(x), y=y, folds=folds)
    # A mean and a sum of these have as many digits, so neither stands out among the options.
    base, k, errors, training = chance.uniform(140, 190), chance.form([4, 5]), [], []
    for model in range(3 if form == "models" else 1):
        test, fit = base * chance.uniform(0.95, 1.15), base * (0.85 - 0.06 * model)
        errors.append(kit.data(test * chance.uniform(0.75, 1.25) for _ in range(k)))
        training.append(kit.data(fit * chance.uniform(0.97, 1.03) for _ in range(k)))
    size = chance.integer(12, 60)
    return Validation(errors=tuple(errors), training=tuple(training), fold_size=size)


def pose(given: Validation) -> kit.Problem:
    return (_from_errors if given.errors else _from_points)(given)


def _from_errors(given: Validation) -> kit.Problem:
    k, m = kit.let("k", len(given.errors[0])), len(given.errors)
    cvs, rows, training, best_fold = [], [], {}, {}
    for number, (errors, fitted) in enumerate(zip(given.errors, given.training, strict=True), 1):
        test, train = kit.column("MSE_i", errors), kit.column("", fitted)
        cvs.append(cv := kit.let(f"CV_{{{number}}}" if m > 1 else "CV", kit.total(test) / k))
        name = f"Model {number}: " * (m > 1)
        rows += [(f"{name}MSE on the other folds", train), (f"{name}MSE on this fold", test)]
        training[test], best_fold[cv] = train, kit.least(test)
    best = kit.let("CV", kit.least(cvs)) if m > 1 else cvs[0]
    n = kit.let("n", k * given.fold_size)
    fits = kit.let(r"\text{Fits}", m * n) if m > 1 else n
    slips: kit.Slips = {
        "training-error": training,
        "sum-for-mean": {cv: cv * k for cv in cvs},
        "best-fold": best_fold,
        "fit-a-fold": {n: k},
    }
    opening = kit.prose(
        "The data are split into {{ k }} folds of {{ size }} observations. Each fold is left out"
        " in turn, and {{ models }} fitted to the other folds.",
        models=f"each of {m} models is" if m > 1 else "a model is",
        k=k,
        size=given.fold_size,
    )
    stem = [opening, kit.across(*rows, numbered="Fold")]
    counting = "Determine how many fits in all leave-one-out would need, if no shortcut is used."
    prompt = "Calculate the cross-validation error" + " of the model to be chosen" * (m > 1)
    parts = [
        kit.ask("fits", counting, fits, kit.whole),
        kit.ask("error", f"{prompt}.", best),
    ]
    steps = [
        kit.calculation("Count the fits", "Each model is fitted once for each observation.", fits),
        kit.calculation("Average over the folds", "Only the errors on data left out count.", *cvs),
        kit.calculation("Choose", "The least estimate of test error wins.", best),
    ]
    return kit.problem("Cross-validation", stem, parts, steps, MISTAKES, slips)


def _from_points(given: Validation) -> kit.Problem:
    x, y, is_hold_out = kit.column("x_i", given.x), kit.column("y_i", given.y), 0 in given.folds
    slopes, errors = [], []
    for fold in sorted(set(given.folds) - {0}):
        kept = [row for row, own in enumerate(given.folds) if own != fold]
        top, bottom = (kit.total([each[row] for row in kept]) for each in (x * y, x**2))
        slopes.append(b := kit.let("b" if is_hold_out else f"b_{{({fold})}}", top / bottom))
        left_out = (row for row in range(len(x)) if row not in kept)
        errors += [kit.let(f"e_{{{row + 1}}}", y[row] - b * x[row]) for row in left_out]
    squares, n = kit.total([error**2 for error in errors]), len(errors)
    slips: kit.Slips = {
        "fitted-to-all": dict.fromkeys(slopes, kit.total(x * y) / kit.total(x**2)),
        "every-row": {squares: kit.total((y - slopes[0] * x) ** 2)},
        "not-squared": {squares: kit.total(map(abs, errors))},
    }
    if is_hold_out:
        result, asked = kit.let("SSPE", squares), "sum of squared prediction errors"
        header = "Set", ["Validation" if own else "Training" for own in given.folds]
        first, slips["mean-for-sum"] = "the training set", {result: squares / n}
    else:
        result, asked = kit.let("CV", squares / n), "cross-validation estimate of the test MSE"
        header, first = ("Fold", list(map(str, given.folds))), f"all but fold {min(given.folds)}"
        slips["sum-for-mean"] = {result: squares}
    stem = [
        kit.prose(r"Loss $y$ is predicted from exposure $x$ as $\hat y = bx$, by least squares."),
        kit.across(header, x, y),
    ]
    parts = [
        kit.ask("slope", f"Calculate the slope fitted to {first}.", slopes[0]),
        kit.ask("error", f"Calculate the {asked}.", result),
    ]
    through_origin = kit.prose(r"Through the origin, the slope is $\sum xy / \sum x^2$.")
    steps = [
        kit.calculation("Fit without the data left out", through_origin, *slopes),
        kit.calculation("Score on that data", "Each error is actual minus predicted.", result),
    ]
    title = "A validation set" if is_hold_out else "Cross-validation"
    return kit.problem(title, stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="cv-error",
    summary="Cross-validation and hold-out error, the model chosen, and the number of fits",
    given=Validation,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"k-fold cross-validation error": r"CV = \frac{1}{k} \sum_{i=1}^k MSE_i"},
)
