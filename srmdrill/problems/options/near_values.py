"""Five ascending values: the key, the problem's mistakes, and near values that look like them."""

import math
from collections.abc import Sequence
from fractions import Fraction

from srmdrill.answers import Answer, Number, Scalar
from srmdrill.numbers.chance import Chance
from srmdrill.problems.options.cues import ECHOES, Cues, value_cues
from srmdrill.problems.possible import Possible

_TRIES = 40


class Ascending:
    """Draws candidate options around a key. It works in floats, since most are thrown away."""

    def __init__(
        self,
        key: Scalar,
        slips: Sequence[Scalar],
        taken: Sequence[Scalar],
        possible: Possible,
        count: int,
        any_form: bool,
    ) -> None:
        """No filler is to be taken for one of the `taken`."""
        self.key, self.center, self.possible = key, float(key), possible
        self.count = count
        self.any_form = any_form and isinstance(key, Number)
        self.known = {float(answer): answer for answer in (key, *slips)}
        self.taken = [(float(answer), answer.clearance) for answer in taken]
        self.largest = math.inf if possible.among else 4 * max(*map(abs, self.known), 2)
        self.listed = [float(each) for each in possible.among if isinstance(each, Scalar)]
        # Mistakes double or negate the key, say, so fillers do the same to the other options.
        self.ratios = [slip / self.center for slip in self.known if slip * self.center > 0][1:]
        self.echoes = [
            echo
            for echo in ECHOES
            if any(echo.links(self.center, slip) for slip in self.known if slip != self.center)
        ]

    def draw(self, chance: Chance, letter: int, thin: bool) -> list[float] | None:
        """`thin` leaves some slips out."""
        room = {False: letter, True: self.count - 1 - letter}  # by whether it is above the key
        chosen, taken = [self.center], list(self.taken)
        for slip in chance.shuffled(list(self.known)[1:]):
            if room[slip > self.center] and not (thin and len(chosen) > 1 and chance.odds(0.4)):
                room[slip > self.center] -= 1
                chosen.append(slip)
        models = [self.known[value] for value in chosen]
        # Fillers sit about as far from their neighbors as slips do, or a crowd would mark the key.
        gaps = [abs(slip - self.center) for slip in chosen[1:]] + [abs(self.center) / 4 or 1]
        listed = chance.shuffled(self.listed)
        for attempt in range(len(listed) if listed else _TRIES):
            if len(chosen) == self.count:
                break
            if listed:
                value = listed[attempt]
            elif self.echoes and len(chosen) > 1 and chance.odds(0.5):
                value = chance.pick(self.echoes).of(chance.pick(chosen[1:]), chance.odds(0.5))
                value = value if isinstance(self.key, Number) else round(value)
            elif self.ratios and chance.odds(0.3):
                target = chance.pick(chosen) * chance.pick(self.ratios) ** chance.uniform(-1.2, 1.2)
                value = target if self.any_form else chance.pick(models).resembling(target)
            else:
                step = chance.pick(gaps) * chance.uniform(0.4, 1.4)
                if attempt > _TRIES // 4:  # there is little room on this side
                    step = (abs(self.center) or 1) * chance.uniform(0.03, 0.9)
                target = chance.pick(chosen) + chance.pick((-1, 1)) * step
                value = target if self.any_form else chance.pick(models).resembling(target)
            if room[value > self.center] and self._is_free(value, taken):
                room[value > self.center] -= 1
                chosen.append(value)
                taken.append((value, self.key.clearance_at(value)))
        return sorted(chosen) if len(chosen) == self.count else None

    def cues(self, values: Sequence[float]) -> Cues:
        return value_cues(values, self.key.places_among(values))

    def answers(self, values: Sequence[float]) -> list[Answer]:
        return [self.known.get(value) or self._filler(value) for value in values]

    def _filler(self, value: float) -> Scalar:
        return self.key.like(Fraction(f"{value:.10g}"))

    def _is_free(self, value: float, taken: Sequence[tuple[float, float]]) -> bool:
        own = self.key.clearance_at(value)
        return (
            self.possible.low <= value <= self.possible.high
            and abs(value) <= self.largest
            and all(abs(value - other) >= max(own, gap) for other, gap in taken)
            and (self.possible.where is None or self._filler(value) in self.possible)
        )
