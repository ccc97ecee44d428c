"""All that a family needs, as one import: `from srmdrill import kit`. See docs/families.md."""

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.answers import (
    LETTERS,
    Answer,
    Choice,
    Count,
    Direction,
    Entry,
    Fit,
    Group,
    Interval,
    Number,
    Numbers,
    Partition,
    Point,
    Ranking,
    Subset,
    labels,
)
from srmdrill.answers.groups import Grouped, braces
from srmdrill.document import (
    Beside,
    Block,
    Inline,
    Item,
    LineBreak,
    Listing,
    Paragraph,
    Table,
    Together,
    aside,
    counted,
    equations,
    figures,
    listed,
    ordinal,
    plots,
    printout,
    table,
)
from srmdrill.document.nodes import Node
from srmdrill.document.prose import maths, prose
from srmdrill.document.values import aligned, fixed, grouped, is_brief, percent, say, with_commas
from srmdrill.errors import InputError, Unreadable, require
from srmdrill.numbers import distributions, exact
from srmdrill.numbers.chance import Chance, to_places
from srmdrill.numbers.exact import Real
from srmdrill.numbers.typed import inside_brackets
from srmdrill.problems import claims, model_fits, r_output, significance, summaries, what_if
from srmdrill.problems.checks import needed, require_matching, require_positive, require_proportion
from srmdrill.problems.claims import Finding, Wording, about
from srmdrill.problems.formulas.asking import (
    Ask,
    Calculation,
    Slips,
    ask,
    calculation,
    conclusion,
    mistake,
    mistakes,
    number,
    problem,
    whole,
)
from srmdrill.problems.formulas.functions import (
    PI,
    chi_square_table,
    cos,
    dot,
    exp,
    greatest,
    least,
    ln,
    mean,
    normal_cdf,
    sin,
    sqrt,
    t_table,
    total,
    z_table,
)
from srmdrill.problems.formulas.lines import (
    across,
    down,
    fact,
    line,
    linear,
    numbering,
    shown,
    stating,
    symbol,
)
from srmdrill.problems.formulas.terms import Column, Named, Term, Undefined, as_term, column, let
from srmdrill.problems.picking import ask_best, lowest, ranking
from srmdrill.problems.possible import (
    ANYWHERE,
    CORRELATION,
    POSITIVE,
    PROPORTION,
    Possible,
    among,
    between,
    positive_like,
    signed_like,
    where,
)
from srmdrill.problems.problem import (
    Asked,
    Data,
    Difficulty,
    Family,
    Follow,
    Forms,
    Given,
    Mistake,
    Part,
    Problem,
    Step,
    Text,
    data,
    number_mistake,
    part,
    step,
)
