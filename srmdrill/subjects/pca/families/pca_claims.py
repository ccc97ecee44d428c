"""Statements I, II and III about loadings and the table of importance."""

from srmdrill import kit
from srmdrill.kit import Finding, Wording, about
from srmdrill.subjects.pca.rotation import Rotation, draw_rotation

SIZABLE = 0.2  # a smaller figure would be lost in the rounding of the output


def _printed(*values: float) -> list[str]:
    return [kit.fixed(value, 3) for value in values]


def share(pca: Rotation, say: Wording) -> Finding:
    m = say.one(pca.components[:3])
    text, right = f"PC{m} explains about ___% of the total variance.", 100 * pca.share(m)
    slips = [100 * pca.running(m), 100 * pca.deviation(m) / float(sum(pca.deviations))]
    return say.figure(
        text, right, slips, f"Its proportion of variance is {pca.share(m):.3f}.", clear=right > 8
    )


def needed(pca: Rotation, say: Wording) -> Finding:
    target = say.one([75, 80, 85], held=True)
    gaps = [100 * pca.running(m) - target for m in pca.components]
    count = 1 + sum(gap < 0 for gap in gaps)
    text = f"The least number of components that explains {target}% of the variance is ___."
    why = f"The cumulative proportion first passes {target}% at PC{count}."
    return say.count(text, count, [2, 3], why, clear=min(map(abs, gaps)) > 1)


def heavier(pca: Rotation, say: Wording) -> Finding:
    (a, b), m = say.some(pca.names), say.one([1, 2])
    x, y = pca.loading(a, m), pca.loading(b, m)
    text = f"PC{m} is ___ strongly correlated with {a} than with {b}."
    why = f"The loadings are {kit.listed(_printed(x, y))}. Their sizes decide, and not their signs."
    return say.word(text, "more/less", abs(x) > abs(y), why, abs(abs(x) - abs(y)) > 0.05)


def contrast(pca: Rotation, say: Wording) -> Finding:
    (a, b), m = say.some(pca.names), say.one([1, 2])
    x, y = pca.loading(a, m), pca.loading(b, m)
    text = f"Raising {a} and raising {b} move the score on PC{m} in ___."
    why = f"Compare the signs of their loadings, which are {kit.listed(_printed(x, y))}."
    return say.word(text, "the same direction/opposite directions", x * y > 0, why)


def variance(pca: Rotation, say: Wording) -> Finding:
    m = say.one(pca.components[:3])
    s, text = pca.deviation(m), f"The scores on PC{m} have a variance of about ___."
    why = f"Square the standard deviation: {s:.3f}² ≈ {about(s * s)}."
    return say.figure(text, s * s, [s, pca.share(m)], why)


def score(pca: Rotation, say: Wording) -> Finding:
    (a, b), m = say.some(pca.names), say.one([1, 2])
    x, y = pca.loading(a, m), pca.loading(b, m)
    text = f"A case with standardized values of 2 for {a}, −1 for {b} and 0 for the others scores "
    right, slips = 2 * x - y, [2 * x + y, 2 * y - x]
    why = "Weight the values by the loadings: 2 × ({}) − ({}) = {}.".format(*_printed(x, y, right))
    return say.figure(f"{text}about ___ on PC{m}.", right, slips, why, abs(right) > SIZABLE)


def above_average(pca: Rotation, say: Wording) -> Finding:
    s, text = pca.deviation(2), "PC2 has ___ variance than any one standardized variable."
    why = f"A standardized variable has standard deviation 1, and PC2 has {s:.3f}."
    return say.word(text, "more/less", s > 1, why, abs(s - 1) > 0.04)


def other_signs(pca: Rotation, say: Wording) -> Finding:
    m, flipped = say.one([1, 2]), say.one([*pca.names, "all"])
    values = [pca.loading(name, m) * (-1 if flipped in (name, "all") else 1) for name in pca.names]
    text = f"Another program could give the loadings of PC{m} as ({', '.join(_printed(*values))})."
    why = "Only the whole vector may change sign. Here "
    why += "every sign changes." if flipped == "all" else f"only the sign for {flipped} changes."
    return Finding(text, flipped == "all", why)


def with_component(pca: Rotation, say: Wording) -> Finding:
    name, m = say.one(pca.names), say.one([1, 2])
    x, s = pca.loading(name, m), pca.deviation(m)
    text = f"The correlation of {name} with the scores on PC{m} is about ___."
    why = "It is the loading times the component's standard deviation: {} × {} ≈ {}."
    why = why.format(*_printed(x, s, x * s))
    return say.figure(text, x * s, [x, x / s], why, abs(x * s) > SIZABLE)


def between_variables(pca: Rotation, say: Wording) -> Finding:
    a, b = say.some(pca.names)
    terms = [pca.loading(a, m) * pca.loading(b, m) * pca.deviation(m) ** 2 for m in pca.components]
    why = "For each component, multiply the two loadings and its variance. That gives "
    why += f"{kit.listed(_printed(*terms))}, whose sum, {about(sum(terms))}, is the correlation."
    text = f"The variables {a} and {b} are ___ correlated."
    return say.word(text, "positively/negatively", sum(terms) > 0, why, abs(sum(terms)) > 0.25)


def captured(pca: Rotation, say: Wording) -> Finding:
    name = say.one(pca.names)
    terms = [(pca.loading(name, m) * pca.deviation(m)) ** 2 for m in (1, 2)]
    text = f"The first two components explain about ___% of the variance of {name}."
    why = "Each explains its variance times its squared loading: {} + {} ≈ {}."
    slips = [100 * pca.running(2), 100 * sum(pca.loading(name, m) ** 2 for m in (1, 2))]
    return say.figure(text, 100 * sum(terms), slips, why.format(*_printed(*terms, sum(terms))))


def rebuilt(pca: Rotation, say: Wording) -> Finding:
    name = say.one(pca.names)
    x, y = pca.loading(name, 1), pca.loading(name, 2)
    text = "A case scores 2 on PC1 and 1 on PC2. From these two scores alone, its "
    text += f"standardized {name} is estimated at about ___."
    right, slips = 2 * x + y, [x + 2 * y, 2 * x * pca.deviation(1) + y * pca.deviation(2)]
    why = "Weight the scores by its loadings: 2 × ({}) + ({}) = {}.".format(*_printed(x, y, right))
    return say.figure(text, right, slips, why, abs(right) > SIZABLE)


FAMILY = kit.claims.family(
    "pca-claims",
    "Loadings and the importance of components",
    Rotation,
    draw_rotation,
    {
        "easy": [share, needed, heavier, contrast],
        "exam": [variance, score, above_average, other_signs],
        "hard": [with_component, between_variables, captured, rebuilt],
    },
)
