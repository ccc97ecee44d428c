"""An observation's scores, its values rebuilt from a few of them, and a value from a score."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.pca import loadings
from srmdrill.subjects.pca.loadings import Vectors
from srmdrill.subjects.pca.pca_settings import setting

Form = Literal["score", "rebuild", "missing"]
FORMS: kit.Forms[Form] = {"easy": ["score"], "exam": ["score", "rebuild"], "hard": ["missing"]}
MISTAKES = {
    "not-centered": "left out the means. Components are of the centered variables.",
    "not-scaled": "left out the standard deviations. These loadings are for standardized values.",
    "by-variance": "scaled by the variances. Standardizing uses the standard deviations.",
    "row-for-column": "read the loadings the wrong way. A component has one for each variable.",
    "one-component": "used the first component alone. Each one that is kept contributes.",
    "still-standard": "stopped at the standardized value. Put it back in the variable's own units.",
    "others-ignored": "gave the whole score to one variable. Take away the others' terms first.",
}


class Scores(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    loadings: Vectors  # a row for each component
    x: kit.Data
    means: kit.Data
    deviations: tuple[Fraction, ...] = ()  # none, if the variables are only centered
    form: Form = "score"
    component: int = 1  # the one whose score is used, or the last that is kept
    variable: int = 1  # the one that is rebuilt or missing

    def __post_init__(self) -> None:
        size = len(self.x)
        loadings.require_loadings(self.loadings, size)
        kit.require_matching(self, "x", "means")
        is_sound = len(self.deviations) in (0, size) and all(s > 0 for s in self.deviations)
        kit.require(is_sound, "deviations", "must be positive, and match `x`")
        kit.require(0 < self.component <= len(self.loadings), "component", "must have loadings")
        kit.require(0 < self.variable <= size, "variable", "must number one of `x`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Scores | None:
    form = chance.form(FORMS[difficulty])
    deviations = kit.data(chance.sample([2, 4, 5, 8, 10], 3))
    means = kit.data(s * chance.uniform(3, 7) for s in deviations)
    gaps = (s * chance.pick([-1, 1]) * chance.uniform(0.4, 2.2) for s in deviations)
    vectors = tuple(kit.data(each, 3) for each in chance.orthonormal(3))
    if min(abs(entry) for each in vectors[:2] for entry in each) < 0.15:
        return None
    return Scores(
        setting=setting(chance, 3),
        loadings=vectors,
        x=kit.data((mean + gap for mean, gap in zip(means, gaps, strict=True)), 1),
        means=means,
        deviations=() if difficulty == "easy" else deviations,
        form=form,
        component=2 if form == "rebuild" else chance.integer(1, 2),
        variable=chance.integer(1, 3),
    )


def pose(given: Scores) -> kit.Problem:
    x, means = kit.column("x_j", given.x), kit.column(r"\bar x_j", given.means)
    s, phi = kit.column("s_j", given.deviations), loadings.components(given.loadings)
    u = kit.column("u_j", (x - means) / s if s else x - means)
    scores = [kit.let(f"z_{m}", kit.dot(each, u)) for m, each in enumerate(phi, 1)]
    m, j, facts = given.component, given.variable - 1, []
    spreads = [("Standard deviation", s)] if s else []
    columns = [*loadings.numbered(phi), ("Mean", means), *spreads, ("Observation", x)]
    slips: kit.Slips = {"not-centered": {means: 0}}
    if s:
        slips |= {"not-scaled": {s: 1}, "by-variance": {s: s**2}}
    if len(phi) == len(x):
        slips["row-for-column"] = {each: [c[at] for c in phi] for at, each in enumerate(phi)}

    prepared = kit.maths(r"u_j = (x_j - \bar x_j)/s_j" if s else r"u_j = x_j - \bar x_j")
    if given.form == "score":
        parts = [kit.ask("score", f"Calculate the observation's score on PC{m}.", scores[m - 1])]
        method = kit.prose("The loadings apply to ${{ it }}$.", it=prepared)
        steps = [
            kit.calculation("Prepare the values", method, u),
            kit.calculation("Find the score", "Weight each by its loading.", scores[m - 1]),
        ]
    else:
        told = [kit.shown(f"z_{at}", each, 2) for at, each in enumerate(scores[:m], 1)]
        if given.form == "rebuild":
            columns.pop()
            names = [name for name, _ in columns[:m]]
            facts = [kit.prose("An observation scores {{ z }} on {{ pcs }}.", z=told, pcs=names)]
            standard = kit.let(f"u_{j + 1}", kit.dot(told, [each[j] for each in phi[:m]]))
            slips["one-component"] = {standard: told[0] * phi[0][j]}
            prompt = "Calculate the approximation to its value of $X_{{ j }}$ from these scores."
            method = kit.prose("Weight each score by the variable's loading on that component.")
        else:
            text = "The observation's score on PC{{ m }} is {{ z }}."
            facts = [kit.prose(text, m=m, z=told[-1])]
            others = kit.total([phi[m - 1][at] * u[at] for at in range(len(x)) if at != j])
            standard = kit.let(f"u_{j + 1}", (told[-1] - others) / phi[m - 1][j])
            slips["others-ignored"] = {others: 0}
            prompt = "Calculate its value of $X_{{ j }}$."
            method = kit.prose("The score adds each loading times ${{ it }}$.", it=prepared)
        value = kit.let(f"x_{j + 1}", means[j] + (s[j] * standard if s else standard))
        slips["still-standard"] = {value: standard}
        sign = kit.positive_like(value)
        parts = [kit.ask("value", kit.prose(prompt, j=j + 1), value, possible=sign)]
        steps = [
            kit.calculation("Work back from the scores", method, standard),
            kit.calculation("Restore the units", "Undo any scaling, then add the mean.", value),
        ]
    text = "{{ setting }} Principal components are found after the variables are {{ how }}."
    how = "standardized" if s else "centered, but not scaled"
    table = loadings.by_variable(columns, [x[j]] if given.form == "missing" else [])
    stem = [kit.prose(text, setting=given.setting, how=how), table, *facts]
    return kit.problem("Principal component scores", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="pca-scores",
    summary="A principal component score, and a value rebuilt from scores",
    given=Scores,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Score, from centered values": r"z_{im} = \sum_j \phi_{jm} x_{ij}",
        "Approximation by M components": r"x_{ij} \approx \sum_{m=1}^M z_{im} \phi_{jm}",
    },
)
