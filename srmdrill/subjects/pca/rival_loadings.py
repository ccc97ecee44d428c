"""Problems that compare loading vectors: which are one component, and which could be the second."""

from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.pca import loadings

NAMES = "PQRST"
MISTAKES = {
    "some-signs": "let only some of the signs differ. A vector can be reversed only as a whole.",
    "other-sizes": "matched loadings of different sizes. Programs can differ only in sign.",
    "not-orthogonal": "checked only the length. The product with the first vector must be 0.",
    "not-unit": "checked only orthogonality. The squares must also add up to 1.",
}


def match(setting: str, vectors: loadings.Vectors) -> kit.Problem:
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


def screen(setting: str, known: kit.Data, vectors: loadings.Vectors) -> kit.Problem:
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
