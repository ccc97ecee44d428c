"""Input past each stated limit is refused, by a process that has little memory or time to spare."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from srmdrill import limits
from tests.commands import srmdrill

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")

MEMORY = 700 * 2**20
CPU_SECONDS = 20  # not a measure of speed: it ends a run that would go on for ever
SOLVE = "solve hierarchical big.csv --linkage single"


def capped(command, program=("-m", "srmdrill")):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    return subprocess.run(
        [sys.executable, *program, *command.split()],
        env=os.environ
        | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(Path(__file__).parents[1])},
        stdin=subprocess.DEVNULL,
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )


def text(name, make):
    return lambda: Path(name).write_text(make(), encoding="utf-8")


def lines(name, header, line, count):
    return text(name, lambda: header + "".join(line.format(n, n + 1) for n in range(count + 1)))


def huge(name):
    def make():
        with Path(name).open("wb") as file:
            file.truncate(2 * MEMORY)

    return make


def long_set():
    stored = json.loads(Path("s.json").read_text(encoding="utf-8"))
    return json.dumps(stored | {"problems": stored["problems"] * (limits.PROBLEMS + 1)})


def swollen_workbook():
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
        workbook.writestr("xl/worksheets/sheet1.xml", bytes(limits.WORKBOOK_BYTES + 1))


def nothing():
    pass


QUESTION = '[[problem]]\nquestion = "What?"\nanswer = "{}"\n'
WCSS = '[[problem]]\nfamily = "wcss"\ngiven = {{ points = {}, clusters = [["A"]] }}'
CASES = {
    "PROBLEMS": ("generate -n 999999999999", nothing),
    "PROBLEMS in a set": ("export big.json", text("big.json", long_set)),
    "PROBLEMS in a bank": ("generate --bank b.toml", lines("b.toml", "", QUESTION, 5_000)),
    "TITLE_LENGTH": (f"generate --title {'x' * 201}", nothing),
    "KEY_LENGTH": ("generate --bank b.toml", text("b.toml", lambda: QUESTION.format("1+" * 9999))),
    "GIVEN_POINTS": ("generate --bank b.toml", text("b.toml", lambda: WCSS.format([*range(15)]))),
    "STUDENTS": ("generate --roster r.csv", lines("r.csv", "id,name\n", "{},S\n", 5_000)),
    "CLASS_PROBLEMS": ("generate --roster r.csv -n 61", lines("r.csv", "id\n", "s{}\n", 999)),
    "DATA_ROWS": (SOLVE, lines("big.csv", "x,y\n", "{},{}\n", 1_000)),
    "DATA_COLUMNS": (SOLVE, lines("big.csv", "", "{0}," * 100 + "{1}\n", 3)),
    "CELL_DIGITS": (SOLVE, text("big.csv", lambda: "x,y\n1,2\n3,1e999999999\n")),
    "CELL_PLACES": (SOLVE, text("big.csv", lambda: "x,y\n1,2\n3,1e-99\n")),
    "GRAPH_EDGES": ("solve divisive g.csv --graph", lines("g.csv", "", "a{},a{},1\n", 20_001)),
    "TABLE_ROWS": ("grade s.json a.csv", lines("a.csv", "", "1a,2\n", 300_000)),
    "TABLE_CELLS": ("generate --roster r.csv", lines("r.csv", "", "," * 9_000 + "{}\n", 300)),
    "FILE_BYTES": ("grade s.json a.txt", huge("a.txt")),
    "WORKBOOK_BYTES": ("grade s.json big.xlsx", swollen_workbook),
    "SET_BYTES": ("export big.json", huge("big.json")),
    "EXAM_QUESTIONS": ("exam -n 71", nothing),
    "EXAM_MINUTES": ("exam --minutes 1441", nothing),
}


@pytest.fixture(autouse=True)
def one_problem(folder):
    srmdrill("generate", "-n", 1, "--family", "wcss", "-o", "s.json")


@pytest.mark.parametrize("case", CASES)
def test_a_file_or_request_past_the_limit_is_refused(case):
    command, prepare = CASES[case]
    name = case.split()[0]
    limit = getattr(limits, name) // (2**20 if "BYTES" in name else 1)
    prepare()
    run = capped(command)
    assert (run.returncode, run.stderr.count("Error:")) == (2, 1), run.stderr
    assert str(limit) in run.stderr.replace(",", "")


def entry(question="What?", answer="a", more=""):
    opening = f"format = 2\n[[problem]]\nquestion = '''{question}'''\ndraw.a = [1, 9]\n"
    return opening + f'answer = "{answer}"\n' * bool(answer) + more


def each(line, count):
    return "".join(line.format(n=n, next=n + 1) for n in range(count))


LIST = "draw.x = { from = 1, to = 9, count = 30 }\n"
BANKS = {
    "MARKUP_LENGTH in instructions": f"instructions = '{'x' * 10**6}'\n" + entry(),
    "MARKUP_LENGTH in a statement": (
        f"format = 2\n[[statement]]\ntext = '{'x' * 10**6}'\ntrue = true\nwhy = 'So.'"
    ),
    "TITLE_LENGTH": f"title = '{'x' * 10**6}'\n" + QUESTION.format(1),
    "TITLE_LENGTH of a question": entry(more=f"title = '{'x' * 10**6}'"),
    "MARKUP_LENGTH": entry("x" * 10**6),
    "MARKUP_NESTING": entry("$" + "{" * 4_000 + "x" + "}" * 4_000 + "$"),
    "MARKUP_VALUES": entry("{{a}}" * 201),
    "MARKUP_TABLE": entry("|a|b|\n" * 52),
    "MARKUP_TABLE across": entry(("|a" * 51 + "|\n") * 2),
    "FORMULA_LENGTH": entry(answer="a+" * 10**5 + "a"),
    "FORMULA_NESTING": entry(answer="-(" * 70 + "a" + ")" * 70),
    "FORMULA_NESTING through names": entry(
        answer="v0", more=each('let.v{n} = "1 + 1/v{next}"\n', 40) + 'let.v40 = "a"'
    ),
    "FORMULA_STEPS": entry(answer=f"sum({'+'.join('x' * 20)})", more=LIST),
    "FORMULA_STEPS in tables": entry(answer="sum(z_table(x / 99))", more=LIST),
    "MISTAKE_STEPS": entry(
        answer="sum(x*a + x/a + x^a + a/x + (x - a)*a)",
        more=LIST + each('[[problem.mistakes]]\nlet.a = "a + {next}"\nfeedback = "No."\n', 9),
    ),
    "FORMULA_POWER": entry(answer="(a + 8)^9^9^9"),
    "FORMULA_DEGREES": entry(answer="t_table(a + 10^9, 0.05)"),
    "QUESTION_NAMES": entry(more=each('let.v{n} = "a"\n', 50)),
    "QUESTION_NAMES in conditions": entry(more=f"require = {['a > 0'] * 51}"),
    "QUESTION_PARTS": entry(
        answer="", more=each('[[problem.part]]\nquestion = "Q"\nanswer = "a + {n}"\n', 11)
    ),
    "QUESTION_MISTAKES": entry(
        more=each('[[problem.mistakes]]\nanswer = "a + {next}"\nfeedback = "No."\n', 21)
    ),
    "DRAWN_LIST": entry(more="draw.x = { from = 1, to = 9, count = 1_000_000_000 }"),
    "DRAWN_VALUES": entry(more=each("draw.x{n} = {{ from = 1, to = 9, count = 30 }}\n", 7)),
    "GIVEN_VALUES to pick from": entry(more=f"draw.b.pick = {[*range(10**4)]}"),
    "GIVEN_VALUES": f'[[problem]]\nfamily = "autocorrelation"\ngiven.series = {[*range(10**4)]}',
    "STATED_MISTAKES": QUESTION.format(0)
    + each('[[problem.mistakes]]\nanswer = {next}\nfeedback = "No."\n', 1_000),
    "RAREST_DRAW": entry(more='draw.b = [1, 1000]\nrequire = "b = 1"'),
    "POINTS": entry(more="points = 1001"),
    "POINTS by far": entry(more="points = 1e308"),
}
# One process reads them all, since starting it takes longer than any refusal.
READ_BANKS = """
import json, sys
from tests.commands import srmdrill
runs = [srmdrill("generate", "--bank", name) for name in sys.argv[1:]]
print(json.dumps([(run.status, run.err) for run in runs]))
"""


def test_an_authors_question_past_a_limit_is_refused(folder):
    names = [f"{case.replace(' ', '-').lower()}.toml" for case in BANKS]
    for name, bank in zip(names, BANKS.values(), strict=True):
        (folder / name).write_text(bank, encoding="utf-8")
    run = capped(" ".join(names), ("-c", READ_BANKS))
    assert run.returncode == 0, run.stderr
    for case, (status, error) in zip(BANKS, json.loads(run.stdout), strict=True):
        limit = getattr(limits, case.split()[0])
        assert (status, error.count("Error:")) == (2, 1), (case, error)
        assert re.search(rf"\b{limit}\b", error.replace(",", "")), error
        assert len(error) < 500


def test_an_answer_past_a_limit_is_unreadable(folder):
    deep = "(" * (limits.ANSWER_NESTING + 1) + "1" + ")" * (limits.ANSWER_NESTING + 1)
    (folder / "a.txt").write_text(f"1a: {'1+' * 50_000}1\n1b: {deep}\n1c: 9^9^9^9\n")
    parts = json.loads(capped("grade s.json a.txt --json").stdout)["parts"]
    assert [part["status"] for part in parts] == ["unreadable"] * 3
    assert str(limits.ANSWER_LENGTH) in parts[0]["feedback"]
    assert str(limits.ANSWER_NESTING) in parts[1]["feedback"]
