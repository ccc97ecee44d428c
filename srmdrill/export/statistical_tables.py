"""The exam's normal, t and chi-square tables, for the sheets whose problems look something up."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from srmdrill.document import Beside, Block, Heading, Table, Together, listed, table
from srmdrill.document.prose import prose
from srmdrill.numbers import distributions
from srmdrill.numbers.distributions import CHI_SQUARE_ROWS, T_ROWS, TABLE_TAILS
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.terms import Applied, sources_of
from srmdrill.problems.problem import Problem

NAMES = ("normal", "t", "chi-square")
_TABLE_OF = {
    operations.NORMAL_CDF: "normal",
    operations.Z_TABLE: "normal",
    operations.T_TABLE: "t",
    operations.CHI_SQUARE_TABLE: "chi-square",
}


def needed_by(problems: Iterable[Problem]) -> list[str]:
    used = {
        _TABLE_OF.get(source.operation)
        for problem in problems
        for source in sources_of(term for part in problem.parts for term in part.terms)
        if isinstance(source, Applied)
    }
    return [name for name in NAMES if name in used]


def table_blocks(names: Sequence[str] = NAMES, compact: bool = False) -> Iterator[Block]:
    """Compact ones come in pieces that each fit a column of the page."""
    if "normal" in names:
        yield from _normal(compact)
    others = [name for name in names if name != "normal"]
    for group in filter(None, [[name] for name in others] if compact else [others]):
        heading = Heading(f"The {listed(group)} distribution{'s' * (len(group) > 1)}")
        note = prose("Each entry has the probability at the top of its column above it.")
        yield Together((heading, note, Beside(tuple(map(_percentiles, group)))))


def _percentiles(name: str) -> Table:
    if name == "t":
        rows = _quantiles(T_ROWS, distributions.t_quantile, distributions.T_PLACES)
        rows.append(["∞", *(f"{distributions.z_quantile(tail):.4f}" for tail in TABLE_TAILS)])
    else:
        places = distributions.CHI_SQUARE_PLACES
        rows = _quantiles(CHI_SQUARE_ROWS, distributions.chi_square_quantile, places)
    return table(["df", *(f"{tail:.3f}" for tail in TABLE_TAILS)], rows, caption=name)


def _quantiles(
    dfs: Iterable[int], quantile: Callable[[float, float], float], places: int
) -> list[list[str]]:
    return [[str(df), *(f"{quantile(df, tail):.{places}f}" for tail in TABLE_TAILS)] for df in dfs]


def _normal(in_halves: bool) -> list[Together]:
    opening = (
        Heading("The standard normal distribution"),
        prose(r"Each entry is $\Phi(z)$, the probability below $z$. $\Phi(-z) = 1 - \Phi(z)$."),
    )
    tails = (0.2, 0.15, *TABLE_TAILS)
    values = (f"{distributions.z_quantile(tail):.{distributions.Z_PLACES}f}" for tail in tails)
    inverse = table(["Probability below", *(f"{1 - tail:.3f}" for tail in tails)], [["z", *values]])
    if in_halves:
        return [Together((*opening, _areas(range(5)))), Together((_areas(range(5, 10)), inverse))]
    return [Together((*opening, _areas(range(10)), inverse))]


def _areas(columns: range) -> Table:
    def cell(hundredths: int) -> str:
        return f"{distributions.normal_cdf(hundredths / 100):.{distributions.NORMAL_PLACES}f}"

    # Without its leading zero, a row fits a terminal.
    rows = ([f"{r / 10:.1f}", *(cell(10 * r + c)[1:] for c in columns)] for r in range(35))
    return table(["z", *(f".{column:02}" for column in columns)], rows)
