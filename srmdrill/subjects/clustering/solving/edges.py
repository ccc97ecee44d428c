"""A weighted graph, listed one edge a row: from, to, weight."""

import re
from collections.abc import Sequence

from srmdrill import limits
from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable
from srmdrill.numbers.typed import quoted
from srmdrill.subjects.clustering.kernel.graph import Edge
from srmdrill.subjects.clustering.solving.cell_numbers import NumericCells
from srmdrill.subjects.clustering.solving.cells import check_size, is_total, without
from srmdrill.subjects.clustering.solving.layout import find_layout
from srmdrill.subjects.clustering.solving.source import Hints, Source

_ROLES = (
    "from|source|start|origin",
    "to|target|end|destination",
    "weight|distance|length|cost|dissimilarity",
)


def looks_like_edges(table: FileTable) -> bool:
    return any(None not in _named(row.cells) for row in table.rows[:5] if len(row.cells) <= 4)


def read_edges(table: FileTable, hints: Hints) -> Source:
    layout = find_layout(table, hints.header)
    if len(layout.rows) > limits.GRAPH_EDGES:
        raise InputError(
            f"{table.path}: there are {len(layout.rows):,} edges, over the limit of "
            f"{limits.GRAPH_EDGES:,}."
        )
    a, b, w = _columns(table, layout.names)
    totals = [row for row in layout.rows if is_total(row) and not (row.cells[a] and row.cells[b])]
    rows = without(layout.rows, totals)
    vertices: dict[str, str] = {}
    notes = []
    for row in rows:
        for role, name in (("from", row.cells[a]), ("to", row.cells[b])):
            if not name:
                raise InputError(f"{table.place(row)}, column {role}: the vertex is missing.")
            if (first := vertices.setdefault(name.casefold(), name)) != name:
                notes = [f"Letter case is ignored: {quoted(name)} is read as {quoted(first)}."]
    # A first edge whose weight is bad must not pass for a header or a title.
    for row in without(table.rows, layout.rows):
        if (
            len(row.cells) in (2, 3)
            and vertices.keys() & set(map(str.casefold, row.cells[:2]))
            and not hints.header
        ):
            raise InputError(
                f"{table.place(row)}: the edge has no weight. If this is a header, add --header."
            )
    check_size(table, len(vertices), "vertices")
    order = sorted(vertices, key=lambda name: (len(name) if name.isdecimal() else 99, name))
    position = {name: index for index, name in enumerate(order)}

    numbers = NumericCells(table, (row.cells[w] for row in rows), hints.mark)
    numbers.check_alike(numbers.units, "column weight")
    edges: dict[tuple[int, ...], tuple[Edge, FileRow]] = {}
    for row in rows:
        one, other, cell = row.cells[a], row.cells[b], row.cells[w]
        (weight,) = numbers.of(row, [cell], ["weight"])
        pair = tuple(sorted(position[end.casefold()] for end in (one, other)))
        edge, earlier = edges.setdefault(pair, (Edge(pair[0], pair[1], weight), row))
        if weight < 0:
            raise InputError(f"{table.place(row)}: the weight {quoted(cell)} is negative.")
        if edge.a == edge.b and weight:
            raise InputError(f"{table.place(row)}: the edge joins {quoted(one)} to itself.")
        if edge.weight != weight:
            raise InputError(
                f"{table.place(row)}: row {earlier.number} gives the edge from {quoted(one)} to "
                f"{quoted(other)} another weight."
            )
    return Source(
        name=table.path.name,
        labels=tuple(vertices[name] for name in order),
        edges=tuple(edge for edge, _ in edges.values() if edge.a != edge.b),
        unused=tuple(
            name or f"column {i + 1}" for i, name in enumerate(layout.names) if i not in (a, b, w)
        ),
        rows=frozenset(row.number for row in (*layout.heading, *rows)),
        notes=(*notes, *numbers.notes),
    )


def _named(names: Sequence[str]) -> list[int | None]:
    return [
        next((i for i, name in enumerate(names) if re.fullmatch(f"(?i){role}", name)), None)
        for role in _ROLES
    ]


def _columns(table: FileTable, names: Sequence[str]) -> list[int]:
    """Those of from, to and weight: by name, or of three columns in order."""
    named = _named(names)
    if None in named and len(names) != len(_ROLES):
        raise InputError(
            f"{table.path}: there are {len(names)} columns, but an edge has three: from, to and "
            "weight. Head those columns with those names."
        )
    rest = (index for index in range(len(names)) if index not in named)
    return [next(rest) if index is None else index for index in named]
