"""Short settings from insurance and risk, to open a question."""

from typing import TypedDict

from srmdrill import kit

# Who is looking, at what, and three features that they might score.
_SETTINGS = (
    ("An auto insurer", "delivery fleets", ("Mileage", "Braking", "Night driving")),
    ("A property insurer", "coastal counties", ("Wind risk", "Flood risk", "Hail risk")),
    ("A health plan", "clinics", ("Visit cost", "Readmissions", "Wait time")),
    ("A reinsurer", "treaties", ("Frequency", "Severity", "Volatility")),
    ("A life insurer", "agencies", ("Lapses", "New sales", "Complaints")),
    ("A pension consultant", "plans", ("Funding", "Maturity", "Equity share")),
    ("A claims department", "repair shops", ("Labor cost", "Cycle time", "Rework")),
    ("A bank's risk team", "loan portfolios", ("Arrears", "Leverage", "Concentration")),
    ("A crop insurer", "districts", ("Drought", "Frost", "Pests")),
    ("A cyber underwriter", "applicants", ("Exposure", "Patch delay", "Past incidents")),
    ("A workers' compensation insurer", "employers", ("Injuries", "Lost days", "Turnover")),
    ("A marine insurer", "shipping routes", ("Storm risk", "Congestion", "Theft risk")),
    ("A fraud unit", "open claims", ("Report delay", "Prior claims", "Claim size")),
    ("A state regulator", "insurers", ("Solvency", "Liquidity", "Growth")),
    ("A travel insurer", "destinations", ("Cancellations", "Medical cost", "Lost bags")),
    ("A commercial underwriter", "warehouses", ("Fire load", "Building age", "Stock value")),
)
_MEASURED = (
    "{who} scores {count} {what} on {features}.",
    "{who} is grouping {count} {what} by their scores for {features}.",
    "{who} has rated {count} {what} for {features}.",
    "{who} wants to segment {count} {what}, based on {features}.",
)
_COMPARED = (
    "{who} has measured how dissimilar {count} {what} are.",
    "{who} compares {count} {what}, two at a time.",
    "{who} is grouping {count} {what} by their dissimilarities.",
)
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"


class Story(TypedDict):
    setting: str
    features: tuple[str, ...]


def spelled(number: int) -> str:
    words = _NUMBERS.split()
    return words[number] if number < len(words) else str(number)


def story(chance: kit.Chance, count: int, dimensions: int) -> Story:
    """Fields for a Given of `count` observations with up to three features, or none if a matrix."""
    who, what, measures = chance.pick(_SETTINGS)
    features = tuple(chance.sample(measures, dimensions))
    sentence = chance.pick(_MEASURED if features else _COMPARED)
    words = kit.listed(features).lower() if features else ""
    setting = sentence.format(who=who, count=spelled(count), what=what, features=words)
    return {"setting": setting, "features": features}
