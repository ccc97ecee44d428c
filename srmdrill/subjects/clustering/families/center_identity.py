"""Squares about any center: the squares about the mean, plus m times the squared shift."""

from collections.abc import Iterator
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import spelled, story
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import as_points
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, positive, shared
from srmdrill.subjects.clustering.dataset import Dataset, position, say_point
from srmdrill.subjects.clustering.kernel.points import (
    Point,
    manhattan,
    mean,
    squared_distance,
    sum_of_squares,
)
from srmdrill.subjects.clustering.kmeans.sums import (
    CENTROID_MISTAKES,
    MANHATTAN,
    WCSS_MISTAKES,
    centroid_mistakes,
    coordinates,
    distance,
    squares_about,
    wcss_mistakes,
)
from srmdrill.subjects.clustering.working.display import data_block
from srmdrill.subjects.clustering.working.distances import squares
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_line, squares_line, sum_line

IDENTITY = r"\sum \lVert x - c \rVert^2 = SS + m \lVert \bar x - c \rVert^2"
MISTAKES = {
    **WCSS_MISTAKES,
    **CENTROID_MISTAKES,
    "no-m": "did not multiply the squared shift by the number of observations",
    "unsquared-shift": "did not square the distance between the center and the mean",
    "squared-m": "squared the number of observations along with the shift",
    "one-term": "gave only one of the identity's two terms",
    **shared("wrong-sign"),
    "center-for-mean": "used the identity from a center that is not the mean",
}
# (observations, features). Easy shows the data. Exam gives only the squares about the mean, and
# hard only those about some other center. With ten, the key and its slips share a last digit.
_FORMS: kit.Forms[tuple[int, int]] = {
    "easy": [(4, 1), (5, 1)],
    "exam": [(7, 1), (8, 1), (6, 2), (9, 2)],
    "hard": [(9, 1), (6, 2), (8, 2)],
}


class Recentered(Points, frozen=True, kw_only=True):
    center: Point = ()  # the origin, unless given
    # Hide the data, and give their mean and their sum of squares about this point.
    known: Point = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for field, place in (("center", self.center), ("known", self.known)):
            fits = len(place) in (0, len(self.points[0]))
            kit.require(fits, field, "must have as many values as a point")
        kit.require(self.known != self.target, "known", "must differ from `center`")

    @property
    def target(self) -> Point:
        return self.center or (Fraction(0),) * len(self.points[0])


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Recentered | None:
    count, dimensions = chance.form(_FORMS[difficulty])
    high = 14 if dimensions == 1 else 9
    # With a whole mean the slips are whole too, as the key always is.
    columns = [chance.with_whole_mean(count, 0, high) for _ in range(dimensions)]
    points = as_points(zip(*columns, strict=True))
    middle = mean(points)
    center, other = as_points([x // 1 + chance.integer(-4, 4) for x in middle] for _ in range(2))
    shifts = [squared_distance(middle, center), squared_distance(middle, other)]
    if min(shifts) <= 1 or shifts[0] == shifts[1] or len(set(points)) < 4:
        return None
    known = {"easy": (), "exam": middle, "hard": other}[difficulty]
    return Recentered(points=points, center=center, known=known, **story(chance, count, dimensions))


def pose(given: Recentered) -> kit.Problem:
    data, center, known = given.dataset(), given.target, given.known
    size, middle, least = data.size, mean(data.points), sum_of_squares(data.points)
    shift = squared_distance(middle, center)
    everyone = tuple(range(size))
    ask_least = "Calculate the sum of the observations' squared distances from the centroid."
    follow = kit.Follow(("least-squares",), lambda typed: kit.Number(typed.value + size * shift))
    if not known:
        slips = centroid_mistakes(data, everyone)
        parts = [
            kit.part("centroid", "Find the centroid.", position(middle), mistakes=slips),
            kit.part(
                "least-squares",
                ask_least,
                kit.Number(least),
                mistakes=lambda: wcss_mistakes(data, [everyone]),
                follow=kit.Follow(
                    ("centroid",),
                    lambda at: kit.Number(squares_about(data.points, coordinates(at))),
                ),
            ),
        ]
    elif known == middle:
        wrong: list[Slip] = [
            ("unsquared-shift", distance(middle, center), "is the distance itself. Square it."),
            ("used-manhattan", manhattan(middle, center) ** 2, MANHATTAN),
        ]
        prompt = kit.prose(
            "Calculate the squared distance from the centroid to {{ c|point }}.", c=center
        )
        parts = [kit.part("squared-shift", prompt, kit.Number(shift), mistakes=diagnosed(wrong))]
        follow = kit.Follow(
            ("squared-shift",), lambda typed: kit.Number(least + size * typed.value)
        )
    else:
        wrong = positive(_backward_slips(data, known))
        parts = [kit.part("least-squares", ask_least, kit.Number(least), mistakes=diagnosed(wrong))]
    total = kit.part(
        "squares",
        kit.prose(
            "Calculate the sum of the observations' squared distances from {{ c|point }}.", c=center
        ),
        kit.Number(least + size * shift),
        mistakes=lambda: diagnosed(positive(_total_slips(data, center, known))),
        follow=follow,
        possible=kit.between(least + shift / 2) if known == middle else kit.POSITIVE,
    )

    def stem(_: kit.Asked) -> Iterator[kit.Block]:
        opening = f"{given.setting} The {spelled(size)} observations form one cluster".lstrip()
        if not known:
            yield kit.prose("{{ opening }}. Distance is Euclidean.", opening=opening)
            yield data_block(data)
            return
        yield kit.prose(
            """{{ opening }}, whose centroid is {{ middle|point }}. Their squared Euclidean
            distances from {{ about }} add to {{ stated|exact }}.""",
            opening=opening,
            middle=middle,
            about="it" if known == middle else kit.maths("{{ known|point }}", known=known),
            stated=squares_about(data.points, known),
        )

    title = "Squares about another center"
    return kit.problem(title, stem, [*parts, total], lambda _: _working(data, center, known))


def _backward_slips(data: Dataset, known: Point) -> list[Slip]:
    size, middle = data.size, mean(data.points)
    stated, shift = squares_about(data.points, known), squared_distance(middle, known)
    fix = f"Take away {size} × {kit.say(shift)}."
    return [
        ("wrong-sign", stated + size * shift, f"adds, but the centroid has the least sum. {fix}"),
        ("no-m", stated - shift, f"takes away the squared shift once. {fix}"),
        (
            "unsquared-shift",
            stated - size * distance(middle, known),
            f"leaves the shift unsquared. {fix}",
        ),
        ("used-manhattan", stated - size * manhattan(middle, known) ** 2, MANHATTAN),
    ]


def _total_slips(data: Dataset, center: Point, known: Point) -> Iterator[Slip]:
    size, middle, least = data.size, mean(data.points), sum_of_squares(data.points)
    shift = squared_distance(middle, center)
    term = f"{size} × {kit.say(shift)}"
    fix = f"Add {term} to {kit.say(least)}, the sum about the centroid."
    if known and known != middle:
        stated = squares_about(data.points, known)
        why = f"treats {say_point(known)} as the centroid. {fix}"
        yield "center-for-mean", stated + size * squared_distance(known, center), why
        why = f"builds on {kit.say(stated)}, which is not about the centroid. {fix}"
        yield "center-for-mean", stated + size * shift, why
    yield "no-m", least + shift, f"adds the squared shift once, not once per observation. {fix}"
    why = f"leaves the shift unsquared. {fix}"
    yield "unsquared-shift", least + size * distance(middle, center), why
    yield "squared-m", least + size * size * shift, f"squares the {size} as well. {fix}"
    yield "one-term", size * shift, f"is the cost of the shift alone. {fix}"
    yield "one-term", least, f"is the sum about the centroid. Add {term} for the shift."
    why = f"subtracts, but the centroid has the least sum. {fix}"
    yield "wrong-sign", least - size * shift, why
    yield "used-manhattan", least + size * manhattan(middle, center) ** 2, MANHATTAN


def _working(data: Dataset, center: Point, known: Point) -> Iterator[kit.Step]:
    size, middle, least = data.size, mean(data.points), sum_of_squares(data.points)

    def applied(title: str, place: Point, line: str) -> kit.Step:
        shift, name = squared_distance(middle, place), kit.maths(r"\lVert \bar x - c \rVert^2")
        lines = [
            sum_line(name, [squares(middle, place)], shift),
            kit.maths(line, ss=least, m=size, shift=shift, about=least + size * shift),
        ]
        how = kit.prose("Put $c = {{ place|point }}$ in the identity.", place=place)
        return kit.step(title, how, kit.equations(lines), gives_answer=True)

    identity = kit.prose(
        r"""For $m$ observations whose squares about their centroid $\bar x$ add to $SS$, and any
        center $c$, ${{ formula }}$. The last term is zero only at the mean, which is why k-means
        centers each cluster there.""",
        formula=kit.maths(IDENTITY),
    )
    yield kit.step("Recall the identity", identity)
    if not known:
        points = data.points
        yield kit.step(
            "Find the squares about the centroid",
            "Find the mean, subtract it from every observation, square, and add.",
            kit.equations(
                [centroid_line(kit.maths(r"\bar x"), points), squares_line(kit.maths("SS"), points)]
            ),
            gives_answer=True,
        )
    elif known != middle:
        line = r"SS = {{ about }} - {{ m }} \times {{ shift }} {{ ss|equals }}"
        yield applied("Go back to the centroid", known, line)
    line = r"\sum \lVert x - c \rVert^2 = {{ ss }} + {{ m }} \times {{ shift }} {{ about|equals }}"
    yield applied("Add the cost of the shift", center, line)


FAMILY = kit.Family(
    name="center-identity",
    summary="Squares about any center, from the squares about the mean",
    given=Recentered,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Squares of m observations about any center": IDENTITY},
)
