"""Short settings from insurance, in which several variables are reduced to a few components."""

from srmdrill import kit

_SETTINGS = (
    "An auto insurer has {} rating variables for its territories.",
    "A health plan has {} measures of cost for its clinics.",
    "A regulator has {} financial ratios for its insurers.",
    "A life insurer has {} blood test results for its applicants.",
    "A claims department has {} measures of workload for its offices.",
)


def setting(chance: kit.Chance, size: int) -> str:
    return chance.pick(_SETTINGS).format(size)
