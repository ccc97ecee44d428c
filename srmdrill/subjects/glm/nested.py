"""Two nested models, and the ways in which a question shows how well each fits."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal

from srmdrill import kit

Form = Literal["likelihoods", "deviances", "groups", "needed"]


class Nested(kit.Given, frozen=True, kw_only=True):
    event: str = ""
    form: Form = "likelihoods"
    full: Fraction = Fraction(0)  # log-likelihoods, whatever the form shows
    reduced: Fraction = Fraction(0)
    df: int = 1
    kept: int = 1  # the reduced model's coefficients, with the intercept
    spare: tuple[int, Fraction] | None = None  # a third model's coefficients and log-likelihood
    groups: tuple[tuple[int, int], ...] = ()  # each one's events and size
    size: int = 500
    level: Fraction = Fraction(1, 20)  # at which the "needed" log-likelihood just rejects
    ask: Literal["statistic", "level"] = "statistic"  # in the A-to-E styles


def model_table(given: Nested) -> list[kit.Block]:
    small, large = (given.kept, given.reduced), (given.kept + given.df, given.full)
    models = sorted([small, large, *filter(None, [given.spare])])
    is_nested = all(a[0] < b[0] and a[1] <= b[1] for a, b in pairwise(models))
    kit.require(is_nested, "spare", "must have its own size, and fit no worse than a smaller model")
    names = dict(zip(models, ("I", "II", "III"), strict=False))
    sizes, fits = zip(*models, strict=True)
    rows = zip(names.values(), map(str, sizes), kit.aligned(fits), strict=True)
    text = "The null hypothesis is that Model {{ a }} holds. The alternative is Model {{ b }}."
    return [
        kit.prose("Each model holds all the terms of the one before it."),
        kit.table(["Model", "Coefficients", "Log-likelihood"], rows),
        kit.prose(text, a=names[small], b=names[large]),
    ]


def deviance_output(given: Nested, null: kit.Term, residual: kit.Term) -> list[kit.Block]:
    kit.require(given.kept == 1, "kept", "must be 1, as the null model has only an intercept")
    kit.require(given.size > given.df + 1, "size", "must be above the number of coefficients")
    left = given.size - 1 - given.df
    lines = (
        f"    Null deviance: {null.close:.2f}  on {given.size - 1}  degrees of freedom",
        f"Residual deviance: {residual.close:.2f}  on {left}  degrees of freedom",
        f"AIC: {residual.close + 2 * (given.df + 1):.2f}",
    )
    hypothesis = kit.prose("The null hypothesis is that every coefficient but the intercept is 0.")
    return [kit.printout("\n".join(lines)), hypothesis]


def _likelihood(y: kit.Term, n: kit.Term, share: kit.Term) -> kit.Term:
    """0 ln 0 is 0, so a group that is all of one outcome is fitted perfectly."""
    if share.close in (0, 1):
        return kit.as_term(0)
    fit: kit.Term = y * kit.ln(share) + (n - y) * kit.ln(1 - share)
    return fit


def grouped_fits(given: Nested) -> tuple[list[kit.Block], kit.Term, kit.Term, kit.Slips]:
    """The table, the log-likelihoods with one probability and with one a group, and their slip."""
    are_counts = len(given.groups) > 1 and all(0 <= y <= n > 0 for y, n in given.groups)
    kit.require(are_counts, "groups", "must be two or more of [events, size], with events ≤ size")
    events, sizes = zip(*given.groups, strict=True)
    kit.require(0 < sum(events) < sum(sizes), "groups", "must hold an event and a non-event")
    y, n = kit.column("y_i", events), kit.column("n_i", sizes)
    all_y, all_n = kit.let("y", kit.total(y)), kit.let("n", kit.total(n))
    pooled, shares = kit.let(r"\hat\pi", all_y / all_n), kit.column(r"\hat\pi_i", y / n)
    reduced = kit.let(r"\ell_0", _likelihood(all_y, all_n, pooled))
    groups = enumerate(map(_likelihood, y, n, shares), 1)
    full = kit.let(r"\ell_1", kit.total(kit.let(rf"\ell_{{({i})}}", fit) for i, fit in groups))
    of_events = (count * kit.ln(p) if p.close else 0 for count, p in zip(y, shares, strict=True))
    partial = {reduced: all_y * kit.ln(pooled), full: kit.total(of_events)}
    rows = ([str(each) for each in (at, n, y)] for at, (y, n) in enumerate(given.groups, 1))
    text = "Group is the only predictor. The null hypothesis is that it has no effect."
    facts: list[kit.Block] = [kit.table(["Group", "Cases", "Events"], rows), kit.prose(text)]
    return facts, reduced, full, {"events-only": partial}
