"""From a data file and the options as typed, to a solution."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.space import Metric
from srmdrill.subjects.clustering.solving import option_values
from srmdrill.subjects.clustering.solving.data_file import read_source
from srmdrill.subjects.clustering.solving.report import Solution
from srmdrill.subjects.clustering.solving.source import Hints, Kind


def kind(points: bool, matrix: bool = False, graph: bool = False) -> Kind | None:
    if points + matrix + graph > 1:
        raise InputError("Give only one of --points, --matrix and --graph.")
    return "points" if points else "matrix" if matrix else "graph" if graph else None


def tree(
    path: Path,
    hints: Hints,
    linkage: Linkage | None,
    metric: Metric,
    standardize: bool,
    *,
    k: int | None,
    height: str | None,
) -> Solution:
    """With no linkage, the tree is built from the top down."""
    from srmdrill.subjects.clustering.solving import tree_solution  # which k-means does without

    if hints.kind in ("matrix", "graph") and (
        metric != "euclidean" or standardize or hints.columns
    ):
        raise InputError(
            "--metric, --standardize and --columns apply to points. A matrix or a graph already "
            "holds its dissimilarities."
        )
    if k is not None and height is not None:
        raise InputError("Give --k or --height, not both.")
    cut = tree_solution.WantedCut(k, None if height is None else option_values.read_height(height))
    source = read_source(path, hints)
    with _naming(path):
        if linkage:
            return tree_solution.solve_hierarchical(source, linkage, metric, standardize, cut)
        if hints.kind == "graph":
            return tree_solution.solve_graph(source, cut)
        return tree_solution.solve_divisive(source, metric, standardize, cut)


def kmeans(
    path: Path,
    hints: Hints,
    standardize: bool,
    *,
    k: int | None,
    assignment: str | None,
    centers: str | None,
    iterations: int | None,
) -> Solution:
    from srmdrill.subjects.clustering.solving.kmeans_solution import Start, solve_best, solve_from

    starts = (assignment is not None) + (centers is not None)
    if starts > 1 or (not starts and k is None):
        raise InputError("Give one of --k, --assignment and --centers.")
    if not starts and iterations is not None:
        raise InputError("--iterations needs a start: --assignment or --centers.")
    source = read_source(path, hints)
    if k is not None and not starts:
        with _naming(path):
            return solve_best(source, k, standardize)
    start = Start(
        None if assignment is None else option_values.read_assignment(assignment),
        None if centers is None else option_values.read_centers(centers, source),
        iterations,
    )
    if k not in (None, start.k):
        raise InputError(f"--k is {k}, but the start has {start.k}. Leave out --k.")
    with _naming(path):
        return solve_from(source, start, standardize)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
