"""srmdrill solve hierarchical, kmeans and divisive"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from srmdrill.cli.shared_options import ForceOption, JsonOption, PaperOption
from srmdrill.errors import InputError

if TYPE_CHECKING:
    from srmdrill.export.saving import Target
    from srmdrill.subjects.clustering.solving.report import Solution

app = typer.Typer(
    help="Cluster a textbook's data or your own, up to 1,000 rows.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Data = Annotated[
    Path, typer.Argument(metavar="DATA", help="CSV, TSV, text or xlsx, or - for standard input.")
]
Metric = Annotated[
    Literal["euclidean", "manhattan", "correlation"],
    typer.Option(case_sensitive=False, help="The distance between two points."),
]
Matrix = Annotated[bool, typer.Option("--matrix", help="DATA is a dissimilarity matrix.")]
Points = Annotated[
    bool, typer.Option("--points", help="DATA holds points, though it looks like a matrix.")
]
Standardize = Annotated[
    bool, typer.Option("--standardize", help="Scale each column by its sample standard deviation.")
]
Count = Annotated[
    int | None, typer.Option("--k", "-k", metavar="K", help="The number of clusters.")
]
Height = Annotated[
    str | None, typer.Option(metavar="H", help="Cut here, keeping merges at or below this height.")
]
Columns = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="The columns to use, by name or number; or all numeric ones."),
]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether a row names the columns.")
]
Labels = Annotated[
    bool | None, typer.Option("--labels/--no-labels", help="Whether the first column holds labels.")
]
Decimal = Annotated[
    Literal["point", "comma"] | None,
    typer.Option(
        case_sensitive=False, help="The decimal mark, where 1,250 could be read two ways."
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o",
        "--output",
        help="A .pdf, .html, .txt or .json file, or a .csv of each row's cluster; or the terminal.",
    ),
]


@app.command()
def hierarchical(
    data: Data,
    linkage: Annotated[
        Literal["single", "complete", "average", "centroid", "ward"],
        typer.Option(case_sensitive=False, help="The distance between two clusters."),
    ],
    metric: Metric = "euclidean",
    matrix: Matrix = False,
    standardize: Standardize = False,
    k: Count = None,
    height: Height = None,
    points: Points = False,
    columns: Columns = None,
    header: Header = None,
    labels: Labels = None,
    decimal: Decimal = None,
    path: Output = None,
    as_json: JsonOption = False,
    paper: PaperOption = "letter",
    force: ForceOption = False,
) -> None:
    """Merge from the bottom up, and cut the dendrogram."""
    from srmdrill.subjects.clustering.solving import workflow
    from srmdrill.subjects.clustering.solving.source import Hints

    target = _target(path, data, paper, force, has_clusters=(k, height) != (None, None))
    hints = Hints(workflow.kind(points, matrix), header, labels, columns, decimal)
    solution = workflow.tree(data, hints, linkage, metric, standardize, k=k, height=height)
    _deliver(target, solution, as_json)


@app.command()
def divisive(
    data: Data,
    metric: Metric = "euclidean",
    matrix: Matrix = False,
    graph: Annotated[
        bool, typer.Option("--graph", help="DATA lists a graph's edges: from, to, weight.")
    ] = False,
    standardize: Standardize = False,
    k: Count = None,
    height: Height = None,
    points: Points = False,
    columns: Columns = None,
    header: Header = None,
    labels: Labels = None,
    decimal: Decimal = None,
    path: Output = None,
    as_json: JsonOption = False,
    paper: PaperOption = "letter",
    force: ForceOption = False,
) -> None:
    """Split from the top down, by DIANA or a spanning tree."""
    from srmdrill.subjects.clustering.solving import workflow
    from srmdrill.subjects.clustering.solving.source import Hints

    target = _target(path, data, paper, force, has_clusters=(k, height) != (None, None))
    hints = Hints(workflow.kind(points, matrix, graph), header, labels, columns, decimal)
    solution = workflow.tree(data, hints, None, metric, standardize, k=k, height=height)
    _deliver(target, solution, as_json)


@app.command()
def kmeans(
    data: Data,
    k: Count = None,
    assignment: Annotated[
        str | None, typer.Option(metavar="1,1,2", help="Start with each row in this cluster.")
    ] = None,
    centers: Annotated[
        str | None,
        typer.Option(metavar='"2,10;5,8"', help="Start from these centers, in DATA's own units."),
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N; 0 scores the start.")
    ] = None,
    standardize: Standardize = False,
    points: Points = False,
    columns: Columns = None,
    header: Header = None,
    labels: Labels = None,
    decimal: Decimal = None,
    path: Output = None,
    as_json: JsonOption = False,
    paper: PaperOption = "letter",
    force: ForceOption = False,
) -> None:
    """Find the best K clusters, or run k-means from a start."""
    from srmdrill.subjects.clustering.solving import workflow
    from srmdrill.subjects.clustering.solving.source import Hints

    target = _target(path, data, paper, force)
    hints = Hints(workflow.kind(points), header, labels, columns, decimal)
    solution = workflow.kmeans(
        data, hints, standardize, k=k, assignment=assignment, centers=centers, iterations=iterations
    )
    _deliver(target, solution, as_json)


def _target(
    path: Path | None, data: Path, paper: PaperOption, force: bool, has_clusters: bool = True
) -> "Target":
    from srmdrill.export.saving import PAGE_ENDINGS, Target
    from srmdrill.files.ledger import Purpose

    if _is_csv(path) and not has_clusters:
        raise InputError(
            f"{path}: a CSV file holds each row's cluster, so say where to cut the tree, with "
            "--k or --height."
        )
    purpose, endings = Purpose("a solution", data.name), (*PAGE_ENDINGS, ".csv")
    return Target(path, purpose, [data], paper=paper, force=force, endings=endings)


def _deliver(target: "Target", solution: "Solution", as_json: bool) -> None:
    from srmdrill.cli import output

    if target.path and _is_csv(target.path):
        assert solution.membership
        target.outputs.files[target.path] = solution.membership.as_csv()
        target.outputs.notes += solution.membership.notes()
        output.write(target.outputs)
        if as_json:
            output.show_json(solution.record())
    else:
        output.deliver(target, solution.document, solution.record, as_json)


def _is_csv(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".csv"
