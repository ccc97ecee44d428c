"""A user's data file, read as the kind of table that they said it is."""

from pathlib import Path

from msgspec.structs import replace

from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.numbers.typed import quoted
from srmdrill.subjects.clustering.solving.cells import read_cells, without_remarks
from srmdrill.subjects.clustering.solving.edges import looks_like_edges, read_edges
from srmdrill.subjects.clustering.solving.matrix import looks_like_matrix, read_matrix
from srmdrill.subjects.clustering.solving.point_table import read_points
from srmdrill.subjects.clustering.solving.source import Hints, Source

_READERS = {"points": read_points, "matrix": read_matrix, "graph": read_edges}


def read_source(path: Path, hints: Hints) -> Source:
    """With no kind given the table holds points, unless it looks like something else."""
    whole = read_cells(path)
    table = without_remarks(whole)
    if not hints.kind and looks_like_edges(table):
        raise InputError(
            f"{path}: this looks like a graph's edges. Use `solve divisive --graph`, or add "
            "--points if each row is an observation."
        )
    if not hints.kind and looks_like_matrix(table, hints):
        raise InputError(
            f"{path}: this looks like a dissimilarity matrix. Add --matrix (k-means cannot use "
            "one), or --points if each row is an observation."
        )
    source = _READERS[hints.kind or "points"](table, hints)
    # Whatever the reader did not use is named here, so that no row can vanish.
    rows = [row for row in whole.rows if row.number not in source.rows]
    names = [f"row {row.number} ({quoted(next(filter(None, row.cells)))})" for row in rows]
    names[10:] = [f"{len(names) - 10:,} more"] * (len(names) > 10)
    notes = [f"Left out: {listed(names)}."] if rows else []
    return replace(source, notes=(*notes, *source.notes))
