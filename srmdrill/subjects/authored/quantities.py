"""The names in an author's question, each as a term, for one student's drawn values."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Any

from srmdrill import kit, limits
from srmdrill.document.notation import SLOT
from srmdrill.document.symbols import LETTERS
from srmdrill.errors import InputError
from srmdrill.problems.formulas.bounded import Bounded, Printed, Written
from srmdrill.problems.formulas.reading import RESERVED, FormulaReader, Quantity, names_in
from srmdrill.problems.formulas.terms import redone, swap_table
from srmdrill.subjects.authored.question import NoValue, OwnQuestion, Texts, each_text, located

_NAME = re.compile(r"[A-Za-zα-ωΑ-Ω][A-Za-zα-ωΑ-Ω0-9_]{0,39}")


class Shown:
    """A term as a value in markup, which can also give its line of working."""

    def __init__(self, term: kit.Named) -> None:
        self._term = term

    @property
    def value(self) -> kit.Real:
        return self._term.value

    def typeset(self) -> kit.Node:
        return self._term.typeset()

    @cached_property
    def line(self) -> kit.Node:
        return kit.line(self._term)


class Quantities:
    """Nothing is worked out until it is asked for, so a condition can guard a division."""

    def __init__(self, given: OwnQuestion, kind: type[Bounded] = Bounded) -> None:
        self._given = given
        self.named: dict[str, Quantity] = {}
        self.reader = FormulaReader([*given.draw, *given.let], self._find, kind)
        self._swaps: dict[object, dict[kit.Term, kit.Term]] = {}
        self._redone = 0
        for name, source in given.draw.items():
            drawn = given.drawn.get(name)
            if drawn is None or not source.suits(drawn):
                raise InputError(f"`draw.{name}` does not describe the value that was drawn.")
            if not source.is_words:
                self._name(name, _each(drawn, lambda text: Written(Fraction(text))))
        printed = _printed_names(given)
        for name in _in_order(given.let):
            with located(f"`let.{name}`"):
                found = self.read(given.let[name])
                self._name(name, _each(found, Printed) if name in printed else found)
        self.conditions = {}
        for text in given.require:
            with located("`require`"):
                self.conditions[text] = self.reader.condition(text)

    def read(self, formulas: Texts) -> Quantity | list[kit.Term]:
        if isinstance(formulas, str):
            return self.reader.formula(formulas)
        if not 2 <= len(formulas) <= limits.DRAWN_LIST:
            raise InputError(f"a list must have 2 to {limits.DRAWN_LIST} values.")
        return list(map(self.single, formulas))

    def single(self, formula: str) -> kit.Term:
        found = self.reader.formula(formula)
        if isinstance(found, kit.Column):
            raise InputError("it gives a list where one number is needed. Use sum(x) or x[1].")
        return found

    @property
    def terms(self) -> list[kit.Term]:
        return [term for each in self.named.values() for term in items_of(each)]

    def slipped(self, terms: Sequence[kit.Term], formulas: Mapping[str, Texts]) -> list[kit.Term]:
        """With other formulas for some names. The parts share what one slip works out again."""
        if (slip := tuple(formulas.items())) not in self._swaps:
            self._swaps[slip] = swap_table(self._replacements(formulas))
        done = self._swaps[slip]
        known = len(done)
        found = [redone(term, done) for term in terms]
        added = islice(done.items(), known, None)
        self._redone += sum(new is not old and isinstance(new, Bounded) for old, new in added)
        if self._redone > limits.MISTAKE_STEPS:
            raise InputError(
                f"the mistakes work over {limits.MISTAKE_STEPS:,} operations out again. "
                "Use shorter lists, or fewer mistakes."
            )
        return found

    def _replacements(self, formulas: Mapping[str, Texts]) -> dict[Any, Any]:
        swaps = {}
        for name, text in formulas.items():
            old = self.named.get(name)
            kit.require(old is not None, "let", f"has {name[:40]!r}, which names no number")
            swaps[old] = new = self.read(text)
            size = len(old) if isinstance(old, kit.Column) else None
            is_alike = isinstance(new, kit.Term) or len(new) == size
            kit.require(is_alike, f"let.{name}", "must have as many values as what it replaces")
        return swaps

    def unmet(self) -> str | None:
        """A condition that fails. One with no value is a fault only if all the others hold."""
        fault = None
        for text, condition in self.conditions.items():
            try:
                with located("`require`"):
                    if not condition.holds():
                        return text
            except NoValue as error:
                fault = error
        if fault:
            raise fault
        return None

    def values(self) -> dict[str, Any]:
        """For markup. Every name must have one."""
        values: dict[str, Any] = dict(self._given.drawn)
        for name, quantity in self.named.items():
            with located(f"`let.{name}`"):
                _ = quantity.close
            values[name] = _each(quantity, Shown)
        return values

    def _find(self, name: str) -> Quantity:
        if name not in self.named:
            raise InputError(f"{name} is drawn from words. Write numbers bare, as in 0.05.")
        return self.named[name]

    def _name(self, name: str, found: Quantity | list[kit.Term]) -> None:
        symbol = self._given.symbols.get(name)
        if isinstance(found, kit.Term):
            self.named[name] = kit.let(symbol or _symbol(name), found)
        else:
            self.named[name] = kit.column(symbol or _symbol(name, "i"), found)


def check_names(given: OwnQuestion) -> None:
    for field, names in (("draw", given.draw), ("let", given.let)):
        for name in names:
            kit.require(
                _NAME.fullmatch(name),
                field,
                f"has the name {name[:40]!r}. Use up to 40 letters, digits and _, from a letter",
            )
            kit.require(name not in RESERVED, f"{field}.{name}", "is a word of formulas. Rename it")
    for name in given.let:
        kit.require(name not in given.draw, f"let.{name}", "is in `draw` too. Rename one")
    for name, symbol in given.symbols.items():
        is_known = name in given.draw or name in given.let
        kit.require(is_known, "symbols", f"has {name[:40]!r}, which is not in `draw` or `let`")
        with located(f"`symbols.{name}`"):
            if not 0 < len(symbol.strip()) <= limits.FORMULA_LENGTH // 5:
                raise InputError(r"write a short symbol, such as '\bar{x}'.")
            kit.maths(symbol)


def items_of(quantity: Quantity) -> Sequence[kit.Term]:
    return quantity.items if isinstance(quantity, kit.Column) else [quantity]


def _each(found: Any, function: Any) -> Any:
    return function(found) if isinstance(found, str | kit.Term) else list(map(function, found))


def _in_order(formulas: Mapping[str, Texts]) -> list[str]:
    """As written, but with each name after those that it uses."""
    uses = {}
    for name, texts in formulas.items():
        with located(f"`let.{name}`"):
            listed = each_text(texts)[: limits.DRAWN_LIST]
            uses[name] = [used for text in listed for used in names_in(text) if used in formulas]
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = " uses ".join(reversed(error.args[1]))
        raise InputError(f"`let` goes in a circle: {circle}. Draw one, or rename it.") from error
    order: dict[str, None] = {}

    def add(name: str) -> None:
        if name not in order:
            for used in uses[name]:
                add(used)
            order[name] = None

    for name in uses:
        add(name)
    return list(order)


def slot_names(markup: str) -> set[str]:
    return {slot.partition("|")[0].strip() for slot in re.findall(SLOT, markup)}


def _printed_names(given: OwnQuestion) -> set[str]:
    """Those whose values the question states, unless a part asks for them."""
    stated = " ".join([given.question, *(task.question for task in given.part)])
    answers = (text for task in given.tasks.values() for text in each_text(task.answer))
    return slot_names(stated) - set(map(str.strip, answers))


def _symbol(name: str, index: str = "") -> str:
    """mu is μ and s_x is sₓ. A longer name is upright, so that ab does not look like a × b."""

    def letters(word: str) -> str:
        if f"\\{word}" in LETTERS:
            return f"\\{word}"
        is_plain = word.isdigit() or word in LETTERS.values() or (len(word) == 1 and word.isascii())
        return word if is_plain else rf"\text{{{word}}}"

    base, _, script = name.partition("_")
    if not script.isalnum() or index or (letters(base).startswith(r"\text") and len(script) > 1):
        return letters(name) + (f"_{index}" if index else "")
    return f"{letters(base)}_{{{letters(script)}}}"
