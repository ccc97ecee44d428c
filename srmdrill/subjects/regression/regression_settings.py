"""Short settings from insurance, in which one measurement is regressed on one or several others."""

from srmdrill import kit

# Who is looking, at what, the response, the predictor, and whether the one rises with the other.
_SETTINGS = (
    ("An auto insurer", "fleets", "annual claim count", "vehicles in tens", True),
    ("A health plan", "members", "annual cost in hundreds", "the number of prescriptions", True),
    ("A life insurer", "agencies", "the number of lapses", "the manager's tenure", False),
    ("A claims department", "adjusters", "days to settle a claim", "years of experience", False),
    ("A property insurer", "fires", "damage in thousands", "miles from a fire station", True),
    ("A workers' compensation insurer", "plants", "lost days", "hours of safety training", False),
    ("A crop insurer", "districts", "loss per acre", "the number of frost days", True),
    ("A pension consultant", "plans", "expenses in thousands", "members in hundreds", True),
)


def setting(chance: kit.Chance, count: int) -> tuple[str, int]:
    """The sentence that opens a question, and the sign that its slope should have."""
    who, what, response, predictor, rises = chance.pick(_SETTINGS)
    return (
        f"{who} relates {response} (y) to {predictor} (x) for {count} {what}.",
        1 if rises else -1,
    )


class Predictor(kit.Struct, frozen=True):
    name: str  # as R prints it
    words: str  # as a sentence has it
    low: int
    high: int
    sign: int  # of its effect on the response


class Study(kit.Struct, frozen=True):
    """A response, and the named predictors that it is regressed on."""

    who: str
    cases: str
    name: str  # the response, as R prints it
    words: str
    typical: int  # the response's mean; about a fifth of it is a plausible standard deviation
    predictors: tuple[Predictor, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.predictors)

    def opening(self, count: int | None = None) -> str:
        """The sentence that opens a question. It names no predictor, and no count if given none."""
        cases = f"{count} {self.cases}" if count else f"a sample of {self.cases}"
        return f"{self.who} models {self.words} for {cases}."


_STUDIES = (
    Study(
        "An auto insurer",
        "fleets",
        "cost",
        "annual claim cost (in thousands)",
        80,
        (
            Predictor("vehicles", "the number of vehicles", 5, 40, 1),
            Predictor("mileage", "mileage per vehicle (in thousands)", 8, 30, 1),
            Predictor("experience", "drivers' years of experience", 2, 20, -1),
            Predictor("violations", "the number of violations", 0, 12, 1),
            Predictor("training", "hours of driver training", 0, 24, -1),
            Predictor("age", "the vehicles' age in years", 1, 12, 1),
        ),
    ),
    Study(
        "A health plan",
        "members",
        "cost",
        "annual cost (in hundreds)",
        60,
        (
            Predictor("age", "age in years", 25, 64, 1),
            Predictor("bmi", "body mass index", 19, 38, 1),
            Predictor("exercise", "weekly hours of exercise", 0, 10, -1),
            Predictor("visits", "the number of office visits", 0, 12, 1),
            Predictor("deductible", "the deductible (in hundreds)", 5, 30, -1),
            Predictor("drugs", "the number of prescriptions", 0, 9, 1),
        ),
    ),
    Study(
        "A property insurer",
        "house fires",
        "damage",
        "damage (in thousands)",
        120,
        (
            Predictor("distance", "miles from a fire station", 1, 12, 1),
            Predictor("area", "floor area (in hundreds of square feet)", 10, 40, 1),
            Predictor("alarms", "the number of smoke alarms", 0, 8, -1),
            Predictor("age", "the house's age in years", 2, 60, 1),
            Predictor("crew", "the size of the first crew", 3, 12, -1),
            Predictor("wind", "wind speed in miles per hour", 0, 25, 1),
        ),
    ),
    Study(
        "A workers' compensation insurer",
        "plants",
        "days",
        "days lost to injury",
        150,
        (
            Predictor("workers", "the number of workers (in tens)", 5, 40, 1),
            Predictor("overtime", "weekly hours of overtime", 0, 12, 1),
            Predictor("training", "hours of safety training", 2, 30, -1),
            Predictor("turnover", "percentage turnover of staff", 4, 30, 1),
            Predictor("audits", "the number of safety audits", 0, 8, -1),
            Predictor("machines", "the number of heavy machines", 2, 25, 1),
        ),
    ),
    Study(
        "A claims department",
        "claims",
        "days",
        "days to settlement",
        90,
        (
            Predictor("size", "claim size (in thousands)", 2, 40, 1),
            Predictor("delay", "days taken to report", 0, 20, 1),
            Predictor("experience", "the adjuster's years of experience", 1, 25, -1),
            Predictor("caseload", "the adjuster's open files", 20, 60, 1),
            Predictor("photos", "the number of photographs filed", 0, 15, -1),
            Predictor("parties", "the number of parties", 1, 6, 1),
        ),
    ),
    Study(
        "A life insurer",
        "households",
        "face",
        "insurance bought (in ten thousands)",
        40,
        (
            Predictor("income", "income (in ten thousands)", 3, 20, 1),
            Predictor("education", "years of education", 10, 20, 1),
            Predictor("age", "the buyer's age in years", 25, 60, -1),
            Predictor("mortgage", "the mortgage (in ten thousands)", 0, 40, 1),
            Predictor("savings", "savings (in ten thousands)", 0, 25, -1),
            Predictor("children", "the number of children", 0, 5, 1),
        ),
    ),
)


def study(chance: kit.Chance, size: int = 6) -> Study:
    """A setting with `size` of its six predictors, in a random order."""
    drawn = chance.pick(_STUDIES)
    return kit.replace(drawn, predictors=tuple(chance.sample(drawn.predictors, size)))
