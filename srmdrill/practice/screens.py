"""What a drill and an exam show, as blocks that any front end can render."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from srmdrill.document import (
    Beside,
    Block,
    Callout,
    Document,
    Heading,
    Inline,
    Item,
    Listing,
    Strong,
    Together,
    aside,
    counted,
    listed,
    p,
    table,
)
from srmdrill.export import pages
from srmdrill.export.corrections import changes_in
from srmdrill.export.subject_marks import clock, subject_marks
from srmdrill.practice.drill import Drill
from srmdrill.practice.due import due_on, due_sentence
from srmdrill.practice.exam import Exam, Script
from srmdrill.practice.exercise import Exercise
from srmdrill.practice.history import History
from srmdrill.practice.kept import Miss
from srmdrill.practice.review import Review, waiting
from srmdrill.problems.grading import Verdict
from srmdrill.problems.problem import Part, Step, part_letter
from srmdrill.subjects.catalogue import describe_mistake, is_conceptual
from srmdrill.subjects.syllabus import TITLES

_REASONS = {"new": "new", "extra": "extra practice", "twin": "fresh", None: "unfinished"}
_LEVELS = {"exam": "exam level"}
_LISTED = 12  # questions in a column of the review list, so that a full exam fits one screen
_SOURCES = {"drill": "drill", "exam": "exam question {}", "sheet": "sheet problem {}"}


def question(drill: Drill, exercise: Exercise) -> list[Block]:
    kind = "Twin " if drill.session.misses else ""
    place = f"{kind}{len(drill.session.turns)} of {drill.length}"
    heading = Heading(f"{place}. {exercise.problem.title}", aside=why(drill, exercise))
    return [heading, *exercise.problem.question]


def why(drill: Drill, exercise: Exercise) -> str:
    """Why it was set, and its level. The mistake is not named here, as that would be a hint."""
    attempt = exercise.attempt
    chases = attempt.target and not exercise.statement
    reason = _REASONS.get(exercise.turn.reason, "second look" if chases else "due")
    if isinstance(drill, Review) and drill.repeats(attempt):
        reason = "the same again"
    level = attempt.issued.difficulty or ""
    return ", ".join(filter(None, [reason, _LEVELS.get(level, level)]))


def marker(exercise: Exercise, index: int) -> str:
    return part_letter(index) if len(exercise.problem.parts) > 1 else ""


def part(exercise: Exercise, index: int) -> Block:
    blocks, letter = pages.part_blocks(exercise.problem.parts[index]), marker(exercise, index)
    return Listing((Item(f"({letter})", blocks),)) if letter else Together(blocks)


def verdict(exercise: Exercise, index: int, quoted: bool = False) -> Callout:
    """The mark and the diagnosis. The key waits while a later part can follow from this one."""
    asked, marked = exercise.problem.parts[index], exercise.verdicts[index]
    differs = quoted or not (asked.options or marked.read_as == marked.typed)
    reading = f": {marked.read_as}" if differs else ""
    if marked.status == "correct":
        statement = exercise.statement
        return Callout("right", f"Correct{reading}", (statement.reason,) if statement else ())
    if exercise.holds_key(index):
        # Only the diagnosis, since the feedback on a sequence also gives a step's right value.
        slips = [each.feedback for each in asked.mistakes if each.code == marked.mistake]
        follows = [marked.feedback] if marked.status == "follow-through" else []
        lines = [*(slips[:1] or follows), aside("Carry it forward, or correct it as you go.")]
    elif exercise.statement:
        lines = [marked.feedback]
    else:
        lines = [marked.feedback, p("Answer: ", *pages.key_text(asked))]
    tone: Literal["partial", "wrong"] = "partial" if marked.score else "wrong"
    return Callout(tone, ("Partly right" if marked.score else "Wrong") + reading, tuple(lines))


def hint(exercise: Exercise, step: Step | None) -> Block:
    if step is None:
        more = "more " if exercise.attempt.hints else ""
        return aside(f"There are no {more}hints. Ask for the solution to see the working.")
    return Callout("note", f"Hint: {step.title}", (step.method, *step.work))


def key(exercise: Exercise) -> Block:
    return pages.answer_callout(exercise.problem)


def part_key(asked: Part) -> Block:
    return Callout("answer", "Answer", (p(*pages.key_text(asked)),))


def solution(exercise: Exercise) -> list[Block]:
    return [*pages.solution_blocks(exercise.problem), key(exercise)]


def summary(drill: Drill, today: date, more: tuple[Inline, ...] = ()) -> Iterator[Block]:
    """`more` follows what is due, and says where the front end shows the learner's progress."""
    if not (saved := _saved(drill)):
        yield p("Nothing was answered, so nothing has changed.")
        return
    yield from saved
    due = due_on(today, list(drill.skills.values()), drill.history.standings_on(today))
    yield p(due_sentence(due, today), *more)


def review_summary(review: Review) -> list[Block]:
    left = len(waiting(review.history, review.session.topics))
    done = f"You went through {counted(review.session.place - 1, 'miss', 'misses')}. "
    if not left:
        return [*_saved(review), p(done, "None is left.")]
    waits = f"{left} {'is' if left == 1 else 'are'} waiting"
    tried = (turn.attempt for turn in review.session.turns)
    went_wrong = any(each.finished and each.has_error for each in tried)
    twins = ", counting twins that went wrong" if went_wrong else ""
    return [*_saved(review), p(done, waits, twins, ".")]


def nothing_to_review(history: History, topics: Sequence[str] = ()) -> Block:
    if topics and waiting(history):
        return p(f"No misses are waiting in {listed((TITLES[each] for each in topics), 'or')}.")
    if history.has_record():
        return p("No misses are waiting: you are all caught up.")
    return p("Nothing to review yet. What you miss in a drill, an exam or a sheet will wait here.")


def tally(drill: Drill) -> tuple[int, int]:
    """How many were right, and how many were finished."""
    done = [turn.attempt for turn in drill.session.turns if turn.attempt.finished]
    return sum(each.is_right for each in done), len(done)


def _saved(drill: Drill) -> list[Block]:
    """The score and the slips, or nothing if nothing was answered."""
    attempts = (turn.attempt for turn in drill.session.turns)
    tried = [each for each in attempts if each.marks or each.gave_up]
    right, done = tally(drill)
    score = f"{right} of {counted(done, 'twin' if drill.session.misses else 'problem')} right"
    slips = dict.fromkeys(
        describe_mistake(each.issued.family, mark.mistake)
        for each in tried
        for mark in each.marks.values()
        if mark.mistake and not is_conceptual(each.issued.family)
    )
    blocks: list[Block] = [Heading("Saved", aside=score if done else "")] if tried else []
    if slips:
        blocks.append(Listing(tuple(Item("•", (p(f"You {slip}."),)) for slip in slips)))
    return blocks


def exam_question(exam: Exam, index: int) -> list[Block]:
    problem = exam.posed(index).problem
    heading = Heading(f"Question {index + 1} of {exam.size}")
    return [heading, *problem.question, *pages.parts(problem)]


def exam_review(exam: Exam) -> list[Block]:
    rows = [
        (str(number), each.answer or "none", "flagged" if each.flagged else "")
        for number, each in enumerate(exam.questions, 1)
    ]
    blank = sum(not each.answer for each in exam.questions)
    heading = Heading("Review", aside=f"{blank} not answered" if blank else "all answered")
    columns = (rows[at : at + _LISTED] for at in range(0, len(rows), _LISTED))
    return [
        heading,
        Beside(tuple(table(["", "Answer", ""], each, prose=(1, 2)) for each in columns)),
    ]


def exam_results(exam: Script) -> Iterator[Block]:
    verdicts, rows = exam.verdicts(), []
    for number, (posed, each) in enumerate(zip(exam.problems, exam.questions, strict=True), 1):
        mark = "right" if verdicts[number - 1][0].score else "wrong" if each.answer else "blank"
        right, spent = posed.problem.parts[0].answer.text, clock(each.seconds)
        rows.append((str(number), posed.problem.title, each.answer, right, mark, spent))
    yield Heading("Results")
    yield table(["", "Question", "Yours", "Key", "Mark", "Time"], rows, prose=(1, 2, 3, 4))
    yield subject_marks(exam.problems, verdicts, exam.times)
    yield from changes_in(exam.problems, verdicts).blocks()
    allowed = sum(each.allowed for each in exam.questions)
    used = allowed - exam.seconds_left
    yield p(
        Strong(f"Score: {pages.score(verdicts)}."),
        f" Time: {clock(used)} of {clock(allowed)}, or {clock(used / exam.size)} a question.",
    )


def exam_key(script: Script, day: date) -> Document:
    return pages.graded(f"Mock exam, {day}", script.problems, script.verdicts(), script.times)


def miss(review: Review, index: int) -> list[Block]:
    """The question that was missed, with each part's answer, diagnosis and key, and the working."""
    missed, problem = review.session.misses[index], review.missed(index)
    title = f"Miss {index + 1} of {review.length}. {problem.title}"
    blocks = [Heading(title, aside=source(missed)), *problem.question]
    marked = zip(problem.parts, missed.verdicts(problem), strict=True)
    for at, (asked, mark) in enumerate(marked):
        shown = (*pages.prompt_blocks(asked), past(asked, mark))
        item = Item(f"({part_letter(at)})", shown)
        blocks += [Listing((item,))] if len(problem.parts) > 1 else shown
    return blocks if missed.is_explained else [*blocks, *pages.solution_blocks(problem)]


def source(missed: Miss) -> str:
    at = missed.attempt.at
    return f"{_SOURCES[missed.attempt.source].format(missed.number)}, {at:%b} {at.day}"


def past(asked: Part, marked: Verdict) -> Callout:
    answer = p("Answer: ", *pages.key_text(asked))
    if marked.status == "blank":
        return Callout("note", "Not answered", (answer,))
    yours = f"You answered {marked.read_as if asked.options else marked.typed.strip()}"
    if marked.score == 1:
        return Callout("right", yours, ())
    return Callout("partial" if marked.score else "wrong", yours, (marked.feedback, answer))
