"""A term in print: its formula in symbols, then in numbers, then its value."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from srmdrill.document import Block, Inline, Paragraph, Table, equations, padded, table
from srmdrill.document.nodes import (
    Fenced,
    Indexed,
    Node,
    Numeral,
    Operator,
    Over,
    Power,
    Row,
    Word,
    flattened,
    row,
)
from srmdrill.document.prose import maths, prose
from srmdrill.numbers.exact import Real, compare, exact_places, rounded
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.terms import (
    Applied,
    Column,
    Constant,
    Named,
    Operand,
    Symbol,
    Term,
    as_term,
)

_LONGEST_SUM = 8  # of cells that a table has just shown


def symbol(term: Term | Column) -> Node:
    """The name of a term or a column, or its formula if it has none."""
    if isinstance(term, Column):
        return symbol(term.pattern)
    if isinstance(term, Named):
        name = term.symbol
        return symbol(term.formula) if not name else maths(name) if isinstance(name, str) else name
    if not isinstance(term, Applied):
        return term.typeset()
    if term.column is not None:
        return maths(r"\sum {{ a }}", a=symbol(term.column))
    return _applied(term, list(map(symbol, term.inputs)))


def rule(term: Named) -> Node:
    """SE = √(s²/Sxx)."""
    return Row((symbol(term), Operator("="), symbol(term.formula)))


def line(term: Named) -> Node:
    """SE = √(s²/Sxx) = √(220/30) ≈ 2.7080, without any side that repeats the one before."""
    sides = [("", symbol(term))]
    operands = _operands(term.formula)
    if Named in map(type, operands):
        sides.append(("=", symbol(term.formula)))
    is_rough = not all(map(_is_shown_exactly, operands))
    if not _is_long_sum(term.formula):
        sides.append(("≈" if is_rough else "=", _in_numbers(term.formula)))
    sides.append(("≈" if is_rough or not _is_shown_exactly(term) else "=", term.typeset()))
    items: list[Node] = [sides[0][1]]
    for sign, side in sides[1:]:
        if flattened(side) != flattened(items[-1]):
            items += [Operator(sign), side]
    return Row(tuple(items))


def worked(terms: Iterable[Named]) -> Iterator[Block]:
    """A line for each result, in the order written, with columns in as few tables as can be."""
    found = [term for term in terms if not term.is_given and not _is_copy(term)]
    has_table = any(term.column is not None for term in found)
    stages: dict[Term, int] = {}  # tables have the odd ones
    for term in sorted(found, key=lambda term: term.serial):
        earlier = stages.keys() & term.sources() if has_table else ()
        after = max(map(stages.__getitem__, earlier), default=0)
        stages[term] = after + (after % 2 != (term.column is not None))
    for stage in sorted(set(stages.values())):
        results = [term for term in stages if stages[term] == stage and isinstance(term, Named)]
        if stage % 2 == 0:
            yield equations(map(line, results))
            continue
        used = {*results, *(each for cell in results for each in _operands(cell.formula))}
        cells = sorted((each for each in used if isinstance(each, Named)), key=lambda it: it.serial)
        yield down(list(dict.fromkeys(cell.column for cell in cells if cell.column)), used)


def down(columns: Sequence[Column], needed: Container[Term] | None = None) -> Table:
    """A row for each observation. A short column, such as a lag, lacks its first rows."""
    size = max(map(len, columns))
    rows = zip(*([*[None] * (size - len(each)), *each] for each in columns), strict=True)
    kept = (row for row in rows if needed is None or any(item in needed for item in row))
    cells = (_cells(each) for each in zip(*kept, strict=True))
    return table(map(symbol, columns), zip(*cells, strict=True), stub=False)


def across(
    *rows: Column | tuple[Inline, Iterable[Operand | str]],
    hidden: Sequence[Term] = (),
    numbered: Inline = "",
    first: int = 1,
) -> Table:
    """A row for each column, under its symbol or another name. The first row is the header.

    With `numbered`, the header has that name and counts the items from `first`.
    """
    named = [each if isinstance(each, tuple) else (symbol(each), each) for each in rows]
    lines = [[name, *_cells(items, hidden)] for name, items in named]
    if numbered:
        lines.insert(0, [numbered, *numbering(len(lines[0]) - 1, first)])
    return table(lines[0], lines[1:])


def numbering(count: int, first: int = 1) -> list[str]:
    return [str(first + at) for at in range(count)]


def linear(constant: Real, terms: Mapping[str, Fraction]) -> Node:
    """3 − 2x + x², from each symbol's coefficient."""
    formula = as_term(constant)
    for name, coefficient in terms.items():
        product = abs(coefficient) * Named(name, Constant(1))
        formula = formula - product if coefficient < 0 else formula + product
    return symbol(formula)


def shown(name: Symbol, formula: Operand, places: int | None = None) -> Named:
    """A figure that the question derives from its data and prints. What follows starts from it."""
    source = as_term(formula)
    value = source.value if places is None else _rounded(source, places)
    return Named(name or symbol(source), Constant(value))


def _rounded(term: Term, places: int) -> Real:
    """sympy is slow at a root, and is needed here only where a float is close to a half."""
    scaled = term.close * 10.0**places
    is_clear = abs(scaled - round(scaled)) < 0.499 and abs(scaled) < 1e9
    return round(scaled) / Fraction(10) ** places if is_clear else rounded(term.value, places)


def fact(term: Term) -> Node:
    """n = 10."""
    return Row((symbol(term), Operator("="), term.typeset()))


def stating(*givens: Named) -> Paragraph:
    """You are given n = 10, x̄ = 4 and ȳ = 7."""
    return prose("You are given {{ facts }}.", facts=list(map(fact, givens)))


def _cells(items: Iterable[Operand | str | None], hidden: Sequence[Term] = ()) -> list[Inline]:
    return padded(["?" if item in hidden else _cell(item) for item in items])


def _cell(item: Operand | str | None) -> Inline:
    if item is None or isinstance(item, str):
        return item or ""
    node = as_term(item).typeset()
    return node.text if isinstance(node, Numeral) else node


def _is_copy(term: Named) -> bool:
    """A cell that only repeats another under a new name, as a lagged series does."""
    return term.column is not None and isinstance(term.formula, Named)


def _is_long_sum(term: Term) -> bool:
    is_sum = isinstance(term, Applied) and term.column is not None
    is_long = is_sum and len(term.inputs) > _LONGEST_SUM
    return is_long and all(isinstance(each, Named) for each in term.inputs)


def _operands(formula: Term) -> list[Term]:
    """The numbers that stand in a formula when it is written out."""
    if not isinstance(formula, Applied):
        return [formula]
    return [operand for each in formula.inputs for operand in _operands(each)]


def _is_shown_exactly(term: Term) -> bool:
    node = term.typeset()
    if not isinstance(node, Numeral):
        return True
    if (value := term.value).is_Rational:
        return exact_places(value, len(node.text.partition(".")[2])) is not None
    return not compare(value, Fraction(node.text.replace("−", "-")))


def _in_numbers(term: Term) -> Node:
    if not isinstance(term, Applied):
        return term.typeset()
    return _applied(term, list(map(_in_numbers, term.inputs)), in_numbers=True)


def _applied(term: Applied, nodes: list[Node], in_numbers: bool = False) -> Node:
    if term.operation is operations.MULTIPLY:
        return _product(nodes[0], nodes[1], in_numbers)
    return maths(term.operation.markup, all=nodes, a=nodes[0], b=nodes[-1])


def _product(left: Node, right: Node, in_numbers: bool) -> Node:
    """2x and a(b + c), but 2 × 3 and t × SE."""
    first, second = _as_factor(left), _as_factor(right)
    lead = second[0]
    while isinstance(lead, (Power, Indexed)):
        lead = lead.base
    is_unclear = isinstance(lead, (Numeral, Over, Word)) or isinstance(first[-1], Word)
    needs_sign = in_numbers or is_unclear or Operator("Σ") in first
    return row([*first, *[Operator("×")] * needs_sign, *second])


def _as_factor(node: Node) -> list[Node]:
    items = flattened(node)
    is_negative = isinstance(items[0], Numeral) and items[0].text.startswith("−")
    is_sum = Operator("+") in items or Operator("−") in items
    return [Fenced("(", node)] if is_negative or is_sum else items
