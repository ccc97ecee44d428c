"""A table of dissimilarities: square or triangular, with or without labels and a diagonal."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import TypeAlias

from srmdrill.document import counted
from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable
from srmdrill.numbers.typed import quoted
from srmdrill.subjects.clustering.solving.cell_numbers import NumericCells
from srmdrill.subjects.clustering.solving.cells import check_size, without
from srmdrill.subjects.clustering.solving.grid import GAPS, Grid, grids, is_zero
from srmdrill.subjects.clustering.solving.source import Hints, Source

Matrix: TypeAlias = Sequence[tuple[int, ...]]
Fault: TypeAlias = Callable[[int, int, str], InputError]

_ONE = re.compile(r"1(?:[.,]0*(?:e\+00)?)?|0\.9{9}\d*|9\.9{9}\d*e-01")


def looks_like_matrix(table: FileTable, hints: Hints) -> bool:
    """One that is sound; or that has a matrix's labels, diagonal or shape, but a slip."""
    if len(table.rows) > 2 * max(len(row.cells) for row in table.rows) + 10:
        return False
    for grid in (g for g in grids(table, hints) if len(g.rows) > 1 and not g.misfits):
        ones = all(map(_ONE.fullmatch, grid.edge)) and not all(map(str.isdecimal, grid.entries[0]))
        marked = grid.shape != "hollow" and (ones or all(map(is_zero, grid.edge)))
        if len(grid.rows) > 2 and (marked or grid.shape in ("lower", "upper")):
            return True
        if grid.down and sorted(grid.down) == sorted(grid.across):
            return True
        with suppress(InputError):
            if (len(grid.rows) > 2 or marked) and _read(table, grid, hints):
                return True
    return False


def read_matrix(table: FileTable, hints: Hints) -> Source:
    """The one sound reading that leaves out the fewest rows, or the fault in the nearest."""
    sound, faults = {}, []
    for grid in sorted(grids(table, hints), key=lambda grid: len(grid.misfits)):
        try:
            source = _read(table, grid, hints)
        except InputError as error:
            faults.append(error)
            continue
        # Beside decimals, the same whole numbers across and down are labels.
        merit = len(source.rows), source.scale > 1 and grid.down == grid.across != ()
        sound[source.labels, source.matrix[-1]] = merit, grid.labeled, source
    if not sound:
        raise faults[0] if faults else InputError(f"{table.path}: no matrix fits those options.")
    best, *others = sorted(sound.values(), key=lambda each: each[0], reverse=True)
    if others and others[0][0] == best[0]:
        side, option = ("column", "labels") if others[0][1] != best[1] else ("row", "header")
        raise InputError(
            f"{table.path}: the first {side} could be labels or dissimilarities. "
            f"Say which with --{option} or --no-{option}."
        )
    return best[2]


def _read(table: FileTable, grid: Grid, hints: Hints) -> Source:
    shape, count = grid.shape, len(grid.rows)
    if grid.misfits:
        raise _misfit(table, grid, grid.misfits[0])
    read = [*grid.rows, *filter(None, [grid.header])]
    bare = [row for row in without(table.rows, read) if GAPS.issuperset(row.cells[1:])]
    # A triangle's edge is its diagonal if it is mostly zeros, or is all ones as similarities are.
    ones = count > 2 and all(map(_ONE.fullmatch, grid.edge))
    diagonal = shape in ("square", "hollow") or ones or 2 * sum(map(is_zero, grid.edge)) > count
    size = count + (not diagonal)
    check_size(table, size)
    labels = _labels(table, grid, size, bare)
    for row in bare:
        if row.cells[0] in labels or row.cells[0] in GAPS:
            read.append(row)
        elif row.cells[1:]:
            raise InputError(f"{table.place(row)}: {quoted(row.cells[0])} has no values.")

    numbers = NumericCells(table, chain("0", *grid.entries), hints.mark)
    first = size - count if shape == "lower" else 0
    matrix = [(0,) * size] * size
    for index, (row, entries) in enumerate(zip(grid.rows, grid.entries, strict=True), first):
        if shape == "hollow":
            entries = (*entries[:index], "0", *entries[index:])
        start = size - len(entries) if shape == "upper" else 0
        values = numbers.scaled(row, entries, labels[start:])
        matrix[index] = (0,) * start + values + (0,) * (size - start - len(values))
    numbers.check_alike(numbers.units, "the matrix")

    def fault(i: int, j: int, cause: str) -> InputError:
        place = f"{table.place(grid.rows[i - first])}, column {labels[j]}"
        return InputError(f"{place}: {matrix[i][j] / numbers.scale:.15g} {cause}.")

    # What floats leave of a zero: a millionth of the largest entry, or of 1 if that is less.
    noise = min(max(numbers.units.values()), numbers.scale) // 10**6
    clean, noisy = _symmetric(matrix, shape, noise, labels, fault)
    notes = ["Rounding noise in the symmetry, the diagonal or a sign is ignored."] * noisy
    if not (grid.labeled or grid.header or any(map(is_zero, grid.edge))) and hints.labels is None:
        notes.append(
            "Every number is read as a dissimilarity, so the labels count the observations. "
            "If the first column or row holds labels, add --labels or --header."
        )
    return Source(
        name=table.path.name,
        labels=labels,
        matrix=clean,
        scale=numbers.scale,
        unused=tuple(f"column {index + 1}" for index in grid.unused),
        rows=frozenset(row.number for row in read),
        notes=(*numbers.notes, *notes),
    )


def _misfit(table: FileTable, grid: Grid, index: int) -> InputError:
    row, size, found = grid.rows[index], len(grid.rows), len(grid.entries[index])
    width = max(len(row.cells) - grid.labeled for row in grid.rows)
    gaps = [i for i, cell in enumerate((*row.cells[grid.labeled :], "")[:width]) if cell in GAPS]
    if (grid.shape == "square" or found == size) and gaps and len(grid.across) == width:
        place = f"{table.place(row)}, column {grid.across[gaps[0]]}"
        return InputError(f"{place}: the value is missing.")
    cure = "If these are points, leave out --matrix" if size > width + 1 else "One may be missing"
    cure += "" if grid.labeled else ". If the first column holds labels, add --labels"
    return InputError(
        f"{table.place(row)}: the row has {counted(found, 'value')}, which does not fit a square "
        f"or triangular matrix of {counted(size, 'row')}. {cure}."
    )


def _labels(table: FileTable, grid: Grid, size: int, bare: Sequence[FileRow]) -> tuple[str, ...]:
    down, across = grid.down, grid.across
    # Without a diagonal one observation has no entries: the header or a bare row names it.
    if 0 < len(down) < size and grid.shape == "lower":
        tip = [row.cells[0] for row in bare if row.number + 1 == grid.rows[0].number]
        down = (*[name for name in (*across[:1], *tip) if name not in down][:1], *down)
    elif 0 < len(down) < size:
        tip = [row.cells[0] for row in bare if row.number - 1 == grid.rows[-1].number]
        down = (*down, *[name for name in (*across[-1:], *tip) if name not in down][:1])
    labels = down or across or tuple(map(str, range(1, size + 1)))
    if (named := max(sum(map(bool, labels)), len(across))) != size or not all(labels):
        raise InputError(
            f"{table.place(grid.header or grid.rows[0])}: there are values for {size} observations "
            f"but {counted(named, 'label')}. Give each a label, and a diagonal only zeros."
        )
    label, count = Counter(labels).most_common(1)[0]
    if count > 1:
        raise InputError(f"{table.path}: the label {quoted(label)} is used {count} times.")
    position = {label.casefold(): index for index, label in enumerate(labels)}
    order = [position[name.casefold()] for name in grid.across if name.casefold() in position]
    if grid.header and order != sorted(order) and grid.across != labels:
        raise InputError(
            f"{table.place(grid.header)}: the columns are not in the same order as the rows."
        )
    return labels


def _symmetric(
    rows: Matrix, shape: str, noise: int, labels: Sequence[str], fault: Fault
) -> tuple[tuple[tuple[int, ...], ...], bool]:
    """The matrix from one half, and whether it had noise. The other half agrees, or is zeros."""
    noisy = False
    for i, row in enumerate(rows):
        if abs(row[i]) > noise and abs(row[i]) > max(row) // 10**12:
            raise fault(i, i, "is on the diagonal, where dissimilarities have 0")
        if (least := min(row)) < -noise:
            raise fault(i, row.index(least), "is a negative dissimilarity")
        noisy |= least < 0 or row[i] != 0
    if noisy:
        rows = [tuple(max(x, 0) for x in row) if min(row) < 0 else row for row in rows]
    columns: Matrix = list(zip(*rows, strict=True))
    if shape != "hollow" and not any(any(row[:i]) for i, row in enumerate(rows)):
        rows, columns = columns, rows
    elif shape == "hollow" or any(any(row[i + 1 :]) for i, row in enumerate(rows)):
        for i in (i for i, row in enumerate(rows) if row != columns[i]):
            noisy = True
            for j, (x, y) in enumerate(zip(rows[i][:i], columns[i], strict=False)):
                if x != y and abs(x - y) > max(noise, x // 10**12):
                    mirror = f"the entry for {labels[j]} in column {labels[i]}"
                    raise fault(i, j, f"differs from {mirror}, so the matrix is not symmetric")
    return tuple((*row[:i], 0, *columns[i][i + 1 :]) for i, row in enumerate(rows)), noisy
