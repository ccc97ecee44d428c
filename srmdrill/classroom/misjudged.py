"""The statements that a class got wrong, in concept questions of every form."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from msgspec import Struct

from srmdrill.answers import LETTERS
from srmdrill.classroom.marking import Marks
from srmdrill.document import Block, Heading, Item, Listing, Strong, aside, p, table
from srmdrill.problems.problem import Proposition

_MOST_STATEMENTS = 10
_MOST_TOPICS = 5
_DOUBT = 2  # students added to a share's base, so that 1 of 1 does not lead


class Judgment(Struct, frozen=True):
    student: str
    proposition: Proposition
    is_wrong: bool


class Tally(Struct, frozen=True):
    example: Proposition  # one that was misjudged
    wrong: int
    met: int

    @property
    def share(self) -> str:
        return f"{self.wrong:,} of {self.met:,}"


def judgments(marks: Marks) -> list[Judgment]:
    """What each student's letters show that they thought of each statement."""
    cohort, found = marks.cohort, []
    places = [at for at, posed in enumerate(cohort.model) if posed.problem.parts[0].propositions]
    for result in marks.graded:
        own = result.student.problems
        for at in places:
            posed = own[at].pose() if own else cohort.model[at]
            for part, verdict in zip(posed.problem.parts, result.verdicts[at], strict=True):
                if verdict.read_as:
                    option = LETTERS.index(verdict.read_as)
                    found += [
                        Judgment(result.student.id, each, option in each.misjudged_by)
                        for each in part.propositions
                        if option not in each.unjudged_by
                    ]
    return found


def tallies(judged: list[Judgment], by: Callable[[Proposition], Hashable]) -> list[Tally]:
    """In students. Ranked by the number wrong times the share, so 4 of 5 comes before 5 of 40."""
    groups: dict[Hashable, list[Judgment]] = defaultdict(list)
    for each in judged:
        groups[by(each.proposition)].append(each)
    found = [
        Tally(wrong[0].proposition, _students(wrong), _students(group))
        for group in groups.values()
        if (wrong := [each for each in group if each.is_wrong])
    ]
    return sorted(found, key=lambda tally: -(tally.wrong**2) / (tally.met + _DOUBT))


def same_statement(proposition: Proposition) -> Hashable:
    return (proposition.topic, proposition.kind) if proposition.kind else proposition.text


def misjudged_blocks(marks: Marks) -> Iterator[Block]:
    if not (judged := judgments(marks)):
        return
    yield Heading("Misjudged statements")
    statements = tallies(judged, same_statement)
    if not statements:
        yield p("No answer shows a statement that was misjudged.")
        return
    shown = statements[:_MOST_STATEMENTS]
    rest = len(statements) - len(shown)
    more = f" Not shown: {rest:,} more, further down the ranking." if rest else ""
    yield aside(
        "How many students got each wrong, of those who met it. A blank, or a wrong choice of "
        f"“not among (A) to (D)”, shows no judgment and is not counted.{more}"
    )
    yield Listing(tuple(map(_item, shown)))
    topics = tallies([each for each in judged if each.proposition.topic], lambda it: it.topic)
    if rest and len(topics) > 1:
        rows = [(each.example.topic, each.share) for each in topics[:_MOST_TOPICS]]
        header = ["Topic", "Students who misjudged one"]
        yield table(header, rows, caption="All the statements, by topic", prose=(0,))


def _item(tally: Tally) -> Item:
    example = tally.example
    lead = [f"{example.topic}, as in: "] * bool(example.kind)
    truth = Strong(f"({'True' if example.true else 'False'}{' there' * bool(example.kind)})")
    return Item(tally.share, (p(*lead, *example.text.content, " ", truth),))


def _students(judged: list[Judgment]) -> int:
    return len({each.student for each in judged})
