"""Whole bank entries to fuzz with: sound ones, and ones with a field spoiled."""

from decimal import Decimal

from tests.problems.random_formulas import NAMES, scrambled, sound

DRAW = {name: [1, 6] for name in NAMES} | {"x": {"from": 1, "to": 9, "count": 4}, "who": ["I"]}
QUESTION = "What of " + ", ".join(f"{{{{ {name} }}}}" for name in DRAW) + "?"
_KINDS = ("number", "number", "count", "point", "interval", "direction", "choice")
_JUNK = (
    "", " ", "A", "a", "v", "x", "1/0", "50%", "{{ v|line }}", "{{ x|matrix }}", "{{ who|money }}",
    "$", "{A,B},{C}", "partition", "choice", 0, -1, 2, 10**30, True, Decimal("0.5"), Decimal("nan"),
    Decimal("inf"), Decimal("1e999"), [], [[]], [1], [1, 2], [0, 0], ["a", "b"], ["a < b"] * 2,
    [{}], {}, {"a": 1}, {"v": []}, {"pick": []}, {"pick": [0, 0], "count": 2},
)  # fmt: skip
_FIELDS = (
    "question", "answer", "kind", "options", "solution", "mistakes", "figures", "between", "hint",
    "times_100", "part", "draw", "let", "require", "symbols", "title", "id", "feedback", "step",
)  # fmt: skip


def with_formula(formula):
    return {"question": QUESTION, "draw": DRAW, "answer": formula}


def whole(random):
    """With names, conditions, parts and mistakes."""

    def formula(depth=2):
        text = sound(random, depth)[0]
        return random.choice([text, text, f"mean(x * ({text}))", f"t_table(n, 0.05) + {text}"])

    def part():
        kind, answer = random.choice(_KINDS), f"v + {formula(1)}"
        if kind == "choice":
            conditions = [f"{answer} {sign} w" for sign in ("<", ">=")]
            return {"question": "So?", "kind": kind, "options": ["No", "Yes"], "answer": conditions}
        if kind == "count":
            answer = f"round({answer})"
        elif kind != "number":
            answer = [answer, f"{answer} + abs(w)"]
        return {"question": "So?", "kind": kind, "answer": answer}

    def slip():
        return {"let": {random.choice("vvw"): formula()}, "feedback": "No: {{ v }}."}

    entry = {
        "question": QUESTION,
        "draw": dict(DRAW),
        "let": {"w": formula(), "v": f"w * a + {formula()}"},
        "require": [f"{formula(1)} != {formula(1)}" for _ in range(random.randint(0, 2))],
        "part": [part() for _ in range(random.randint(1, 3))],
        "mistakes": [slip() for _ in range(random.randint(0, 2))],
    }
    if random.random() < 0.2:
        fixed = {name: random.randint(1, 6) for name in DRAW} | {"x": [1, 4, 4]}
        entry |= {"draw": {}, "require": [], "let": fixed | entry["let"]}
    return entry


def spoiled(random):
    stated = {"question": "So?", "answer": "2", "mistakes": [{"answer": "3", "feedback": "No."}]}
    entry = random.choice([whole(random), with_formula("a") | {"draw": dict(DRAW)}, stated])
    inner = [
        *entry.get("part", ()),
        *entry.get("mistakes", ()),
        entry.get("let"),
        entry.get("draw"),
    ]
    table = random.choice([entry, *filter(None, [entry, *inner])])
    value = scrambled(random) if random.random() < 0.2 else random.choice(_JUNK)
    table[random.choice(list(table) if random.random() < 0.5 else _FIELDS)] = value
    return entry
