"""A figure's ink. The origin is anywhere, y runs down, and the edges grow to fit what is drawn."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, TypeAlias

from srmdrill.document.plots import Marker, Point, Stroke
from srmdrill.render.lettering import ems, printable

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
# templates/figure.svg says how each pen draws.
Pen: TypeAlias = (
    Stroke
    | Literal["grid", "axis", "fine", "hair", "cut", "track", "bar", "open", "solid", "cross"]
    | Literal["light", "mid", "dark", "column", "stem", "arrow", "head", "box"]
)
Face: TypeAlias = Literal["tick", "label", "note"]

TEXT_SIZES: dict[Face, float] = {"tick": 9, "label": 10.5, "note": 10}
_ACCENTS = {"\u0302": "ˆ", "\u0303": "˜", "\u0304": "¯"}
_ACCENT_EMS = 0.36
_CIRCLE = "m-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0z"
_SPECK = "m-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0z"
_CROSS = "m-4-4l8 8m0-8l-8 8"
_SHAPES = (
    _CIRCLE,
    "m-2.7-2.7h5.4v5.4h-5.4z",
    "m0-3.8l3.6 6.3h-7.2z",
    "m0-3.8l3.5 3.8l-3.5 3.8l-3.5-3.8z",
    "m0 3.8l3.6-6.3h-7.2z",
)


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.left, self.top, self.right, self.bottom = 0.0, 0.0, width, height
        self.paths: dict[Pen, list[str]] = defaultdict(list)
        self.texts: dict[Face, list[tuple[str, str]]] = defaultdict(list)

    @property
    def width(self) -> int:
        return round(self.right - self.left) + 8

    @property
    def height(self) -> int:
        return round(self.bottom - self.top) + 8

    @property
    def view(self) -> str:
        return f"{self.left - 4:.1f} {self.top - 4:.1f} {self.width} {self.height}"

    def line(self, pen: Pen, *points: Point) -> None:
        self.paths[pen].append("M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points]))

    def levels(self, pen: Pen, left: float, right: float, ys: Iterable[float]) -> None:
        """A level line at each height."""
        start, end = f"M{left:.1f} ", f"L{right:.1f} "
        self.paths[pen] += [f"{start}{y}{end}{y}" for y in map("{:.1f}".format, ys)]

    def uprights(self, pen: Pen, xs: Iterable[float], top: float, bottom: float) -> None:
        start, end = f" {top:.1f}L", f" {bottom:.1f}"
        self.paths[pen] += [f"M{x}{start}{x}{end}" for x in map("{:.1f}".format, xs)]

    def outline(self, pen: Pen, *points: Point) -> None:
        self.line(pen, *points)
        self.paths[pen].append("z")

    def rectangle(self, pen: Pen, left: float, top: float, right: float, bottom: float) -> None:
        self.outline(pen, (left, top), (right, top), (right, bottom), (left, bottom))
        self._include(left, top, right, bottom)

    def marker(self, marker: Marker | None, x: float, y: float, crowded: bool = False) -> None:
        """Neighboring markers differ in both shape and fill, and the first ten are all distinct."""
        pen: Pen
        if marker == "cross":
            pen, shape = "cross", _CROSS
        elif marker is None:
            pen, shape = "solid", _SPECK if crowded else _CIRCLE
        else:
            pen, shape = "open" if marker % 2 else "solid", _SHAPES[marker % len(_SHAPES)]
        self.paths[pen].append(f"M{x:.1f} {y:.1f}{shape}")

    def text(
        self, face: Face, text: str, x: float, y: float, side: int = 0, turned: bool = False
    ) -> None:
        """Text centered on (x, y), or ending (side −1) or starting (side 1) there.

        Turned text reads upward.
        """
        size = TEXT_SIZES[face]
        length = ems(text) * size
        text, shifts = (text, "") if text.isascii() else _accented(text, size)
        if turned:
            place = f'transform="translate({x + size * 0.3:.1f} {y:.1f})rotate(-90)"'
            top = y - length * (1 + side) / 2
            self._include(x - size / 2, top, x + size / 2, top + length)
        else:
            place = f'x="{x:.1f}" y="{y + size * 0.32:.1f}"'
            left = x - length * (1 - side) / 2
            self._include(left, y - size / 2, left + length, y + size / 2)
        if side:
            place += ' text-anchor="start"' if side > 0 else ' text-anchor="end"'
        self.texts[face].append((place + shifts, printable(text)))

    def _include(self, left: float, top: float, right: float, bottom: float) -> None:
        if left < self.left:
            self.left = left
        if top < self.top:
            self.top = top
        if right > self.right:
            self.right = right
        if bottom > self.bottom:
            self.bottom = bottom


def _accented(text: str, size: float) -> tuple[str, str]:
    """The text with spacing hats and bars, and the attributes that move them over their letters.

    Typst cannot tag a combining mark in an SVG, and browsers' fonts often misplace one.
    """
    text = unicodedata.normalize("NFC", text)
    if _ACCENTS.keys().isdisjoint(text):
        return text, ""
    across, down = [0.0] * (len(text) + 1), [0.0] * (len(text) + 1)
    for at, (letter, mark) in enumerate(pairwise(text), 1):
        if mark in _ACCENTS:
            width = min(ems(letter), 0.7 if letter.isupper() else 0.5)
            rise = 0.22 if letter.isupper() or letter in "bdfhkltβδθλ" else 0
            across[at : at + 2] = -(width + _ACCENT_EMS) / 2, (width - _ACCENT_EMS) / 2
            down[at : at + 2] = -rise, rise
    dx, dy = (" ".join(f"{each * size:.1f}" for each in way[:-1]) for way in (across, down))
    return text.translate(str.maketrans(_ACCENTS)), f' dx="{dx}" dy="{dy}"'
