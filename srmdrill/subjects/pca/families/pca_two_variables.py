"""The first principal component of two variables, and its share, with and without scaling."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import correlation
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.pca.pca_settings import setting

Two = tuple[Fraction, Fraction]
Form = Literal["told", "share", "direction", "scaled", "scatter"]
FORMS: kit.Forms[Form] = {
    "easy": ["told"],
    "exam": ["share", "direction"],
    "hard": ["scaled", "scatter"],
}
MISTAKES = {
    "smaller-root": "found the second component. The first is the one with the larger variance.",
    "larger-variable": "used the larger variable's variance. The first component's is greater.",
    "covariance-once": "counted the covariance once. The variance of a sum has it twice.",
    "deviations": "compared standard deviations. Shares are of variance.",
    "squared": "squared the components' variances. They are variances already.",
    "regression-line": "used the least squares line. PC1 minimizes perpendicular distances.",
    "not-unit": "left the vector at another length. The squared loadings add up to 1.",
    "not-scaled": "kept the covariance matrix. Standardized variables have the correlation matrix.",
    "r-squared": r"used the squared correlation. The components' variances are $1 \pm |r|$.",
    "r-for-share": r"took the correlation as the share. The first variance is $1 + |r|$, out of 2.",
}


class TwoVariables(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    covariance: tuple[Two, Two] | None = None
    points: tuple[Two, ...] = ()  # in its place
    form: Form = "share"  # "told" gives the loadings; "scaled" goes on to standardize

    def __post_init__(self) -> None:
        is_one = not self.points if self.covariance else len(self.points) > 1
        kit.require(is_one, "covariance", "must be given, or else two or more `points`")
        if self.covariance:
            (a, b), (mirror, d) = self.covariance
            kit.require(b == mirror, "covariance", "must be symmetric")
            is_sound = a > 0 < d and b * b <= a * d
            kit.require(
                is_sound, "covariance", "needs positive variances, and a correlation within ±1"
            )
            has_first = b or a != d or self.form == "share"
            kit.require(has_first, "covariance", "has the same variance in every direction")

    def matrix(self) -> list[kit.Term]:
        """The first variance, the covariance and the second variance."""
        if self.covariance:
            entries: list[Fraction | kit.Term] = [*self.covariance[0], self.covariance[1][1]]
        else:
            n = kit.let("n", len(self.points))
            x, y = (kit.column(f"x_{j + 1}", [each[j] for each in self.points]) for j in (0, 1))
            dx = kit.column("", x - kit.let(r"\bar x_1", kit.total(x) / n))
            dy = kit.column("", y - kit.let(r"\bar x_2", kit.total(y) / n))
            entries = [kit.total(each) / n for each in (dx**2, dx * dy, dy**2)]
        return list(map(kit.let, ("s_1^2", "s_{12}", "s_2^2"), entries))

    def facts(self) -> list[kit.Block]:
        if self.covariance:
            text = "{{ it }} The variables are not scaled, and have this covariance matrix."
            rows = [[kit.let("", each) for each in row] for row in self.covariance]
            matrix = kit.equations([kit.maths("S = {{ rows|matrix }}", rows=rows)])
            return [kit.prose(text, it=self.setting), matrix]
        labels = [f"({kit.say(x)}, {kit.say(y)})" for x, y in self.points]
        dots = kit.plots.dots([x for x, _ in self.points], [y for _, y in self.points], labels)
        alt = f"A scatter plot of {kit.listed(labels)}."
        text = "{{ it }} The plot shows all the observations. The variables are not scaled."
        opening = kit.prose(text, it=self.setting)
        return [opening, kit.plots.plot(dots, x="X₁", y="X₂", equal=True, alt=alt)]


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> TwoVariables | None:
    form, (x, y) = chance.form(FORMS[difficulty]), chance.sample(range(1, 8), 2)
    if form == "scatter":
        xs, sign = chance.with_whole_mean(4, 1, 9), chance.pick([-1, 1])
        trend = (round(sign * (each - 5) * chance.uniform(0.5, 1)) for each in xs)
        ys = [6 + each + chance.integer(-1, 1) for each in trend]
        is_varied = min(len(set(xs)), len(set(ys))) > 2
        if sum(ys) % 4 or not (is_varied and 0.5 < abs(correlation(xs, ys)) < 0.95):
            return None
        points = tuple(zip(kit.data(xs), kit.data(ys), strict=True))
        return TwoVariables(setting=setting(chance, 2), points=points, form=form)
    if form == "told":  # loadings that print exactly
        x, y = chance.shuffled(chance.pick([(3, 4), (3, 4), (7, 24)]))
    unit = Fraction(1, 100 if x + y > 30 else chance.pick([1, 2]))
    excess, least = unit * chance.integer(1, 5), chance.integer(2, 30)
    a, b, d = least + excess * x * x, chance.pick([-1, 1]) * excess * x * y, least + excess * y * y
    if not 0.08 < b * b / (a * d) < 0.8:
        return None
    return TwoVariables(setting=setting(chance, 2), covariance=((a, b), (b, d)), form=form)


def pose(given: TwoVariables) -> kit.Problem:
    a, b, d = given.matrix()
    root = kit.sqrt((a - d) ** 2 + 4 * b**2)
    first = kit.let(r"\lambda_1", (a + d + root) / 2, "Variance of PC1, for two variables")
    # Either row of the matrix gives the direction. This one does even with no covariance.
    x, y = (first - d, b) if a.close >= d.close else (b, first - a)
    x, y = kit.let("v_1", x), kit.let("v_2", y)
    length = kit.let("L", kit.sqrt(x**2 + y**2))
    phi = [kit.let(r"\phi_{11}", x / length), kit.let(r"\phi_{21}", y / length)]
    slope = kit.sqrt(a**2 + b**2)
    slips: kit.Slips = {
        "smaller-root": {root: -root},
        "regression-line": {phi[0]: a / slope, phi[1]: b / slope},
        "not-unit": [{length: abs(x) + abs(y)}, {length: 1}],
    }
    stem = given.facts()
    method = r"It is the larger root of $(s_1^2 - \lambda)(s_2^2 - \lambda) = s_{12}^2$."
    if given.form == "told":
        p, q = (kit.shown(kit.symbol(each), each, 4) for each in phi)
        stem.append(kit.prose("The first component has the loadings {{ it|point }}.", it=(p, q)))
        first = kit.let(r"\lambda_1", p**2 * a + q**2 * d + 2 * p * q * b)
        slips = {"covariance-once": [{b: b / 2}], "smaller-root": {first: a + d - first}}
        method = "The component is a weighted sum of the two variables."
    share = kit.let("PVE", first / (a + d))
    slips["deviations"] = {share: kit.sqrt(first) / (kit.sqrt(first) + kit.sqrt(a + d - first))}
    slips["squared"] = {share: first**2 / (first**2 + (a + d - first) ** 2)}
    is_directed = given.form in ("direction", "scatter")
    if not is_directed:
        slips["larger-variable"] = {first: kit.greatest([a, d])}
    explained = "the proportion of variance explained by the first principal component"
    half = kit.between(0.5, 1)
    parts = [
        kit.ask("variance", "Calculate the variance of the first principal component.", first),
        kit.ask("share", f"Calculate {explained}.", share, possible=half),
    ]
    r = kit.let("r", b / kit.sqrt(a * d))
    scaled = kit.let(
        r"PVE_{\text{scaled}}", (1 + abs(r)) / 2, "Share of PC1, for two standardized variables"
    )
    if is_directed:
        prompt = "Calculate the loadings of the first principal component."
        unit = kit.where(lambda it: abs(math.hypot(*map(float, it.items)) - 1) < 0.01)
        parts.append(kit.ask("loadings", prompt, phi, kit.Direction.of, possible=unit))
    elif given.form == "scaled":
        prompt = f"Calculate {explained} if, instead, both variables are standardized."
        parts.append(kit.ask("scaled", prompt, scaled, possible=half))
        slips |= {"not-scaled": {scaled: share}, "r-for-share": {scaled: abs(r)}}
        slips["r-squared"] = [{r: r**2}, {scaled: r**2}]

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        row = kit.prose(r"Solve one row of $S v = \lambda_1 v$, and divide by the length of $v$.")
        axes = [_ellipse(first.close, (a + d - first).close, phi)] if "loadings" in asked else []
        return [
            kit.calculation("Find the covariance matrix", "Any common divisor will do.", a, b, d),
            kit.calculation("Find the first variance", kit.prose(method), first),
            kit.calculation("Find its share", "The total is the sum of the diagonal.", share),
            kit.calculation("Find the direction", row, *phi, *axes),
            kit.calculation("Standardize", kit.prose(r"The variances become $1 \pm |r|$."), scaled),
        ]

    if given.points:  # a variance depends on the divisor, and shares and loadings do not
        del parts[0]
    title, exam = "Components of two variables", parts[0] if given.points else None
    return kit.problem(title, stem, parts, steps, MISTAKES, slips, exam=exam)


def _ellipse(first: float, second: float, phi: Sequence[kit.Term]) -> kit.Block:
    along = complex(phi[0].close, phi[1].close)
    major, minor = along * math.sqrt(first), along * 1j * math.sqrt(max(second, 0))
    ring = [
        major * math.cos(t * math.pi / 24) + minor * math.sin(t * math.pi / 24) for t in range(49)
    ]
    return kit.plots.plot(
        kit.plots.line([z.real for z in ring], [z.imag for z in ring], stroke="dotted"),
        kit.plots.arrow(major.real, major.imag, "PC1"),
        kit.plots.arrow(minor.real, minor.imag, "PC2"),
        x="X₁, centered",
        y="X₂, centered",
        equal=True,
        alt="The data's ellipse. PC1 is its long axis, and PC2 its short one.",
    )


FAMILY = kit.Family(
    name="pca-two-variables",
    summary="The first component of two variables, and its share of the variance",
    given=TwoVariables,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
