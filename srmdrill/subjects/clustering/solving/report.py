"""The parts that every solution has: the account of the data, the partitions and the page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, TypeAlias

from msgspec import Struct

from srmdrill import limits
from srmdrill.document import (
    Block,
    Booklet,
    Callout,
    Document,
    Heading,
    Item,
    Listing,
    aside,
    counted,
    listed,
    p,
    table,
)
from srmdrill.document.values import fixed
from srmdrill.errors import InputError
from srmdrill.files.csv_output import csv_bytes
from srmdrill.numbers.exact import decimal, exact_places, places_needed
from srmdrill.problems.problem import Step, steps_blocks
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.merge_tree import longest_bits
from srmdrill.subjects.clustering.kernel.outcomes import Outcomes
from srmdrill.subjects.clustering.kernel.points import (
    ConstantColumn,
    FlatProfile,
    Grouping,
    mean,
    standardized,
    variances,
)
from srmdrill.subjects.clustering.kernel.space import Metric, Space
from srmdrill.subjects.clustering.kernel.surds import Real, sqrt, surd
from srmdrill.subjects.clustering.solving.source import Source
from srmdrill.subjects.clustering.working.display import data_block

Record: TypeAlias = dict[str, Any]

_MOST_WORKED_COLUMNS = 8
_SIMPLE_DENOMINATOR = 1_000
_MOST_LISTED_LABELS = 2_000
# Python refuses to write or read an integer of over 4,300 digits.
_MOST_BITS = 13_000


class Membership(Struct, frozen=True):
    """Each row's cluster, numbered as on the page, and what a table of them cannot say."""

    source: Source
    assignment: Sequence[int]
    outcomes: Outcomes[Grouping]
    remarks: tuple[str, ...] = ()

    def as_csv(self) -> bytes:
        rows = zip(self.source.labels, (cluster + 1 for cluster in self.assignment), strict=True)
        return csv_bytes([(self.source.label_column or "observation", "cluster"), *rows])

    def notes(self) -> Iterator[str]:
        yield _account(self.source)
        yield from self.remarks
        if others := len(self.outcomes.found) - 1:
            count = "at least " * self.outcomes.capped + counted(others, "other")
            yield f"This partition is not unique: ties allow {count}, which --json lists."
        elif self.outcomes.capped:
            yield "This partition may not be unique: the search through the ties hit its cap."


class Solution(Struct, frozen=True):
    """The forms of a result. Each is built only if it is asked for."""

    document: Callable[[], Document]
    record: Callable[[], Record]
    membership: Membership | None = None  # none for a tree with no cut


def dataset(source: Source, metric: Metric, standardize: bool) -> Dataset:
    if not source.points:
        return Dataset(labels=source.labels, space=Space.of_matrix(source.matrix, source.scale))
    try:
        space = Space.of_points(source.points, metric, standardize)
    except ConstantColumn as error:
        raise InputError(
            f"Column {source.columns[error.index]} is constant, so it cannot be standardized. "
            "Leave it out with --columns."
        ) from error
    except FlatProfile as error:
        raise InputError(
            f"Observation {source.labels[error.index]} is the same in every column, so it has no "
            "correlation distance."
        ) from error
    return Dataset(
        labels=source.labels,
        space=space,
        features=source.columns,
        metric=metric,
        standardized=standardize,
    )


def is_workable(source: Source) -> bool:
    """Whether a person could follow every step: few observations, and short numbers."""
    entries = (Fraction(entry, source.scale) for row in source.matrix for entry in row)
    return (
        len(source.labels) <= limits.GIVEN_POINTS
        and len(source.columns) <= _MOST_WORKED_COLUMNS
        and all(
            exact_places(value) is not None or value.denominator < _SIMPLE_DENOMINATOR
            for value in chain(*source.points, entries)
        )
    )


def figures(value: Real | float) -> str:
    """A result from real data: four places, or more for a small value."""
    return fixed(value, places_needed(value) + 2)


def exact_text(value: Real | None) -> str | None:
    if value is None:
        return None
    number = surd(value)
    return str(number) if longest_bits(number) <= _MOST_BITS else None


def nearest_float(exact: Real | None, estimate: float) -> float:
    """0.14 for 7/50, where the solver's estimate may be 0.13999999999999999."""
    if exact is None or not surd(exact).is_rational:
        return estimate
    return float(surd(exact).rational_part)


def named(source: Source, grouping: Iterable[Iterable[int]]) -> list[list[str]]:
    return [[source.labels[member] for member in cluster] for cluster in grouping]


def source_record(source: Source) -> Record:
    return {
        "labels": source.labels,
        "label_column": source.label_column,
        "columns": source.columns,
        "unused_columns": source.unused,
        "notes": source.notes,
    }


def partitions_record(source: Source, outcomes: Outcomes[Grouping]) -> Record:
    partitions = [named(source, grouping) for grouping in outcomes.found]
    return {"partitions": partitions, "capped": outcomes.capped}


def page(
    source: Source,
    title: str,
    method: str,
    *,
    given: Iterable[Block],
    steps: Iterable[Step],
    result: Iterable[Block],
) -> Document:
    blocks = (
        Heading("Data"),
        p(_account(source)),
        *given,
        Heading("Working"),
        *steps_blocks(steps),
        Heading("Result"),
        *result,
    )
    subtitle = method[0].upper() + method[1:]
    return Document(
        title=title, subtitle=subtitle, identity=source.name, booklets=(Booklet(blocks),)
    )


def _account(source: Source) -> str:
    size = len(source.labels)
    if source.edges:
        text = f"A graph of {size:,} vertices and {counted(len(source.edges), 'edge')}."
    elif source.matrix:
        text = f"The dissimilarities between {size:,} observations."
    else:
        labels = f"come from {source.label_column}" if source.label_column else "count the rows"
        text = f"{size:,} observations. Columns used: {listed(source.columns)}. Labels {labels}."
    unused = [f"Columns not used: {listed(source.unused)}."] if source.unused else []
    return " ".join([text, *unused, *source.notes])


def standard_scores(data: Dataset, columns: int | None = None) -> Dataset:
    """The z-scores of the first columns, or of all: rounded, to show and never to cluster."""
    scores = standardized([point[:columns] for point in data.points])
    rows = [tuple(map(Fraction, map(decimal, row))) for row in scores]
    features = tuple(f"z({feature})" for feature in data.features[:columns])
    return Dataset(labels=data.labels, space=Space.of_points(rows), features=features)


def standardizing_step(data: Dataset, workable: bool) -> Step:
    moments: Iterable[tuple[str, Fraction, Fraction]] = zip(
        data.features, mean(data.points), variances(data.points), strict=True
    )
    rows = [(name, figures(center), figures(sqrt(spread))) for name, center, spread in moments]
    work: list[Block] = [table(["Column", "Mean", "Standard deviation"], rows)]
    if workable:
        work += [
            data_block(standard_scores(data)),
            aside("These z-scores are rounded. The steps below use the unrounded ones."),
        ]
    how = p(
        "Subtract each column's mean, and divide by its sample standard deviation, which has "
        "n − 1 in its denominator."
    )
    return Step("Standardize each column", how, tuple(work))


def partition_blocks(
    data: Dataset, outcomes: Outcomes[Grouping], shown: Sequence[Sequence[int]] = ()
) -> Iterator[Block]:
    """The clusters, numbered as in `shown` if given, then the partitions that ties allow."""
    first, *others = outcomes.found
    clusters = tuple(
        Item(f"{number}.", (p(_members(data, cluster)),))
        for number, cluster in enumerate(shown or first, 1)
    )
    yield Callout("answer", counted(len(first), "cluster"), (Listing(clusters),))
    if others:
        yield p(f"Ties allow {counted(len(others), 'other partition')}, just as right:")
        most = _MOST_LISTED_LABELS // data.size
        yield Listing(tuple(Item("•", (p(data.partition(g).text),)) for g in others[:most]))
        if others[most:]:
            yield p(f"--json lists the other {len(others) - most} too.")
    if outcomes.capped:
        yield p(
            "The search through the ties stopped at its cap, with "
            f"{counted(len(outcomes.found), 'partition')} found. There may be more."
        )


def _members(data: Dataset, cluster: Sequence[int]) -> str:
    if not cluster:
        return "empty"
    size = f" ({counted(len(cluster), 'observation')})" if data.size > limits.GIVEN_POINTS else ""
    return data.partition([cluster]).text + size
