"""Whether a tree or a linear model suits a scatter, a class boundary or a line's residuals."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.patterns import class_plot, draw_classes, draw_scatter, scatter
from srmdrill.subjects.trees.rivals import simplest, training_errors
from srmdrill.subjects.trees.splitting import Observations

Form = Literal["scatter", "classes", "residuals"]
FORMS: kit.Forms[Form] = {
    "easy": ["scatter"],
    "exam": ["scatter", "classes"],
    "hard": ["residuals"],
}
MISTAKES = {
    "curve-to-tree": r"gave a curve to a tree. A linear model can bend: it is linear in $\beta$.",
    "slope-to-tree": "gave a sloping line to a tree. A tree can only follow it in small steps.",
    "steps-to-linear": "gave flat pieces with sharp edges to a linear model. A tree draws those.",
    "wrong-size": "miscounted the leaves. Each flat piece or rectangle takes one.",
    "wrong-terms": "chose other terms than the pattern needs. Match them to its shape.",
}
# The five models are in one order: two trees, a straight model and two curved ones. Each has the
# shape that it suits.
REGRESSIONS = {
    "A tree with two leaves": "one jump between two levels",
    "A tree with three leaves": "two jumps among three levels",
    "A linear model in x": "a straight line",
    "A linear model in ln x": "a curve that starts steeply and flattens",
    "A linear model in x and x²": "a curve that turns back",
}
CLASSIFIERS = {
    "A tree with two leaves": "one line parallel to an axis",
    "A tree with three leaves": "a square corner",
    "Logistic regression on x and z": "a sloping line",
    "Logistic regression on x, z and xz": "a cross, with like classes in opposite corners",
    "Logistic regression on x, z, x² and z²": "a closed curve",
}
OPENINGS = {
    "scatter": "The plot shows a response y against a predictor x.",
    "classes": "The plot shows whether each policy had a claim, against two predictors x and z.",
    "residuals": "A line is fitted to a response y by least squares. The plot shows its residuals.",
}


class ShapedData(Observations, frozen=True, kw_only=True):
    form: Form = "scatter"

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(len(self.y) >= 10, "y", "must have at least 10 values")
        kit.require(bool(self.z) == (self.form == "classes"), "z", 'goes with the form "classes"')
        kit.require(not self.z or set(self.y) == {0, 1}, "y", "must be 0 or 1, for the classes")
        kit.require(self.z or min(self.x) > 0, "x", "must be positive, to have a log")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> ShapedData | None:
    form, wanted = chance.form(FORMS[difficulty]), chance.integer(0, 4)
    for _ in range(10):  # so that a shape that is often unclear is still the key as often
        x, z, y = (draw_classes if form == "classes" else draw_scatter)(chance, wanted)
        given = ShapedData(x=x, z=z, y=y, form=form)
        if simplest(training_errors(given), bool(z)) == (wanted, True):
            return given
    return None


def pose(given: ShapedData) -> kit.Problem:
    errors, is_class = training_errors(given), bool(given.z)
    (key, _), models = simplest(errors, is_class), CLASSIFIERS if is_class else REGRESSIONS
    to_tree = "wrong-size" if key < 2 else "slope-to-tree" if key == 2 else "curve-to-tree"
    codes = [to_tree] * 2 + ["steps-to-linear" if key < 2 else "wrong-terms"] * 3
    mistakes = kit.mistakes(MISTAKES, zip(codes, map(kit.Choice, range(5)), strict=True))
    pattern = "the boundary between the classes" if is_class else "how y depends on x"
    prompt = f"Determine the simplest of these models that captures {pattern}."
    part = kit.part("model", prompt, kit.Choice(key), options=models, mistakes=mistakes)

    def stem(_: kit.Asked) -> list[kit.Block]:
        opening = kit.prose(
            "{{ setting }} {{ it }}", setting=given.setting, it=OPENINGS[given.form]
        )
        return [
            opening,
            class_plot(given) if is_class else scatter(given, given.form == "residuals"),
        ]

    def steps(_: kit.Asked) -> list[kit.Step]:
        work: list[kit.Block] = [kit.prose("The shape is {{ it }}.", it=list(models.values())[key])]
        method = "A tree draws flat pieces, cut parallel to the axes. A linear model is smooth."
        if given.form == "residuals":
            method = "A residual is the response less the line, so a flat piece shows as a ramp."
            work.append(scatter(given, False))
        rows = ([name, f"{error:.2f}"] for name, error in zip(models, errors, strict=True))
        header = ["Model", "Training error rate" if is_class else "Training MSE"]
        check = "Fitting each confirms it. A larger model that gains little only adds variance."
        table = kit.table(header, rows, marked=[(key, 0)], prose=[0])
        return [
            kit.step("Name the shape", method, *work, gives_answer=True),
            kit.step("Match a model to it", check, table, gives_answer=True),
        ]

    return kit.problem("A tree or a linear model", stem, [part], steps)


FAMILY = kit.Family(
    name="tree-or-linear",
    summary="Whether a tree or a linear model suits a plot",
    given=ShapedData,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
