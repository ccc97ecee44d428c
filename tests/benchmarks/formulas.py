"""Fuzzes authors' formulas, entries and markup, and prints the slowest to be read or refused.

python -m tests.benchmarks.formulas [CASES]
"""

import gc
import sys
import time
from random import Random

import tomli

from srmdrill import limits
from srmdrill.document.prose import paragraphs
from srmdrill.errors import InputError
from srmdrill.sets.own_questions import read_entry
from tests.document.test_prose import VALUES
from tests.document.test_prose import scrambled as scrambled_markup
from tests.problems.random_formulas import scrambled, sound
from tests.sets.random_entries import spoiled, whole, with_formula

_MARKUP = (
    "$", "**a ", "{{", "{", "\\", " ", "~", "|", "x", "xy ", "1,", "```\n", "\n ", "{{a}}", "$x$ ",
    "|a|\n", "|$1", "|{{a}}", "a\n\n", "|a|\n|b|\n\n", "x^2+", "{{a|money}}",
)  # fmt: skip
_LONG = """question = "{{ a }} {{ x }}"
draw = { a = [2, 9], x = { from = 2, to = 99, count = 30 } }
let = { w = "a", v = "sum(sqrt(x + a) * ln(x) + exp(x / a / 100) / sqrt(x) + ln(x + a)^2)" }
"""


def each(line, count):
    return "".join(line.format(n=n) for n in range(2, count + 2))


_SLIP = '[[mistakes]]\nlet.@ = "a * {n}^4"\nfeedback = "No."\n'
AT_THE_LIMITS = {
    "operations": _LONG + 'answer = "v"',
    "operations that mistakes redo": _LONG + 'answer = "v"\n' + each(_SLIP.replace("@", "a"), 5),
    "parts and mistakes": _LONG.replace("ln(x + a)^2", "ln(x)")
    + each('[[part]]\nquestion = "So?"\nanswer = "v * w + {n}"\n', limits.QUESTION_PARTS)
    + each(_SLIP.replace("@", "w"), limits.QUESTION_MISTAKES),
    "operations, and a mistake that is always the key": _LONG
    + 'answer = "v"\nmistakes = { answer = "v + 0", feedback = "No." }',
    "drawn values": 'question = "{{ x2 }}"\nanswer = "sum(x2)"\n'
    + each("draw.x{n} = {{ from = 1, to = 99, count = 25, distinct = true }}\n", 8),
    "degrees of freedom": 'question = "{{ n }} {{ c }}"\nanswer = "n * c"\n'
    'draw = { n = [1, 200], p = [1, 400] }\nlet.c = "chi_square_table(n, p / 1000)"',
    "lines of working": _LONG + f'answer = "v"\nsolution = "{"{{ v|line }}" * 200}"',
    "mistakes with no formulas": 'question = "So?"\nanswer = 1\n'
    + each('[[mistakes]]\nanswer = {n}\nfeedback = "No."\n', limits.STATED_MISTAKES),
}


def bank_entry(entry):
    read_entry(entry, markup=True)


def formula(text):
    bank_entry(with_formula(text))


def markup(text):
    paragraphs(text, True, **VALUES | {"a": 1})


def longest_markup():
    for piece in _MARKUP:
        for around in ("@", "$x@!$", "|@|\n|a|"):
            yield around.replace("@", piece * ((limits.MARKUP_LENGTH - 8) // len(piece)))


def timed(read, case):
    """CPU milliseconds, and whether it was refused. Any other exception ends the run."""
    start, refused = time.process_time(), False
    try:
        read(case)
    except InputError:
        refused = True
    except Exception as error:
        error.add_note(f"On {case!r}")
        raise
    return 1000 * (time.process_time() - start), refused


def report(name, read, cases):
    runs = sorted((*timed(read, case), repr(case)) for case in cases)
    print(
        f"{name}: {len(runs):,} cases, {sum(refused for _, refused, _ in runs):,} refused, median "
        f"{runs[len(runs) // 2][0]:.1f} ms, {sum(taken > 50 for taken, *_ in runs)} over 50 ms"
    )
    for taken, refused, case in runs[-3:]:
        print(f"  {taken:.0f} ms, {'refused' if refused else 'read'}: {case[-150:]}")


if __name__ == "__main__":
    cases, random = int(sys.argv[1]) if sys.argv[1:] else 1000, Random(1)
    for entry in (
        with_formula("sqrt(a) + ln(b) + exp(n)"),
        {"question": "$x$", "answer": "ln(2)+1"},
    ):
        bank_entry(entry)  # imports and grammars are paid for once
    gc.freeze()
    report("Sound formulas", formula, [sound(random, 4)[0] for _ in range(cases)])
    report("Scrambled formulas", formula, [scrambled(random) for _ in range(3 * cases)])
    report("Whole entries", bank_entry, [whole(random) for _ in range(cases)])
    report("Spoiled entries", bank_entry, [spoiled(random) for _ in range(3 * cases)])
    report("Scrambled markup", markup, scrambled_markup(20 * cases))
    report("The longest markup", markup, longest_markup())
    for name, entry in AT_THE_LIMITS.items():
        taken, refused = timed(bank_entry, tomli.loads(entry))
        print(f"At the limit of {name}: {taken:.0f} ms, {'refused' if refused else 'read'}")
