"""Least squares in matrices: coefficients, fitted values, and standard errors from (X′X)⁻¹."""

from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit

TITLE = "Least squares in matrices"
FORMS = {"easy": ["fit", "hat"], "exam": ["fit", "error", "error"], "hard": ["contrast"]}
MISTAKES = {
    "diagonal-only": "used only the diagonal. Multiply the whole row into the vector.",
    "no-intercept": "left out the intercept. A fitted value includes it.",
    "off-by-one": "read the wrong row. The first row and column belong to the intercept.",
    "no-s-squared": "left out s². The covariance matrix is $s^2(X'X)^{-1}$.",
    "s-for-s-squared": "multiplied the matrix by s. The covariance matrix is $s^2(X'X)^{-1}$.",
    "variance": "gave the variance. The standard error is its square root.",
    "no-covariance": "left out the covariance. The two estimates are correlated.",
    "covariance-sign": "gave the covariance the wrong sign. Only a difference subtracts it.",
    "covariance-once": "counted the covariance once. It appears twice.",
    "fitted-less-actual": "took fitted less actual. A residual is actual less fitted.",
    "fitted-for-residual": "stopped at the fitted value. Take it from the observed one.",
}
ENTRIES = "Write $c_{ij}$ for the entries of the inverse, counting rows and columns from 0."


class Matrices(kit.Given, frozen=True, kw_only=True):
    """`inverse` with `xy`, or with `s` and `weights`; or else `hat_row` and `y`."""

    inverse: tuple[kit.Data, ...] = ()  # (X′X)⁻¹, with the intercept first
    xy: kit.Data = ()
    at: kit.Data = ()  # the predictors of a case to fit
    s: Fraction | None = None
    weights: kit.Data = ()  # of the coefficients, in the sum whose error is asked for
    hat_row: kit.Data = ()
    y: kit.Data = ()
    row: int = 1  # which row of H that is, counted from 1

    def __post_init__(self) -> None:
        kit.require_positive(self, "s")
        size = len(self.inverse)
        is_square = size > 1 and {len(row) for row in self.inverse} == {size}
        is_symmetric = is_square and tuple(zip(*self.inverse, strict=True)) == self.inverse
        kit.require(is_symmetric or bool(self.hat_row), "inverse", "must be a symmetric matrix")
        for field, length in (("xy", size), ("weights", size), ("at", size - 1)):
            kit.require(len(getattr(self, field)) in (0, length), field, "must fit `inverse`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Matrices | None:
    import numpy as np

    form = chance.form(FORMS[difficulty])
    if form == "hat":  # x is evenly spaced, so that H is exact
        x, row = chance.shuffled(range(-2, 3)), chance.integer(1, 5)
        y = kit.data(20 + 3 * each + chance.normal(0, 4) for each in x)
        hat_row = tuple(Fraction(2 + x[row - 1] * each, 10) for each in x)
        return Matrices(hat_row=hat_row, y=y, row=row) if x[row - 1] else None
    lean, size = chance.pick([-0.6, 0.6]), 3 if form == "fit" else 4
    shared = [chance.integer(-2, 2) for _ in range(chance.integer(8, 12))]
    design = np.array(
        [[1, a, *(round(lean * a + chance.normal(0.4)) for _ in range(size - 2))] for a in shared]
    )
    if np.linalg.det(design.T @ design) < 100:
        return None
    # Nine places keep a half from rounding one way on one machine and the other way on another.
    inverse = tuple(kit.data(row, 3) for row in np.linalg.inv(design.T @ design).round(9).tolist())
    if form == "fit":
        b = [chance.uniform(6, 12), chance.uniform(1, 3), chance.uniform(-3, 3)]
        responses = [round(mean + chance.normal()) for mean in (design @ b).tolist()]
        at = kit.data([chance.integer(1, 2), chance.pick([-1, 1, 2])])
        return Matrices(inverse=inverse, xy=kit.data((design.T @ responses).tolist()), at=at)
    i, j = chance.sample(range(1, size), 2)
    if form == "error":
        weights = {i: 1}
    elif abs(inverse[i][j]) < 0.015:
        return None
    else:
        weights = {min(i, j): chance.pick([1, 1, 2]), max(i, j): chance.pick([-1, -1, 1])}
    each = kit.data(weights.get(at, 0) for at in range(size))
    return Matrices(inverse=inverse, s=chance.decimal(1.5, 9), weights=each)


def pose(given: Matrices) -> kit.Problem:
    if given.hat_row:
        return _hat(given)
    cells = [
        [kit.let(f"c_{{{i}{j}}}", each) for j, each in enumerate(row)]
        for i, row in enumerate(given.inverse)
    ]
    terms = "".join(rf" + \beta_{{{j}}} x_{{{j}}}" for j in range(1, len(cells)))
    model = kit.prose(rf"The model $y = \beta_0{terms} + \epsilon$ is fitted by least squares.")
    stem = [model, _matrix("(X'X)^{-1}", given.inverse)]
    return _fit(given, cells, stem) if given.xy else _error(given, cells, stem)


def _matrix(name: str, rows: Sequence[Sequence[Fraction]]) -> kit.Block:
    texts = iter(kit.aligned(each for row in rows for each in row))
    cells = [[kit.maths(next(texts)) for _ in row] for row in rows]
    return kit.equations([kit.maths(name + " = {{ it|matrix }}", it=cells)])


def _fit(given: Matrices, cells: list[list[kit.Named]], stem: list[kit.Block]) -> kit.Problem:
    xy = [kit.let(f"(X'y)_{{{j}}}", each) for j, each in enumerate(given.xy)]
    stem.append(_matrix("X'y", [[each] for each in given.xy]))
    b = [kit.let(rf"\hat\beta_{{{j}}}", kit.dot(c, xy)) for j, c in enumerate(cells)]
    slips: kit.Slips = {"diagonal-only": {b[j]: cells[j][j] * xy[j] for j in range(len(b))}}
    slips["off-by-one"] = dict(zip(b[1:], b, strict=False))
    parts = [kit.ask("slope", kit.prose(r"Calculate $\hat\beta_1$."), b[1])]
    method = kit.prose(r"Use $\hat\beta = (X'X)^{-1}X'y$. " + ENTRIES)
    steps = [kit.calculation("Find the coefficients", method, *b)]
    if given.at:
        x = kit.column("x_j", given.at)
        effects = kit.dot(b[1:], x)
        fitted = kit.let(r"\hat y", b[0] + effects)
        slips["no-intercept"] = {fitted: effects}
        prompt = kit.prose("Calculate the fitted value at {{ it }}.", it=list(map(kit.fact, x)))
        parts.append(kit.ask("fitted", prompt, fitted))
        steps.append(kit.calculation("Use the model", "Put the values into the equation.", fitted))
    return kit.problem(TITLE, stem, parts, steps, MISTAKES, slips)


def _error(given: Matrices, cells: list[list[kit.Named]], stem: list[kit.Block]) -> kit.Problem:
    s2 = (s := kit.let("s", kit.needed(given.s, "s"))) ** 2
    stem.append(kit.prose("The residual standard error is $s = {{ s }}$.", s=s))
    used = [(j, weight) for j, weight in enumerate(given.weights) if weight]
    kit.require(len(used) in (1, 2), "weights", "must have one or two that are not 0")
    (i, a), (j, b) = used[0], used[-1]
    own = kit.total(_times(weight**2, cells[at][at]) for at, weight in used)
    betas = [kit.let(rf"\hat\beta_{{{at}}}", 0) for at in (i, j)]  # only to name the sum
    target = _times(a, betas[0])
    spread, slips = own, kit.Slips({"s-for-s-squared": {s2: s}})
    if i != j:
        cross, second = _times(abs(2 * a * b), cells[i][j]), _times(abs(b), betas[1])
        spread = own + cross if a * b > 0 else own - cross
        target = target + second if b > 0 else target - second
        slips |= {"no-covariance": {cross: 0}, "covariance-sign": {cross: -cross}}
        slips["covariance-once"] = {cross: cross / 2}
    variance = kit.let("Var", s2 * spread)
    error = kit.let("SE", kit.sqrt(variance))
    slips |= {"no-s-squared": {s2: 1}, "variance": {error: variance}}
    if i:
        slips["off-by-one"] = {cells[p][q]: cells[p - 1][q - 1] for p in (i, j) for q in (i, j)}
    prompt = kit.prose("Calculate the standard error of ${{ it }}$.", it=kit.symbol(target))
    method = kit.prose("The covariance matrix is $s^2(X'X)^{-1}$. " + ENTRIES)
    steps = [kit.calculation("Find the variance, then its root", method, error)]
    # The error of a sum is at most the sum of the errors.
    most = sum(abs(weight) * kit.sqrt(s2 * cells[at][at]).close for at, weight in used)
    possible = kit.between(0, most) if i != j else kit.POSITIVE
    parts = [kit.ask("error", prompt, error, possible=possible)]
    return kit.problem(TITLE, stem, parts, steps, MISTAKES, slips)


def _times(weight: Fraction, term: kit.Term) -> kit.Term:
    return term if weight == 1 else weight * term


def _hat(given: Matrices) -> kit.Problem:
    h, y, i = kit.column("h_j", given.hat_row), kit.column("y_j", given.y), given.row - 1
    kit.require(len(h) == len(y) > i >= 0, "hat_row", "must pair with `y`, and include `row`")
    fitted = kit.let(rf"\hat y_{{{given.row}}}", kit.total(h * y))
    residual = kit.let(f"e_{{{given.row}}}", y[i] - fitted)
    slips: kit.Slips = {"diagonal-only": {fitted: h[i] * y[i]}}
    slips["fitted-less-actual"] = {residual: -residual}
    slips["fitted-for-residual"] = {residual: fitted}
    opening = (
        "You are given a regression's responses $y_j$, and row {{ i }} of its hat matrix, $h_j$."
    )
    stem = [kit.prose(opening, i=given.row), kit.across(y, h, numbered=kit.maths("j"))]
    parts = [
        kit.ask("fitted", f"Calculate the fitted value of observation {given.row}.", fitted),
        kit.ask("residual", f"Calculate the residual of observation {given.row}.", residual),
    ]
    steps = [
        kit.calculation("Use the row", kit.prose(r"The fitted values are $\hat y = Hy$."), fitted),
        kit.calculation("Find the residual", "It is actual less fitted.", residual),
    ]
    return kit.problem(TITLE, stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="matrix-ols",
    summary="Coefficients, fitted values and standard errors from matrices",
    given=Matrices,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Least squares estimates": r"\hat\beta = (X'X)^{-1}X'y",
        "Covariance matrix of the estimates": r"Var(\hat\beta) = s^2(X'X)^{-1}",
        "Hat matrix": r"H = X(X'X)^{-1}X'",
    },
)
