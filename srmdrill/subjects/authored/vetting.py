"""Drawing an author's question, and finding beforehand the draws that would go wrong."""

from collections.abc import Callable, Iterator
from itertools import islice

from srmdrill import kit, limits
from srmdrill.errors import InputError
from srmdrill.problems.formulas.bounded import Bounded, Estimated
from srmdrill.subjects.authored.answerable import check_shown
from srmdrill.subjects.authored.posing import Posing
from srmdrill.subjects.authored.quantities import Quantities, check_names
from srmdrill.subjects.authored.question import NoValue, OwnQuestion, Texts, at, located

_SUSPECTS = 10
_SAMPLE, _ENOUGH = 30, 3  # draws to pose at most, and the good ones that settle the matter


def drawer(question: OwnQuestion) -> Callable[[kit.Chance, kit.Difficulty], OwnQuestion | None]:
    """A family's `draw`, for this question."""

    def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> OwnQuestion | None:
        for _ in range(limits.RAREST_DRAW):
            drawn = {name: source.draw(chance) for name, source in question.draw.items()}
            given = kit.replace(question, drawn=drawn)
            if not (question.require and Quantities(given).unmet()):
                return given
        return None

    return draw


def vetted(question: OwnQuestion) -> OwnQuestion:
    """The question, once its draws are known to make problems. Any fault is refused."""
    check_form(question)
    tried = _sample(question) if question.draw else [Posing(question, Quantities(question))]
    fair = [each for each in tried if not each.flaw]
    if not fair or len(fair) * _SAMPLE < len(tried) * _ENOUGH:
        flaws = filter(None, (each.flaw for each in reversed(tried)))
        raise InputError(next(flaws, _too_strict(0, None)))
    list(fair[-1].problem.working())
    check_shown(question)
    if question.markup:  # a format 1 bank still opens, and either form of its key is right
        _check_scale(tried)
    precise = sum(each.is_precise for each in fair)
    cancels = question.has_formulas and precise < min(len(fair), _ENOUGH)
    return kit.replace(question, cancels=cancels)


def _sample(question: OwnQuestion) -> list[Posing]:
    """As many draws as show whether enough are fair, and precise. A flawless first one does."""
    tried: list[Posing] = []
    for drawn in islice(_admitted(question), _SAMPLE):
        try:
            posing = _posing(question, drawn, Estimated)
        except NoValue:  # only exact values can refuse a question
            posing = _posing(question, drawn, Bounded)
        if posing is None:
            continue
        tried.append(posing)
        fair = [each for each in tried if not each.flaw]
        precise = sum(each.is_precise for each in fair)
        is_flawless = precise == len(tried) and not posing.doubts
        if is_flawless or precise == _ENOUGH or len(fair) == 3 * _ENOUGH:
            break
    return tried


def _admitted(question: OwnQuestion) -> Iterator[dict[str, Texts]]:
    """Draws that seem to meet the conditions, once a survey has found no fault in any."""
    from srmdrill.subjects.authored.survey import Survey  # numpy, which grading does without

    survey = Survey(question)
    for drawn in islice(survey.suspects(), _SUSPECTS):
        _posing(question, drawn, Bounded)
    if survey.share * limits.RAREST_DRAW < 1:
        raise InputError(_too_strict(survey.share, survey.impossible))
    return survey.admitted()


def check_form(question: OwnQuestion) -> None:
    check_names(question)
    is_short = len(question.title) <= limits.TITLE_LENGTH or not question.markup
    kit.require(is_short, "title", f"is over {limits.TITLE_LENGTH} characters")
    for name, source in question.draw.items():
        with located(f"`draw.{name}`"):
            source.check()
    values = sum(source.count or 1 for source in question.draw.values())
    kit.require(values <= limits.DRAWN_VALUES, "draw", f"has over {limits.DRAWN_VALUES} values")
    kit.require(question.draw or not question.require, "require", "needs a `draw`")
    for place, task in question.tasks.items():
        with located(place):
            task.check_letters()
            is_stated = not question.has_formulas and (task.between or task.figures != 3)
            kit.require(not is_stated, "figures", "and `between` need a `draw` or a `let`")
            is_formula = question.has_formulas or not task.times_100
            kit.require(is_formula, "times_100", 'is for a formula. Write a key as in "46.85%"')
    owners = {"": question.mistakes} | {place: it.mistakes for place, it in question.tasks.items()}
    count, most = sum(map(len, owners.values())), limits.STATED_MISTAKES
    kit.require(count <= most, "mistakes", f"takes the question past its limit of {most}")
    for place, slips in owners.items():
        for number, slip in enumerate(slips, 1):
            with located(at(place, f"`mistakes` number {number}")):
                kit.require(bool(slip.answer) != bool(slip.let), "answer", "or `let`: give one")
                is_placed = slip.let or place or not question.part
                kit.require(is_placed, "answer", "belongs in the `mistakes` of one part")
                kit.require(slip.feedback.strip() or not question.markup, "feedback", "is missing")


def _check_scale(posings: list[Posing]) -> None:
    for doubt in posings[0].doubts:
        if all(doubt in each.doubts for each in posings):
            raise InputError(doubt)


def _posing(question: OwnQuestion, drawn: dict[str, Texts], kind: type[Bounded]) -> Posing | None:
    """None for a draw that does not meet the conditions."""
    given = kit.replace(question, drawn=drawn)
    quantities = Quantities(given, kind)
    try:
        return None if quantities.unmet() else Posing(given, quantities)
    except NoValue as error:
        raise NoValue(
            f"{error} That happens when {_described(drawn)}. Narrow `draw`, or rule it out "
            "with a condition in `require`."
        ) from error


def _described(drawn: dict[str, Texts]) -> str:
    facts = (
        f"{name} = {value if isinstance(value, str) else '[' + ', '.join(value) + ']'}"
        for name, value in drawn.items()
    )
    return kit.listed(facts)


def _too_strict(share: float, impossible: str | None) -> str:
    how = "no draw that was tried" if not share else f"only about 1 draw in {1 / share:,.0f}"
    which = f"{impossible!r}" if impossible else "its conditions"
    return (
        f"`require`: {how} meets {which}, and 1 in {limits.RAREST_DRAW} must. "
        "Change the ranges in `draw`, or work a value out in `let`."
    )
