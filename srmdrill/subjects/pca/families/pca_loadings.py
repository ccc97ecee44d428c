"""Loading vectors have length 1, are orthogonal, and are fixed only up to the sign of the whole."""

from itertools import combinations
from operator import mul
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.pca import loadings
from srmdrill.subjects.pca.loadings import Vectors
from srmdrill.subjects.pca.pca_settings import setting

Form = Literal["first", "second", "both", "programs", "candidates"]
FORMS: kit.Forms[Form] = {
    "easy": ["first"],
    "exam": ["second", "programs"],
    "hard": ["both", "candidates"],
}
NAMES = "PQRST"
MISTAKES = {
    "sum-to-one": "made the loadings add up to 1. It is their squares that do.",
    "no-root": "stopped at the loading's square. Take the root.",
    "not-subtracted": "worked from the known squares' sum. Take that sum from 1 first.",
    "wrong-sign": "had the wrong sign. Length gives only a loading's size, so check its sign.",
    "not-divided": "stopped at the product of two loadings. Divide by the known one.",
    "some-signs": "let only some of the signs differ. A vector can be reversed only as a whole.",
    "other-sizes": "matched loadings of different sizes. Programs can differ only in sign.",
    "not-orthogonal": "checked only the length. The product with the first vector must be 0.",
    "not-unit": "checked only orthogonality. The squares must also add up to 1.",
}


class Loadings(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "first"  # which vectors have a gap, or else what `vectors` holds
    loadings: Vectors = ()  # a row for each component
    gaps: tuple[int, int] = (1, 2)  # the variable that each of the first two hides
    vectors: Vectors = ()  # programs' first components, or candidates for the second


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Loadings | None:
    form, opening = chance.form(FORMS[difficulty]), setting(chance, 4)
    first, second, third, _ = loadings.draw_exact(chance)

    def flipped(vector: kit.Data, count: int) -> kit.Data:
        chosen = chance.sample(range(4), count)
        return tuple(-each if j in chosen else each for j, each in enumerate(vector))

    if set(map(abs, first)) == set(map(abs, third)):
        return None
    if form == "programs":
        found = chance.shuffled([first, flipped(first, 4), flipped(first, 1), flipped(third, 2)])
        return Loadings(setting=opening, form=form, vectors=tuple(found))
    if form == "candidates":
        short = kit.data((each / sum(map(abs, third)) for each in third), 3)
        found = chance.shuffled(
            [second, flipped(second, 1), flipped(third, 1), flipped(third, 2), short]
        )
        if sum(abs(sum(map(mul, first, each))) < 0.08 for each in found) > 2:
            return None
        return Loadings(setting=opening, form=form, loadings=(first,), vectors=tuple(found))
    one, other = chance.sample(range(1, 5), 2)
    sizes = [abs(each) for each in (*first, *second)]
    if sizes.count(abs(first[one - 1])) + sizes.count(abs(second[other - 1])) > 2:
        return None
    return Loadings(setting=opening, form=form, loadings=(first, second), gaps=(one, other))


def pose(given: Loadings) -> kit.Problem:
    if given.form != "programs":
        loadings.require_loadings(given.loadings, max(map(len, given.loadings), default=0))
    sizes = {len(each) for each in (*given.vectors, *given.loadings)}
    kit.require(
        len(sizes) == 1 and len(given.vectors) < 6, "vectors", "must be up to 5 of one size"
    )
    if given.form == "programs":
        return _match(given.setting, given.vectors)
    if given.form == "candidates":
        return _screen(given.setting, given.loadings[0], given.vectors)
    return _fill(given)


def _fill(given: Loadings) -> kit.Problem:
    columns = loadings.components(given.loadings[: 1 if given.form == "first" else 2])
    kit.require(given.form == "first" or len(columns) == 2, "loadings", "must hold two components")
    first, second, (i, j) = list(columns[0]), list(columns[-1]), given.gaps
    kit.require(0 < min(i, j) <= max(i, j) <= len(first), "gaps", "must number the variables")
    parts, slips, steps, hidden, clues = [], kit.Slips(), [], [], []
    text = "Calculate the loading of $X_{{ j }}$ on PC{{ m }}."
    if given.form != "second":
        hidden.append(known := first.pop(i - 1))
        square = 1 - kit.total([each**2 for each in first])
        size, sign = kit.sqrt(square), "positive" if known.close > 0 else "negative"
        found = kit.let(kit.symbol(known), size if known.close > 0 else -size)
        clues.append(kit.prose("The missing loading on PC1 is {{ sign }}.", sign=sign))
        slips["sum-to-one"] = {found: 1 - kit.total(first)}
        slips["no-root"] = {found: found * abs(found)}
        rest = (1 - square) * (1 if known.close > 0 else -1)
        slips["not-subtracted"] = [{square: 1 - square}, {found: rest}]
        flipped = [kit.mistake(MISTAKES, "wrong-sign", kit.number(-found))]
        side = kit.between(0, 1) if known.close > 0 else kit.between(-1, 0)
        prompt = kit.prose(text, j=i, m=1)
        parts.append(kit.ask("first", prompt, found, possible=side, mistakes=flipped))
        steps.append(kit.calculation("Use the length", "The squared loadings add up to 1.", found))
        first.insert(i - 1, found)
    if given.form != "first":
        hidden.append(known := second.pop(j - 1))
        partner = first.pop(j - 1)
        rest = kit.dot(first, second)
        found = kit.let(kit.symbol(known), -rest / partner)
        slips |= {"wrong-sign": {found: -found}, "not-divided": {found: -rest}}
        slips.setdefault("sum-to-one", {found: 1 - kit.total(second)})
        parts.append(kit.ask("second", kit.prose(text, j=j, m=2), found, possible=kit.CORRELATION))
        method = "The two vectors' products, variable by variable, add up to 0."
        steps.append(kit.calculation("Use orthogonality", method, found))
    opening = kit.prose("{{ it }} PCA gives these loadings.", it=given.setting)
    stem = [opening, loadings.by_variable(loadings.numbered(columns), hidden), *clues]
    return kit.problem("A missing loading", stem, parts, steps, MISTAKES, slips)


def _match(setting: str, vectors: Vectors) -> kit.Problem:
    names = NAMES[: len(vectors)]
    same, wrong = [], []
    for (i, one), (j, other) in combinations(enumerate(vectors), 2):
        pair = kit.Subset.of(names, (i, j))
        if other in (one, tuple(-each for each in one)):
            same.append(pair)
        else:
            is_alike = list(map(abs, one)) == list(map(abs, other))
            wrong.append(kit.mistake(MISTAKES, "some-signs" if is_alike else "other-sizes", pair))
    kit.require(same, "vectors", "must hold two that are equal or opposite")
    opening = (
        "{{ it }} Programs {{ names }} each report loadings for the first principal component."
    )
    table = loadings.by_variable(list(zip(names, loadings.components(vectors), strict=True)))
    pairs = kit.among([*same, *(each.answer for each in wrong)])
    prompt = "Determine which two programs found the same component."
    part = kit.part("same", prompt, same[0], also=same, mistakes=wrong, possible=pairs)
    verdict = kit.prose("That is so of {{ pair }}.", pair=same[0].text)
    method = "Two vectors give one component if they are equal, or if every sign is reversed."
    steps = [kit.step("Compare sizes, then signs", method, verdict, gives_answer=True)]
    stem = [kit.prose(opening, it=setting, names=list(names)), table]
    return kit.problem("The same component", stem, [part], steps)


def _screen(setting: str, known: kit.Data, vectors: Vectors) -> kit.Problem:
    first, *columns = loadings.components((known, *vectors))
    names, passed, wrong, checks = NAMES[: len(columns)], [], [], []
    for index, (name, column) in enumerate(zip(names, columns, strict=True)):
        product, length = kit.dot(first, column), kit.total(column**2)
        checks.append([name, *(kit.say(each.value, 3) for each in (product, length))])
        failed = {"not-orthogonal": abs(product.close), "not-unit": abs(length.close - 1)}
        answer = kit.Choice(index, len(names))
        wrong += [kit.mistake(MISTAKES, code, answer) for code in failed if failed[code] > 0.03]
        passed += [answer] * (max(failed.values()) <= 0.03)
    kit.require(passed, "vectors", "must hold one that could be the second component")
    prompt = "Determine which vector could hold the loadings of PC2."
    part = kit.part("possible", prompt, passed[0], also=passed, mistakes=wrong, options=names)
    work = kit.table(["Vector", "Product with PC1", "Sum of squares"], checks)
    verdict = kit.prose("{{ name }} passes both checks.", name=names[passed[0].index])
    method = "A second vector's product with the first is 0, and its squares add up to 1."
    steps = [kit.step("Check each vector", method, work, verdict, gives_answer=True)]
    opening = kit.prose("{{ it }} The first column holds the loadings of PC1.", it=setting)
    table = loadings.by_variable([("PC1", first), *zip(names, columns, strict=True)])
    return kit.problem("A possible second component", [opening, table], [part], steps)


FAMILY = kit.Family(
    name="pca-loadings",
    summary="A missing loading, and which loading vectors are the same or possible",
    given=Loadings,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Loadings have length 1": r"\sum_j \phi_{jm}^2 = 1",
        "Loadings are orthogonal": r"\sum_j \phi_{j1} \phi_{j2} = 0",
    },
)
