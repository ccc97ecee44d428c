"""A node's Gini index, entropy and error rate, and its shares from its Gini index."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import impurity

Form = Literal["gini", "entropy", "backward"]
FORMS: kit.Forms[Form] = {"easy": ["gini"], "exam": ["gini", "entropy"], "hard": ["backward"]}
CLASSES: dict[int, list[tuple[str, ...]]] = {
    2: [("Lapsed", "Renewed"), ("Claim", "No claim"), ("Fraud", "Honest"), ("Default", "Repaid")],
    3: [("Declined", "Rated", "Standard"), ("Denied", "Open", "Paid"), ("Fire", "Wind", "Hail")],
}
MISTAKES = {
    "one-class": "counted one class only. Every class adds a term, so two give $2p(1 - p)$.",
    "purity": r"added the squared shares. The Gini index is $1 - \sum \hat p^2$.",
    "base-2": "used logs to base 2. The question asks for natural logs.",
    "base-10": "used logs to base 10. Use the ln key.",
    "sign-lost": "lost the minus sign. Each log is negative, so entropy is positive.",
    "accuracy": "gave the commonest class's share. The error rate is the rest.",
    "other-measure": r"used another measure. Gini adds $p(1 - p)$, and entropy adds $-p \ln p$.",
    "smaller-root": "took the smaller root. The commoner class has more than half.",
    "gini-as-error": "took the Gini index for the error rate. Solve $2p(1 - p) = G$ for $p$.",
}


class Counts(kit.Given, frozen=True, kw_only=True):
    counts: tuple[int, ...]
    classes: tuple[str, ...] = ()
    form: Form = "gini"  # the one question; "backward" shows the Gini index, and not the counts

    def __post_init__(self) -> None:
        impurity.check_counts([self.counts], "counts")
        kit.require(len(self.counts) <= 10, "counts", "must be of 10 classes at most")
        kit.require(len(self.classes) in (0, len(self.counts)), "classes", "must match `counts`")
        is_mixed_pair = len(self.counts) == 2 and all(self.counts)
        kit.require(self.form != "backward" or is_mixed_pair, "counts", "must be two, above 0")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Counts | None:
    form, size = chance.form(FORMS[difficulty]), 3 if difficulty == "exam" else 2
    counts = [chance.integer(3, 30) for _ in range(size - 1)] + [chance.integer(15, 90)]
    if form == "backward":  # so that the printed index is exact
        rarer = chance.integer(6, 42)
        counts = [rarer, 100 - rarer]
    if len(set(counts)) < size:
        return None
    classes = chance.pick(CLASSES[size])
    return Counts(counts=tuple(counts), classes=classes, form=form)


def pose(given: Counts) -> kit.Problem:
    counts = kit.column("n_k", filter(None, given.counts))
    p = kit.column(r"\hat p_k", counts / kit.let("n", kit.total(counts)))
    gini = kit.let("G", kit.total(kit.column("", p * (1 - p))), "Gini index")
    entropy = kit.let("D", -kit.total(kit.column("", p * kit.ln(p))), "Entropy")
    error = kit.let("E", impurity.error(list(p)))
    largest = max(p, key=lambda share: share.close)
    classes = given.classes or kit.numbering(len(given.counts))
    facts: list[kit.Block] = [
        kit.prose("A node of a classification tree holds these training observations."),
        kit.table(["Class", *classes], [["Count", *map(str, given.counts)]]),
    ]
    slips: kit.Slips = {
        "one-class": {gini: largest * (1 - largest), entropy: -largest * kit.ln(largest)},
        "purity": {gini: 1 - gini},
        "accuracy": {error: largest},
        "other-measure": [{gini: entropy, entropy: gini}, {gini: error}],
    }
    parts = [
        kit.ask("error", "Calculate the node's classification error rate.", error),
        kit.ask("gini", "Calculate the node's Gini index.", gini, possible=kit.PROPORTION),
    ]
    if given.form == "backward":
        gini = kit.shown("G", gini, 4)
        largest = kit.let(r"\hat p", (1 + kit.sqrt(1 - 2 * gini)) / 2)
        entropy = kit.let("D", impurity.entropy([largest, 1 - largest]))
        text = "A node holds two classes. Its Gini index, summed over both, is {{ g }}."
        facts = [kit.prose(text, g=gini)]
        slips = {
            "one-class": [
                {largest: (1 + kit.sqrt(1 - 4 * gini)) / 2},
                {entropy: -largest * kit.ln(largest)},
            ],
            "smaller-root": {largest: 1 - largest},
            "gini-as-error": {largest: 1 - gini},
        }
        parts = [kit.ask("share", "Calculate the share of the commoner class.", largest)]
    slips["base-2"] = {entropy: entropy / kit.ln(2)}
    slips |= {"base-10": {entropy: entropy / kit.ln(10)}, "sign-lost": {entropy: -entropy}}
    prompt = "Calculate the node's entropy, using natural logarithms."
    parts.append(kit.ask("entropy", prompt, entropy, possible=kit.POSITIVE))
    solving = kit.prose(r"Take the larger root of $2\hat p(1 - \hat p) = G$.")
    steps = [
        kit.calculation("Solve for the share", solving, largest)
        if given.form == "backward"
        else kit.calculation("Find the shares", "Divide each count by the node's size.", p),
        kit.calculation("Find the error rate", impurity.METHODS["error"], error),
        kit.calculation("Find the Gini index", impurity.METHODS["gini"], gini),
        kit.calculation("Find the entropy", impurity.METHODS["entropy"], entropy),
    ]
    exam = parts[1] if given.form == "gini" else None
    return kit.problem("The impurity of a node", facts, parts, steps, MISTAKES, slips, exam=exam)


FAMILY = kit.Family(
    name="node-impurity",
    summary="A node's Gini index, entropy and classification error rate",
    given=Counts,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Classification error rate": r"E = 1 - \max_k \hat p_k"},
)
