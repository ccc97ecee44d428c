r"""Reads maths in a subset of LaTeX, or in Unicode: `\hat\beta_1^2` and `β̂₁²` are the same."""

from __future__ import annotations

import re
import unicodedata
from typing import NoReturn

from srmdrill.document.nodes import (
    FENCES,
    INFIXES,
    OPERATORS,
    Accented,
    Choose,
    Fenced,
    Indexed,
    Matrix,
    Node,
    Numeral,
    Operator,
    Over,
    Power,
    Root,
    Row,
    Variable,
    Word,
    is_operator,
    row,
)
from srmdrill.document.symbols import (
    ACCENTS,
    FUNCTIONS,
    LETTERS,
    SPELLINGS,
    SUBSCRIPTS,
    SUPERSCRIPTS,
)
from srmdrill.errors import InputError
from srmdrill.limits import MARKUP_LENGTH, MARKUP_NESTING

SLOT = r"\{\{(?P<slot>[^{}]*)\}\}"
# A ~ is a space, as in LaTeX, unless it has a space on each side, as in Y ~ N(0, 1).
_TOKEN = re.compile(
    rf"""(?: \s(?!~\s) | ~ | \\[ ,;:!]
            | \\(?:left|right|[bB]igg?[lr]?|displaystyle|limits)(?![A-Za-z]) )*+
      (?: {SLOT}
        | (?P<number> \d{{1,3}}(?:(?:,|\{{,\}})\d{{3}})+(?!\d)(?:\.\d+)? | \d*\.?\d+ )
        | (?P<letters> [A-Za-z]+(?![\u0302-\u0305]) )
        | (?P<raised> [{"".join(SUPERSCRIPTS.values())}]+ )
        | (?P<lowered> [{"".join(SUBSCRIPTS.values())}]+ )
        | (?P<sign> \\[A-Za-z]+ | \\. | [<>]= | \.\.\. | '' | \s~ | . | \Z ) )""",
    re.VERBOSE | re.DOTALL,
)
_TEXT = re.compile(r"\s*\{((?:\{\{[^{}]*\}\}|\\.|[^{}\\])*+)\}")
_SHORT_NAMES = ("ln", "df", "Pr", "se", "sd")
_UPRIGHT = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\mathrm", r"\operatorname")
_STYLES = (r"\mathbf", r"\boldsymbol", r"\mathit", r"\mathbb", r"\mathcal")
_STACKS = {r"\frac": Over, r"\dfrac": Over, r"\tfrac": Over, r"\binom": Choose}
_MATRICES = {"pmatrix": "(", "bmatrix": "[", "vmatrix": "|"}
_CLOSERS = {")": ")", "]": "]", r"\}": "}", "⌋": "⌋", "⌉": "⌉"}
_ENDS = {"", "}", "&", r"\\", r"\end", *_CLOSERS}


class Placeholder(Node, frozen=True):
    """Where a named value goes."""

    text: str  # what stands between the double braces


def refuse(text: str, at: int, cure: str) -> NoReturn:
    """Markup is quoted from where it goes wrong, which is easier to find than a column."""
    start = at if text[at:].strip() else max(at - 24, 0)
    quoted = "".join(c if c.isprintable() else " " for c in text[start : start + 24]).strip()
    raise InputError(f"at “{quoted}{'…' * (len(text) > start + 24)}”: {cure}")


def check_length(text: str) -> None:
    if len(text) > MARKUP_LENGTH:
        refuse(text, 0, f"the text is over {MARKUP_LENGTH:,} characters long. Shorten it.")


def notation(text: str) -> Node:
    check_length(text)
    reader = _Reader(text)
    items = reader.items()
    if reader.token:
        reader.stray()
    return row(items)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.depth, self.end = text, 0, 0
        self.advance()

    def advance(self) -> None:
        found = _TOKEN.match(self.text, self.end)
        assert found and found.lastgroup
        self.kind, self.end = found.lastgroup, found.end()
        self.start = found.start(self.kind) - 2 * (self.kind == "slot")
        token = found[self.kind]
        self.token = SPELLINGS.get(token.lstrip(), token) if self.kind == "sign" else token

    def at(self, *signs: str) -> bool:
        return self.kind == "sign" and self.token in signs

    def fail(self, cure: str, at: int | None = None) -> NoReturn:
        refuse(self.text, self.start if at is None else at, cure)

    def stray(self) -> NoReturn:
        if self.at("&", r"\\", r"\end"):
            self.fail(rf"{self.token} belongs inside \begin{{pmatrix}} … \end{{pmatrix}}.")
        self.fail(f"this {self.token} closes nothing. Remove it, or add its opening bracket.")

    def items(self, bar: str = "") -> list[Node]:
        """Up to the end of the group, or to the bar that closes an absolute value or a norm."""
        items: list[Node] = []
        while not (self.kind == "sign" and self.token in _ENDS):
            if not self.at("|", "‖"):
                items.append(self.scripted(self.atom()))
            elif self.token == bar and items and not is_operator(items[-1], INFIXES):
                break
            else:
                items += self.barred()
        return items

    def barred(self) -> list[Node]:
        bar, start = self.token, self.start
        self.descend()
        self.advance()
        body = self.items(bar)
        self.depth -= 1
        if self.at(bar):
            self.advance()
            return [self.scripted(Fenced(bar, row(body)))]
        if bar == "‖":
            self.fail("this ‖ is never closed. Add another.", start)
        return [Operator("∣"), *body]  # a lone bar reads "given"

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MARKUP_NESTING:
            self.fail(f"the formula is nested over {MARKUP_NESTING} deep. Split it up.")

    def scripted(self, base: Node) -> Node:
        depth = self.depth
        while self.kind in ("raised", "lowered") or self.at("^", "_", "′", "″", *ACCENTS.values()):
            self.descend()
            kind, token, start = self.kind, self.token, self.start
            self.advance()
            if token in ACCENTS.values():
                base = Accented(token, base)
                continue
            if kind != "sign":
                script = notation(unicodedata.normalize("NFKC", token))
            else:
                script = Operator(token) if token in "′″" else self.argument(start, digits=True)
            script = Operator("∗") if script == Operator("×") else script
            base = Fenced("(", base) if isinstance(base, (Row, Over)) else base
            if kind != "lowered" and token != "_":
                base = Power(base, script)
            elif isinstance(base, Power):
                base = Power(Indexed(base.base, script), base.exponent)
            else:
                base = Indexed(base, script)
        self.depth = depth
        return base

    def argument(self, owner: int, digits: bool = False) -> Node:
        """A group or one symbol, as in LaTeX, except that x^10 takes both digits."""
        if self.kind == "letters" or (self.kind == "number" and not digits):
            self.token, self.end = self.token[0], self.start + 1
        node = Row(()) if self.at(*_ENDS) else self.atom()
        if node == Row(()):
            self.fail(r"something is missing here. Write it like x^{2} or \frac{a}{b}.", owner)
        return node

    def atom(self) -> Node:
        kind, token, start = self.kind, self.token, self.start
        if kind == "letters" and not _is_name(token):
            token, self.end = token[0], start + 1
        if kind == "sign" and token in _UPRIGHT:
            return self.words()
        self.advance()
        if kind == "slot":
            return Placeholder(token)
        if kind == "number" and token.isascii():
            return Numeral(token.replace("{,}", ","))
        if kind == "letters":
            return Variable(token) if len(token) == 1 else Word(token)
        if len(token) == 1 and token in OPERATORS:
            return Operator(token)
        self.descend()
        node = self.compound(token, start)
        self.depth -= 1
        return node

    def compound(self, token: str, start: int) -> Node:
        if token == "{":
            body = row(self.items())
            self.close(start, "}")
            return body
        if token in ("(", "[", r"\{", "⌊", "⌈"):
            opening, body = token[-1], row(self.items())
            own = r"\}" if opening == "{" else FENCES[opening]
            is_pair = isinstance(body, Row) and Operator(",") in body.items
            if is_pair and opening in "([" and self.at(")", "]") and not self.at(own):
                return Fenced(opening, body, self.close(start, self.token))
            self.close(start, own)
            return Fenced(opening, body)
        if token in _STACKS:
            return _STACKS[token](self.argument(start), self.argument(start))
        if token in (r"\sqrt", "√"):
            if self.at("["):
                self.fail("write other roots as powers, like x^{1/3}.", start)
            body = self.argument(start, digits=token == "√")
            if token == "√" and isinstance(body, Fenced) and body.opening == "(":
                return Root(body.body)
            return Root(body)
        if token in ACCENTS:
            return Accented(ACCENTS[token], self.argument(start))
        if token in _STYLES:
            return self.argument(start)
        if token == r"\begin":
            return self.matrix(start)
        return self.symbol(token, start)

    def symbol(self, token: str, start: int) -> Node:
        if token in LETTERS:
            return Variable(LETTERS[token])
        if token in (r"\$", r"\#", r"\&", r"\_", ".", "?") or token[1:] in FUNCTIONS:
            return Word(token.removeprefix("\\"))
        letter, *marks = list(unicodedata.normalize("NFD", token))
        is_letter = (letter.isascii() and letter.isalpha()) or letter in LETTERS.values()
        if is_letter and not marks:
            return Variable(letter)
        if is_letter and len(marks) == 1 and marks[0] in ACCENTS.values():
            return Accented(marks[0], Variable(letter))
        if token in ("^", "_") or token[0] in (*SUPERSCRIPTS.values(), *SUBSCRIPTS.values()):
            cure = "a power or a subscript needs something before it, as in x^2."
        elif token.startswith("\\"):
            cure = "this command is not known. docs/markup.md lists those that are."
        else:
            cure = r"this character is not math. Put words in \text{…}."
        refuse(self.text, start, cure)

    def close(self, start: int, closer: str) -> str:
        if not self.at(closer):
            if self.at("&", r"\\"):
                self.stray()
            self.fail(rf"this is never closed. Add {closer}, or write \$ if $ means money.", start)
        self.advance()
        return closer

    def braced_text(self) -> str:
        """What the current command has in braces, unread."""
        found = _TEXT.match(self.text, self.end)
        if not found:
            self.fail(f"write plain words in braces, as in {self.token}{{…}}.")
        self.end = found.end()
        self.advance()
        return found[1]

    def words(self) -> Node:
        pieces = re.split(SLOT, self.braced_text())
        return row(
            Placeholder(piece) if place % 2 else Word(re.sub(r"\\([\W_])", r"\1", piece).strip())
            for place, piece in enumerate(pieces)
            if place % 2 or piece.strip()
        )

    def matrix(self, start: int) -> Node:
        self.token, self.end = r"\begin", start + len(r"\begin")
        name = self.braced_text()
        if name not in _MATRICES:
            self.fail(r"only a matrix can begin here, as in \begin{pmatrix}.", start)
        rows = [[row(self.items())]]
        while self.at("&", r"\\"):
            if self.token != "&":
                rows.append([])
            self.advance()
            rows[-1].append(row(self.items()))
        if not self.at(r"\end") or self.braced_text() != name:
            self.fail(rf"this matrix is never closed. Add \end{{{name}}}.", start)
        cells = tuple(tuple(cells) for cells in rows if cells != [Row(())])
        if len({len(line) for line in cells}) != 1:
            self.fail("each row of a matrix needs the same number of entries.", start)
        return Fenced(_MATRICES[name], Matrix(cells))


def _is_name(letters: str) -> bool:
    """RSS, SE and max are names. Two letters such as xy and nR are a product."""
    return len(letters) > 2 or letters.isupper() or letters in _SHORT_NAMES
