"""The values of the options that say where to cut a tree and where to start k-means."""

import re
from fractions import Fraction

from srmdrill.errors import InputError
from srmdrill.numbers.typed import quoted
from srmdrill.subjects.clustering.kernel.points import Point
from srmdrill.subjects.clustering.kernel.surds import Real
from srmdrill.subjects.clustering.solving.cell_numbers import is_number, read_number
from srmdrill.subjects.clustering.solving.source import Source


def read_height(text: str) -> Real:
    """A number, or an expression such as sqrt(10)/2, which can fall exactly on a merge."""
    if is_number(text):
        height: Real = _number("--height", text)
    else:
        from srmdrill.numbers import expression

        try:
            height = expression.read_number(text).value
        except InputError as error:
            raise InputError(f"--height {quoted(text)} is not a number. {error}") from error
    if height < 0:
        raise InputError(f"--height {quoted(text)} is negative.")
    return height


def read_assignment(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;()\[\]]+", text)
    if not words or not all(re.fullmatch("[1-9][0-9]{0,3}", word) for word in words):
        raise InputError(
            f"--assignment {quoted(text)} must give each row a cluster number from 1, as in 1,1,2."
        )
    return tuple(int(word) - 1 for word in words)


def read_centers(text: str, source: Source) -> tuple[Point, ...]:
    """`2,10;5,8` or `(2, 10), (5, 8)`; an observation's label stands for its place."""
    places = dict(zip(source.labels, source.points, strict=True))
    centers = []
    for written in re.split(r";|\) *,? *\(", text):
        if not (center := written.strip("() ")):
            continue
        cells = re.split(r" *, *| +", center)
        if center in places and not is_number(center):
            centers.append(places[center])
        elif len(cells) == len(source.columns):
            centers.append(tuple(_number("--centers", cell) for cell in cells))
        else:
            raise InputError(
                f"--centers: {quoted(center)} must have one coordinate for each of the "
                f"{len(source.columns)} columns used in {source.name}. Put a semicolon between "
                'centers, as in "2,10;5,8".'
            )
    if not 1 <= len(centers) <= len(places):
        raise InputError(
            f"--centers must give from 1 to {len(places)} centers, one for each cluster."
        )
    return tuple(centers)


def _number(option: str, text: str) -> Fraction:
    try:
        return read_number(text, None if "," in text else "point")
    except InputError as error:
        raise InputError(f"{option}: {quoted(text)} {str(error).partition('. ')[0]}.") from error
