"""A bank's TOML, with a cure for what people who do not know TOML do to it."""

import re
from decimal import Decimal
from typing import Any

import tomli

from srmdrill.errors import InputError
from srmdrill.numbers.typed import quoted

_BACKSLASH = (
    "A backslash starts an escape in double quotes. Put the text in single quotes: '…' or '''…'''."
)
_BY_MESSAGE = {
    "Unescaped|hex value|Escaped": _BACKSLASH,
    "Expected \"'''|Unterminated": "The quotes around a text are never closed.",
    "Cannot (overwrite|declare)": "A name comes twice. Start each entry with [[problem]].",
}
_BY_LINE = {
    r"""^[^'"]*[‘’“”]""": "Its quotes are curly. Type straight ones, and turn smart quotes off.",
    r"""^[^'"#]*\xa0""": "It has a no-break space, as copied text may. Type its spaces again.",
    r"""=\s*('[^']*'|"[^"]*")\w""": "A quote or an apostrophe ends its text early. Use '''…'''.",
    r"""^[^'"]*=\s*(['"])(?!.*\1)""": "Close its quotes. Several lines go in '''…'''.",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true or false in lower case.",
    r"""^[^'"]*=\s*(?!true|false|-?\d[\d.]*\s*([#}]|,\s|$))[\w.(-]""": "Put its value in quotes.",
}
_LINE_READ = 1_000  # characters
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
# Commands that start like a tab or a new line. The short ones count only before a closing dollar.
_SWALLOWED = re.compile(
    r"""\t(?:heta|imes|ext|ilde|frac|au\b) | \n(?:abla|otin\b|eq\b)
    | (?:\t(?:o|an)|\n[eu])(?![a-z]) (?=[^$]{0,200}(?<!\s)\$)""",
    re.VERBOSE,
)


def parsed(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        raise InputError(f"{error}. {_cure(error)}".strip()) from error
    except (ValueError, ArithmeticError) as error:
        raise InputError("a number in it has too many digits.") from error


def _cure(error: tomli.TOMLDecodeError) -> str:
    if cure := _fitting(_BY_MESSAGE, error.msg):
        return cure
    line = error.doc.split("\n")[error.lineno - 1][:_LINE_READ]
    return f"The line is {quoted(line)}. {_fitting(_BY_LINE, line)}" if line.strip() else ""


def _fitting(cures: dict[str, str], text: str) -> str:
    return next((cure for pattern, cure in cures.items() if re.search(pattern, text)), "")


def check_escapes(value: object, field: str, text: str) -> None:
    """TOML reads the start of "\\bar" as a backspace, and of "\\theta" as a tab."""
    if isinstance(value, dict):
        for name, item in value.items():
            check_escapes(item, name, text)
    elif isinstance(value, list):
        for item in value:
            check_escapes(item, field, text)
    elif isinstance(value, str):
        commands = {ascii(found)[1:-1] for found in _SWALLOWED.findall(value)}
        if _CONTROL.search(value.replace("\r\n", "")) or any(each in text for each in commands):
            raise InputError(f"`{field}` holds a control character. {_BACKSLASH}")
