"""A QTI 1.2 package for Canvas: one quiz, with a question group for each part of each pool.

A Canvas question takes one number or one option, so each part is an item of its own. Items stand
inside their groups, since New Quizzes does not follow an <itemref> to a bank.
"""

from decimal import Decimal
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from msgspec import Struct

from srmdrill import limits
from srmdrill.answers import Choice
from srmdrill.document import Heading, p
from srmdrill.errors import InputError
from srmdrill.export import pages
from srmdrill.export.lms.places import Place, Quiz
from srmdrill.export.lms.questions import (
    Band,
    alone,
    bands,
    options,
    shares,
    solution,
    suffixes,
    typable,
)
from srmdrill.problems.problem import Problem
from srmdrill.render.fragments import Images, fragment, running
from srmdrill.render.lettering import printable
from srmdrill.render.templating import environment

_FILES = "images"
TYPED_PLACES = 4  # Canvas rounds what a student types


class _Item(Struct, frozen=True, kw_only=True):
    ident: str
    title: str
    text: str
    options: list[tuple[str, bool, str]]  # the words, whether it is right, and its feedback
    bands: list[tuple[str, str, str]]  # the least, the key and the most
    mistakes: str
    solution: str


class _Group(Struct, frozen=True):
    """One part of one place, in each of its variants."""

    ident: str
    title: str
    points: str
    items: list[_Item]


def write(quiz: Quiz) -> bytes:
    title = printable(quiz.title)
    # Canvas overwrites whatever it has imported under the same identifier.
    ident = f"srm{sha256(f'{title} {quiz.summary}'.encode()).hexdigest()[:16]}"
    images = Images(_FILES)
    groups = (group for place in quiz.places for group in _groups(ident, place, images))
    told = fragment(pages.instruction_blocks(quiz.instructions), images)
    _check_length("Instructions", told)
    file = BytesIO()
    with ZipFile(file, "w") as archive:

        def render(name: str, template: str, **context: object) -> None:
            with archive.open(_entry(name), "w") as entry:
                environment().get_template(template).stream(context).dump(entry, encoding="utf-8")

        render(
            f"{ident}.xml",
            "canvas-quiz.xml",
            ident=ident,
            title=title,
            groups=groups,
            instructions=told,
            tables=((name, fragment(blocks, images)) for name, blocks in quiz.tables()),
        )
        render("imsmanifest.xml", "canvas-manifest.xml", ident=ident, images=images.files)
        for name, data in images.files.items():
            archive.writestr(_entry(f"{_FILES}/{name}"), data)
    return file.getvalue()


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)  # undated, so the bytes repeat
    entry.compress_type = ZIP_DEFLATED
    return entry


def _groups(quiz: str, place: Place, images: Images) -> list[_Group]:
    markers = suffixes(place.first)
    groups = [
        _Group(f"{quiz}_{place.number}_{part}", printable(place.name) + marker, share, [])
        for part, (marker, share) in enumerate(zip(markers, shares(place.first), strict=True), 1)
    ]
    for variant, (name, problem) in enumerate(place.questions(), 1):
        worked = fragment(solution(problem), images)
        for index, group in enumerate(groups):
            ident, title = f"{group.ident}_{variant}", printable(name) + markers[index]
            group.items.append(_item(ident, title, problem, index, worked, images))
    return groups


def _item(
    ident: str, title: str, problem: Problem, index: int, worked: str, images: Images
) -> _Item:
    part = typable(problem.parts[index], TYPED_PLACES)
    text = fragment(alone(problem, index, part), images)
    _check_length(title, text)
    choices, keys, mistakes = [], [], ""
    if isinstance(part.answer, Choice):
        for option in options(part):
            # Classic Quizzes takes what is only in <p>, <div> or <span> for plain text, and then
            # shows its entities.
            feedback = f"<em>{running(option.feedback)}</em>" if option.feedback else ""
            choices.append((running(option.content), option.is_right, feedback))
    else:
        # Canvas gives full marks for every number that is listed, so mistakes are only told.
        listed = bands(part)
        keys = [_edges(band) for band in listed if band.is_right]
        if told := [p(*band.feedback) for band in listed if not band.is_right]:
            mistakes = fragment([Heading("Common mistakes"), *told], images)
    return _Item(
        ident=ident,
        title=title,
        text=text,
        options=choices,
        bands=keys,
        mistakes=mistakes,
        solution=worked,
    )


def _check_length(title: str, text: str) -> None:
    if len(text) > limits.CANVAS_TEXT:
        raise InputError(
            f"{title!r} takes {len(text):,} characters of HTML, and Canvas drops a question "
            f"of over {limits.CANVAS_TEXT:,}."
        )


def _edges(band: Band) -> tuple[str, str, str]:
    center, margin = Decimal(band.center), Decimal(band.margin)
    return f"{center - margin:f}", band.center, f"{center + margin:f}"
