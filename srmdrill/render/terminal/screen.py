"""What a terminal can show, and text made fit for it."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from rich.cells import cell_len

from srmdrill.document.nodes import BAR, HAT, TILDE
from srmdrill.document.symbols import LETTERS, SUBSCRIPTS, SUPERSCRIPTS

_STYLES = {"bold": 1, "quiet": 2, "wrong": 31, "right": 32, "partial": 33, "note": 34, "answer": 36}
_STYLE_CODE = re.compile("\x1b\\[\\d+m")
# Controls and direction overrides could move the cursor or reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SPELLINGS = {
    "−": "-", "–": "-", "—": "--", "×": "*", "·": "*", "÷": "/", "≈": "~=", "≤": "<=", "≥": ">=",
    "≠": "!=", "∈": "in", "∪": "U", "→": "->", "←": "<-", "‖": "||", "∩": "and", "∉": "not in",
    "√": "sqrt", "±": "+/-", "∞": "infinity", "‘": "'", "’": "'", "“": '"', "”": '"', "⁄": "/",
    "•": "*", "✓": "+", "✗": "x", "°": " deg", "ß": "ss", "∓": "-/+", "′": "'", "∗": "*", "∣": "|",
    "∼": "~", "∝": "proportional to", "≡": "==", "⇒": "=>", "⇔": "<=>", "⊂": "within",
    "⊆": "within", "∫": "integral", "∂": "d", "⌊": "floor(", "⌋": ")", "⌈": "ceiling(", "⌉": ")",
}  # fmt: skip
_SPELL = str.maketrans(_SPELLINGS)
_NAMES = {letter: command[1:] for command, letter in LETTERS.items()} | {
    "Σ": "sum", "Π": "product", "ℓ": "l", "ε": "epsilon", HAT: "hat", BAR: "bar", TILDE: "tilde",
}  # fmt: skip
_GREEK, _MARK = f"[{''.join(LETTERS.values())}]", f"[{HAT}{BAR}{TILDE}]"
_RAISED, _LOWERED = (f"[{''.join(small.values())}]" for small in (SUPERSCRIPTS, SUBSCRIPTS))
_LETTER = f"(?:[A-Za-z]|{_GREEK})"


def _script(sign: str, found: re.Match[str]) -> str:
    text = unicodedata.normalize("NFKC", found[0])
    is_simple = re.fullmatch(r"−?\d+|[A-Za-z]+|\(\w+\)", text)
    return sign + (text if is_simple else f"({text})")


def _named(found: re.Match[str]) -> str:
    return "".join(_NAMES.get(character, character) for character in found[0])


_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(rf"(?:(?<=[\w)])|(?<={_MARK}))√"), "*√"),
    (
        re.compile(rf"√(\d+(?:\.\d+)?|{_LETTER}+{_MARK}?(?:{_LOWERED}+|_\w+|_\([^()]*\))?)"),
        r"√(\1)",
    ),
    # Once spelled out, the symbols of a product would run together.
    (
        re.compile(rf"({_GREEK}|{_MARK}|{_RAISED}|{_LOWERED})(?={_LETTER})|([A-Za-z])(?={_GREEK})"),
        r"\1\2 ",
    ),
    (re.compile(r"Σ(?=$|[,.)]| [=+−] )"), "Sigma"),
    (re.compile(f"{_LETTER}{_MARK}+|{_GREEK}"), _named),
    (re.compile(f"{_RAISED}+"), partial(_script, "^")),
    (re.compile(f"{_LOWERED}+"), partial(_script, "_")),
    (re.compile("(?<=\\d)(?=[¼-¾])"), " "),
]
# One cell for one cell, so that a finished drawing keeps its shape.
_INK = str.maketrans("─━│┌┐└┘├┤┬┴┼╎·•●▲■◆▼○△□×█░✓✗◐", "-=|+++++++++:.*o^#%v@&$x#.+x~")


class Screen(Struct, frozen=True):
    width: int = 80
    unicode: bool = True
    color: bool = False

    def narrowed(self, by: int) -> "Screen":
        return Screen(max(self.width - by, 12), self.unicode, self.color)

    def spell(self, text: str) -> str:
        """Any text as one printable line, in the characters that this screen has."""
        return printable(text) if self.unicode else _ascii(text)

    def ink(self, drawing: str) -> str:
        """Rules and markers in the characters that this screen has."""
        return drawing if self.unicode else drawing.translate(_INK)

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.color and text else text


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def _ascii(text: str) -> str:
    text = printable(text).replace("\ufffd", "?")
    if text.isascii():
        return text
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFKD", text.translate(_SPELL))
    bare = "".join(c for c in text.translate(_SPELL) if not unicodedata.combining(c))
    return bare.encode("ascii", "backslashreplace").decode()  # names in other scripts stay distinct


def unstyled(text: str) -> str:
    return _STYLE_CODE.sub("", text) if "\x1b" in text else text


def cells(text: str) -> int:
    """The columns that the text takes up."""
    text = unstyled(text)
    return len(text) if text.isascii() else cell_len(text)


def padded(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - cells(text))
    return space + text if right else text + space
