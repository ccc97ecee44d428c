"""Policies that did or did not claim, and the vote of those nearest to a case."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from srmdrill import kit

SAID = {True: "Yes", False: "No"}


class Policy(kit.Struct, frozen=True, forbid_unknown_fields=True):
    x: kit.Data
    claims: bool = False


def gaps(policies: Sequence[Policy], case: Policy, power: int = 2) -> list[Fraction | int]:
    """Squared Euclidean distances, or Manhattan ones with a power of 1."""
    # Whole numbers, which all drawn ones are, are many times quicker than fractions.
    spots: list[list[Any]] = [
        [v if v.denominator > 1 else v.numerator for v in p.x] for p in (*policies, case)
    ]
    *rows, new = spots
    return [sum(abs(a - b) ** power for a, b in zip(row, new, strict=True)) for row in rows]


def nearest(policies: Sequence[Policy], case: Policy, power: int = 2) -> list[int]:
    return sorted(range(len(policies)), key=gaps(policies, case, power).__getitem__)


def is_tied(policies: Sequence[Policy], case: Policy, sizes: Sequence[int]) -> bool:
    ordered = sorted(gaps(policies, case))
    return any(ordered[k - 1] == ordered[k] for k in sizes)


def votes(policies: Sequence[Policy], voters: Sequence[int]) -> int:
    return sum(policies[at].claims for at in voters)


def elects(policies: Sequence[Policy], voters: Sequence[int]) -> bool:
    return 2 * votes(policies, voters) > len(voters)


def listing(title: str, policies: Sequence[Policy], names: Sequence[str]) -> kit.Table:
    columns = list(zip(*(each.x for each in policies), strict=True))
    symbols = [kit.maths("x_{{ j }}" if columns[1:] else "x", j=j + 1) for j in range(len(columns))]
    outcomes = [SAID[each.claims] for each in policies]
    return kit.across((title, names), *zip(symbols, columns, strict=True), ("Claim", outcomes))


def ranking(policies: Sequence[Policy], names: Sequence[str], case: Policy) -> list[kit.Block]:
    order, squares = nearest(policies, case), gaps(policies, case)
    table = kit.across(
        ("Policy", [names[at] for at in order]),
        ("Squared distance", [squares[at] for at in order]),
        ("Claim", [SAID[policies[at].claims] for at in order]),
    )
    return [table, _scatter(policies, names, case)] if len(case.x) == 2 else [table]


def _scatter(policies: Sequence[Policy], names: Sequence[str], case: Policy) -> kit.Block:
    layers = [kit.plots.dots(case.x[:1], case.x[1:], name="New policy", marker="cross")]
    for claims, title in ((True, "Claim"), (False, "No claim")):
        own = {n: p.x for n, p in zip(names, policies, strict=True) if p.claims == claims}
        xs, ys = ([x[side] for x in own.values()] for side in (0, 1))
        layers.append(kit.plots.dots(xs, ys, own, name=title))
    alt = "The policies of the table, and the new one."
    return kit.plots.plot(*layers, x="x₁", y="x₂", alt=alt, equal=True)
