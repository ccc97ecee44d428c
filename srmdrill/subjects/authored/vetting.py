"""Drawing an author's question, and finding beforehand the draws that would go wrong."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from srmdrill import kit, limits
from srmdrill.errors import InputError
from srmdrill.subjects.authored.answerable import check_shown
from srmdrill.subjects.authored.part_keys import FormulaKey, key_of
from srmdrill.subjects.authored.percentages import AskedScale
from srmdrill.subjects.authored.posing import Posing
from srmdrill.subjects.authored.quantities import Quantities, check_names
from srmdrill.subjects.authored.question import NoValue, OwnQuestion, Texts, located

_SUSPECTS = 10
_SAMPLE, _ENOUGH = 30, 3  # draws to pose at most, and the good ones that settle the matter


def drawer(question: OwnQuestion) -> Callable[[kit.Chance, kit.Difficulty], OwnQuestion | None]:
    """A family's `draw`, for this question."""

    def given(values: tuple[Texts, ...]) -> OwnQuestion:
        return kit.replace(question, drawn=dict(zip(question.draw, values, strict=True)))

    @cache  # a class meets each of a small question's draws many times
    def is_met(values: tuple[Texts, ...]) -> bool:
        return not (question.require and Quantities(given(values)).unmet())

    def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> OwnQuestion | None:
        for _ in range(limits.RAREST_DRAW):
            if is_met(values := tuple(source.draw(chance) for source in question.draw.values())):
                return given(values)
        return None

    return draw


def vetted(question: OwnQuestion) -> OwnQuestion:
    """The question, once its draws are known to make problems. Any fault is refused."""
    check_form(question)
    if not question.has_formulas:
        if question.markup:  # a format 1 bank still opens, and either form of its key is right
            _check_scale([Posing(question)])
        return question
    from srmdrill.subjects.authored.survey import Survey  # numpy, which grading does without

    first = {name: it.at([0] * (it.count or 1)) for name, it in question.draw.items()}
    quantities, keys = Quantities(kit.replace(question, drawn=first)), []
    for place, task in question.tasks.items():
        with located(place):
            keys.append(key_of(task, AskedScale(question, task), quantities))
    survey = Survey(question.draw, quantities, [it for it in keys if isinstance(it, FormulaKey)])
    for _ in _posings(question, islice(survey.suspects(), _SUSPECTS)):
        pass
    if survey.share * limits.RAREST_DRAW < 1:
        raise InputError(_too_strict(survey.share, survey.impossible))
    flaw, tried, fair, precise = _too_strict(0, None), [], 0, 0
    for posing in _posings(question, islice(survey.admitted(), _SAMPLE)):
        flaw = posing.flaw or flaw
        tried.append(posing)
        fair += posing.flaw is None
        precise += posing.flaw is None and posing.is_precise
        if precise == _ENOUGH or (fair == 3 * _ENOUGH and precise < _ENOUGH):
            break
    if not fair or fair * _SAMPLE < len(tried) * _ENOUGH:
        raise InputError(flaw)
    list(posing.problem.working())
    check_shown(question)
    _check_scale(tried)
    return kit.replace(question, cancels=precise < min(fair, _ENOUGH))


def check_form(question: OwnQuestion) -> None:
    check_names(question)
    for name, source in question.draw.items():
        with located(f"`draw.{name}`"):
            source.check()
    kit.require(question.draw or not question.require, "require", "needs a `draw`")
    for place, task in question.tasks.items():
        with located(place):
            task.check_letters()
            is_stated = not question.has_formulas and (task.between or task.figures != 3)
            kit.require(not is_stated, "figures", "and `between` need a `draw` or a `let`")
            is_formula = question.has_formulas or not task.times_100
            kit.require(is_formula, "times_100", 'is for a formula. Write a key as in "46.85%"')
    owners = {"": question.mistakes} | {at: it.mistakes for at, it in question.tasks.items()}
    for place, slips in owners.items():
        for number, slip in enumerate(slips, 1):
            with located(f"{place}: " * bool(place) + f"`mistakes` number {number}"):
                kit.require(bool(slip.answer) != bool(slip.let), "answer", "or `let`: give one")
                is_placed = slip.let or place or not question.part
                kit.require(is_placed, "answer", "belongs in the `mistakes` of one part")
                kit.require(slip.feedback.strip() or not question.markup, "feedback", "is missing")


def _check_scale(posings: list[Posing]) -> None:
    for doubt in posings[0].doubts:
        if all(doubt in each.doubts for each in posings):
            raise InputError(doubt)


def _posings(question: OwnQuestion, draws: Iterator[dict[str, Texts]]) -> Iterator[Posing]:
    for drawn in draws:
        given = kit.replace(question, drawn=drawn)
        try:
            if not Quantities(given).unmet():
                yield Posing(given)
        except NoValue as error:
            if not drawn:
                raise
            raise InputError(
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
