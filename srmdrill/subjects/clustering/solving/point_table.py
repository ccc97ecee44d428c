"""A table with one observation a row: its labels, and the columns to cluster on."""

import re
from collections.abc import Sequence

from srmdrill import limits
from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable, cell_fault
from srmdrill.numbers.typed import is_date, quoted
from srmdrill.subjects.clustering.solving import layout
from srmdrill.subjects.clustering.solving.cell_numbers import NumericCells, is_missing, is_number
from srmdrill.subjects.clustering.solving.cells import check_size, is_total, without
from srmdrill.subjects.clustering.solving.source import Hints, Source

_LONGEST_LABEL = 80
_MEAN = re.compile(r"(?i)mean|average|avg\.?")


def read_points(table: FileTable, hints: Hints) -> Source:
    if len(table.rows) > 2 * limits.DATA_ROWS:  # too many to be titles and totals
        check_size(table, len(table.rows))
    found = layout.find_layout(table, hints.header)
    named = [row for row in found.rows if is_total(row) or _MEAN.fullmatch(row.cells[0])]
    named = [] if 2 * len(named) > len(found.rows) else named  # then they are only labels
    columns = list(zip(*(row.cells for row in without(found.rows, named)), strict=True))
    names = [" ".join(name.split()) or f"X{i + 1}" for i, name in enumerate(found.names)]
    numeric = [i for i in range(bool(hints.labels), len(names)) if _is_numeric(columns[i])]
    headed = numeric if found.heading and len(columns) > 1 else []
    identifiers = [i for i in headed if _identifies(table, found.names[i], i, columns[i], hints)]
    if hints.columns is not None:
        used = _chosen(table, hints.columns, names)
    else:
        used = [index for index in numeric if index not in identifiers] or identifiers[-1:]
    if not used:
        raise InputError(f"{table.path}: no column holds numbers.")
    if len(used) > limits.DATA_COLUMNS:
        raise InputError(
            f"{table.path}: there are {len(used):,} numeric columns, over the limit of "
            f"{limits.DATA_COLUMNS}. Choose some with --columns."
        )

    numbers = NumericCells(table, (row.cells[i] for row in found.rows for i in used), hints.mark)
    rows = _without_summaries(found.rows, named, used, numbers)
    check_size(table, len(rows))
    columns = list(zip(*(row.cells for row in rows), strict=True))
    features = tuple(names[index] for index in used)
    for index in used:
        numbers.check_alike(columns[index], f"column {names[index]}")
    wordy = [i for i in range(len(names)) if i in identifiers or i not in numeric]
    label = next((i for i in wordy if i not in used and _are_labels(columns[i])), None)
    titles = [name or f"column {index + 1}" for index, name in enumerate(found.names)]
    kept = [f"Row {r.number} is kept: it does not sum up the others." for r in named if r in rows]
    return Source(
        name=table.path.name,
        labels=tuple(map(str, range(1, len(rows) + 1))) if label is None else columns[label],
        points=tuple(numbers.of(row, [row.cells[i] for i in used], features) for row in rows),
        columns=features,
        label_column=None if label is None else titles[label],
        unused=tuple(title for i, title in enumerate(titles) if i not in (*used, label)),
        rows=frozenset(row.number for row in (*found.heading, *rows)),
        notes=(*kept[:10], *numbers.notes),
    )


def _without_summaries(
    rows: Sequence[FileRow], named: list[FileRow], used: list[int], numbers: NumericCells
) -> list[FileRow]:
    """A row named as a total or mean, or an unlabeled last row, goes only if it really is one."""
    unlabeled = not rows[-1].cells[0] or (0 in used and len(rows) > limits.GIVEN_POINTS)
    kept, start = list(rows), 0
    for row in [*named, *without(rows[-1:], named) * unlabeled]:
        others = without(kept, [row])
        parts = [r for r in others if start < r.number < row.number], without(others, named)
        if any(_sums_up(row, part, used, numbers) for part in parts):
            kept, start = others, row.number
    return kept


def _sums_up(row: FileRow, part: list[FileRow], used: list[int], numbers: NumericCells) -> bool:
    """A row named as a total may be rounded, and may have a rate or a mean beside its sums."""
    proven = False
    for index in (i for i in used if row.cells[i] in numbers.units and len(part) > 1):
        stated = numbers.units[row.cells[index]]
        values = [numbers.units.get(other.cells[index], 0) for other in part]
        if _MEAN.fullmatch(row.cells[0]):
            last_place = numbers.scale // 10 ** len(re.split("[.,]", row.cells[index] + ".")[1])
            agrees = 2 * abs(sum(values) - stated * len(part)) <= last_place * len(part)
        else:
            agrees = 100 * abs(sum(values) - stated) <= is_total(row) * abs(stated)
        if not agrees and not (is_total(row) and min(values) <= stated <= max(values)):
            return False
        proven |= agrees and stated != 0 and (not is_number(row.cells[0]) or stated not in values)
    return proven


def _is_numeric(cells: Sequence[str]) -> bool:
    """Meant as numbers, even if some cells are bad, so that those are reported."""
    distinct = {cell for cell in set(cells) if not is_missing(cell)}
    if all(map(is_number, distinct)):
        return bool(distinct)
    present = [cell for cell in cells if cell in distinct]
    numbers = sum(map(is_number, present))
    if numbers or all(map(cell_fault, present)):
        bad = (cell for cell in present if not is_number(cell))
        nearly = sum(bool(re.match(r"[-<>~≈.]* ?\d", cell) or cell_fault(cell)) for cell in bad)
        return 2 * (numbers + nearly) >= len(present)
    # 5 kg, 12 kg: measurements with their unit attached.
    units = {re.sub(r"^-?[\d.,]+ ?", "#", cell) for cell in present}
    return len(units) == 1 and bool(re.fullmatch(r"#\D+", units.pop())) and not is_date(present[0])


def _identifies(
    table: FileTable, name: str, index: int, cells: Sequence[str], hints: Hints
) -> bool:
    """Whether a column of numbers holds labels. Its heading and its values must both say so."""
    if not index and hints.labels is False:
        return False
    whole = all(re.fullmatch(r"-?\d[\d ]*(?:\.0+)?", cell) for cell in cells if is_number(cell))
    distinct = whole and len(set(cells)) == len(cells)
    if layout.IDENTIFIER.fullmatch(name) or not (index or name):
        doubtful = not whole
    elif index or not distinct or not layout.COUNTER.fullmatch(name):
        return not index and distinct and bool(layout.SUBJECT.fullmatch(name))
    elif (doubtful := not layout.count_up(sorted(sorted(cells), key=len))) and name == "NO":
        return False  # nitric oxide
    if doubtful and hints.columns is None:
        option = "--columns" if index else "--labels or --no-labels"
        raise InputError(
            f"{table.path}: column {name or 1} could hold labels or measurements. "
            f"Say which with {option}."
        )
    return True


def _are_labels(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) and all(0 < len(cell) <= _LONGEST_LABEL for cell in cells)


def _chosen(table: FileTable, chosen: str, names: list[str]) -> list[int]:
    folded = [name.casefold() for name in names]
    used = []
    for wanted in (word.strip() for word in chosen.split(",")):
        if folded.count(wanted.casefold()) == 1:
            used.append(folded.index(wanted.casefold()))
        elif wanted in map(str, range(1, len(names) + 1)):
            used.append(int(wanted) - 1)
        else:
            raise InputError(
                f"{table.path}: --columns names {quoted(wanted)}, which is not one column. "
                f"Give numbers, or names from {listed(map(quoted, names[:20]))}."
            )
    return list(dict.fromkeys(used))
