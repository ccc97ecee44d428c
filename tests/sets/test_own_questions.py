"""An author's random question, from its entry in a bank to a student's marks."""

import json
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random
from statistics import mean, stdev

import pytest
import tomli
from msgspec.structs import replace
from pypdf import PdfReader
from scipy import stats

from srmdrill.errors import InputError
from srmdrill.export import pages
from srmdrill.export.handouts import Handout
from srmdrill.numbers.chance import Chance
from srmdrill.problems.grading import grade_problem
from srmdrill.render.html import to_html
from srmdrill.render.text import to_text
from srmdrill.sets import banks
from srmdrill.sets.generator import issue_all
from srmdrill.sets.own_questions import corrected_given, description, read_entry, slot_like
from tests.commands import key_of, srmdrill
from tests.equations import false_equations
from tests.export import course_sites
from tests.export.course_sites import shown
from tests.sets.random_entries import spoiled, whole

MEAN = r"""
id = "mean-claim"
question = 'Three claims cost {{ a }}, {{ b }} and {{ c }}. Calculate $\bar{x}$.'
draw = { a = [1, 9], b = [10, 30], c = [31, 60] }
let = { total = "a + b + c" }
answer = "total / 3"
mistakes = [{ answer = "total", feedback = "That is the total. Divide by 3." }]
"""
AB = 'question = "What of {{ a }} and {{ b }}?"\ndraw = { a = [1, 9], b = [1, 9] }\n'


def slot(text):
    return read_entry(tomli.loads(text, parse_float=Decimal), markup=True)


def drawn(text, count=1, style="open"):
    one = slot(text) if isinstance(text, str) else text
    return list(issue_all([replace(one, style=style)] * count, seed=1))


def values(posed):
    return {
        name: Fraction(value) if isinstance(value, str) else list(map(Fraction, value))
        for name, value in posed.issued.given["drawn"].items()
    }


def statuses(posed, *typed):
    return [verdict.status for verdict in grade_problem(posed.problem, list(map(str, typed)))]


@pytest.fixture(scope="module")
def examples():
    return {description(each)["title"]: each for each in banks.load(banks.locate("examples")).slots}


def test_a_class_gets_its_own_numbers_and_each_slip_is_named(folder):
    (folder / "quiz.toml").write_text(f"format = 2\n[[problem]]{MEAN}")
    (folder / "roster.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(12)))
    made = srmdrill("generate", "--bank", "quiz.toml", "--roster", "roster.csv", "-o", "q.json")
    assert made.status == 0, made.err
    students = json.loads((folder / "q.json").read_text())["students"]
    problems = [student["problems"][0] for student in students]
    totals = [sum(map(int, each["given"]["drawn"].values())) for each in problems]
    assert len({str(each["given"]["drawn"]) for each in problems}) == 12
    assert {each["given"]["id"] for each in problems} == {"mean-claim"}
    assert [Fraction(each["parts"][0]["key"]) * 3 for each in problems] == totals

    srmdrill("generate", "--bank", "quiz.toml", "-o", "s.json")
    total = Fraction(key_of("s.json")["1"]["answer"]) * 3
    assert "That is the total." in srmdrill("grade", "s.json", "-", typed=f"1: {total}").out


@pytest.mark.parametrize("style", ["open", "choice", "ranges"])
def test_the_examples_keep_a_familys_contract(examples, style):
    for example in examples.values():
        for posed in drawn(example, 4, style):
            parts = posed.problem.parts
            keys = [part.answer.text for part in parts]
            assert set(statuses(posed, *keys)) == {"correct"}
            assert not false_equations(list(posed.problem.working()))
            assert not posed.issued.pose().corrections
            for at, part in enumerate(parts):
                for slip in part.mistakes:
                    verdicts = grade_problem(posed.problem, [*keys[:at], slip.answer.text])
                    assert verdicts[-1].mistake == slip.code


def test_an_interval_agrees_with_scipy_and_follows_through(examples):
    for posed in drawn(examples["An interval for a mean"], 5):
        x, level = values(posed)["x"], float(values(posed)["level"])
        assert len(set(x)) == 5
        assert mean(x).denominator == 1
        ends = [
            "({:.4f}, {:.4f})".format(*stats.t.interval(level / 100, 4, float(mean(x)), s / 5**0.5))
            for s in (stdev(map(float, x)), 50)
        ]
        assert statuses(posed, stdev(map(float, x)), ends[0]) == ["correct", "correct"]
        assert statuses(posed, 50, ends[1]) == ["wrong", "follow-through"]


def test_conditions_choose_the_option(examples):
    decisions = set()
    for posed in drawn(examples["Testing a slope"], 15):
        it = values(posed)
        rejects = it["b_1"] / it["se"] > stats.t.isf(0.025, int(it["n"]) - 2)
        assert posed.problem.parts[1].answer.text == "BA"[int(rejects)]
        decisions.add(rejects)
    assert len(decisions) == 2


def test_the_key_is_at_every_letter_though_the_one_slip_is_always_above_it():
    letters = Counter(posed.problem.parts[0].answer.text for posed in drawn(MEAN, 100, "choice"))
    assert min(letters[letter] for letter in "ABCDE") >= 10


@pytest.mark.parametrize("answer", ["a / 10", "0 * a"])
def test_options_are_found_for_a_key_with_few_likes(answer):
    for posed in drawn(f'{AB}answer = "{answer}"\nbetween = [0, 1]', 4, "choice"):
        assert all(0 <= float(option) <= 1 for option in posed.issued.options)


def test_a_condition_guards_a_division_and_no_slip_gives_the_key():
    slip = 'mistakes = [{ answer = "a / (b - a)^2", feedback = "No." }]'
    entry = f'{AB}require = "a != b"\nanswer = "a / (b - a)"\n{slip}'
    assert all(values(it)["b"] - values(it)["a"] not in (0, 1) for it in drawn(entry, 80))


def test_a_question_with_few_draws_uses_them_all_and_starts_again():
    firsts = [values(posed)["a"] for posed in drawn(AB + 'require = "a = b + 5"\nanswer = "a"', 8)]
    assert sorted(firsts) == [6, 6, 7, 7, 8, 8, 9, 9]


def test_a_twin_has_the_same_question_and_other_values():
    (first,) = drawn(MEAN)
    twin = drawn(slot_like(first.issued.given), 2)[1]
    assert twin.issued.given | {"drawn": 0} == first.issued.given | {"drawn": 0}
    assert values(twin) != values(first)


def test_a_fault_too_rare_for_the_sample_is_never_issued():
    entry = 'question = "{{ a }}?"\ndraw = { a = [1, 99999999] }\nanswer = "1 / (a - 1234567)"'
    one = slot(entry)
    given = one.family.draw(Chance(1), "exam")
    draws = (replace(given, drawn={"a": a}) for a in ("1234567", "1234569"))
    (posed,) = drawn(replace(one, family=replace(one.family, draw=lambda *_: next(draws))))
    assert posed.problem.parts[0].answer.text == "1/2"


def test_a_printed_result_is_what_the_key_starts_from():
    entry = 'question = "r is {{ r }}."\nlet = { y = "r * 300", r = "1 / 3" }\nanswer = "y"'
    (posed,) = drawn(entry)
    assert "r is 0.3333." in to_text(pages.key("Key", [posed]))
    assert posed.problem.parts[0].answer.text == "9999/100"


def test_a_solution_of_ones_own_quotes_a_line():
    entry = 'question = "It costs $500 and $600."\nlet = { a = 500, s_x = "a + 600" }\n'
    (posed,) = drawn(entry + 'answer = "s_x"\nsolution = "Add: {{ s_x|line }}."')
    page = to_text(pages.key("Key", [posed]))
    assert "It costs $500 and $600." in page
    assert "Add: sₓ = a + 600 = 500 + 600 = 1100." in page


def test_an_authors_text_stays_text():
    tag = "<script>{% raw %}#panic()"
    entry = f"""title = '{tag}'
        question = '''{{{{ w }}}} {tag}\n\n| {tag} | $\\text{{<script>}}$ |\n| {{{{ w }}}} | 1 |'''
        draw = {{ w = ['{tag} {{{{ a }}}} $x$'], a = [1, 9] }}
        answer = "20"
        mistakes = [{{ answer = "3", feedback = '{tag}' }}]"""
    key = pages.key("Key", drawn(entry))
    assert "<script>{" not in to_html(key)
    assert "<script><" not in to_html(key)
    assert f"{tag} {{{{ a }}}} $x$" in to_text(key)


@pytest.mark.parametrize("form", ["terminal", "html", "pdf", "moodle", "canvas"])
def test_a_drawn_word_stays_text_wherever_markup_puts_it(folder, form):
    word = "<b>#panic(){1:SA:=a}"
    question = "{{ w }} $x + {{ w }}$\n\n| a | b |\n| {{ w }} | 1 |\n\n```\n{{ w }}\n```\nSo?"
    entry = f"question = '''{question}'''\ndraw.w = ['{word}\x9b']\nanswer = 2"
    course_sites.generate(bank=f"format = 2\n[[problem]]\n{entry}")
    if form == "terminal":
        text = srmdrill("export", "set.json").out
    elif form in ("html", "pdf"):
        srmdrill("export", "set.json", "-o", path := folder / f"sheet.{form}")
        is_pdf = form == "pdf"
        text = PdfReader(path).pages[0].extract_text() if is_pdf else shown(path.read_text("utf-8"))
    else:
        (field,) = course_sites.exported(form)
        text = shown(field.text)
    in_maths = form not in ("moodle", "canvas")  # whose LaTeX has each sign by its number
    assert text.count(word) == 3 + in_maths
    assert "\x9b" not in text


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (AB + 'answer = "a / (b - 7)"', ["`answer`", "divides by zero", "b = 7", "`require`"]),
        (AB + 'answer = "r"\nlet = { r = "sqrt(a*b - 2)" }', ["`let.r`", "root", "a = 1"]),
        (AB + 'answer = "a"\nrequire = "a / (b - 2) > 0"', ["`require`", "b = 2"]),
        (AB + 'answer = "a"\nrequire = ["a > 0", "a > b + 9"]', ["`require`", "'a > b + 9'"]),
        (AB + 'answer = "a"\nrequire = ["a > b", "b > a"]', ["`require`", "no draw"]),
        (AB.replace("9]", "9999]") + 'answer = "a"\nrequire = "a = b"', ["`require`", "1 in 200"]),
        (AB + 'answer = "a"\nrequire = "a - b"', ["`require`", "compares"]),
        (AB + 'answer = "c"\nlet = { c = "d + 1", d = "c" }', ["`let`", "c uses d uses c"]),
        (AB + 'answer = "ab"', ["`answer`", "a*b"]),
        (AB + 'answer = "a"\nlet = { a = "2" }', ["`let.a`", "Rename"]),
        (AB + 'answer = "a"\nlet = { exp = "2" }', ["`let.exp`", "Rename"]),
        (AB + 'answer = "a / 2"\nkind = "count"', ["`answer`", "whole number"]),
        (AB + 'answer = "a / 8"\nbetween = [0, 1]', ["`between`", "a = 9"]),
        (AB + 'answer = "a"\nsolution = "{{ c }}"', ["`solution`", "The names are a, b"]),
        (AB + 'answer = "a"\nrequires = "a > 1"', ["Did you mean `require`?"]),
        (AB + 'answer = ["a", "b"]', ["`answer`", "interval"]),
        (
            AB + 'answer = "a + b"\nmistakes = [{ answer = "b + a", feedback = "No." }]',
            ["`mistakes` number 1", "too close to the key"],
        ),
        (
            AB + 'answer = "a"\nmistakes = [{ let = { b = "a" }, feedback = "No." }]',
            ["`mistakes` number 1", "changes no answer"],
        ),
        (
            AB + 'kind = "choice"\noptions = ["More", "Less"]\nanswer = ["a > b", "a < b"]',
            ["`answer`", "exactly one"],
        ),
        (AB + '[[problem.part]]\nquestion = "So?"\nanswer = "c"', ["part 1: `answer`", '"c"']),
        ('question = "?"\nanswer = "a"\ndraw = { a = [0.1, 0.5] }', ["`draw.a`", "step = "]),
        ('question = "?"\nanswer = "a"\ndraw = { a = [1, 2, 3] }', ["`draw.a`", "pick"]),
        ('question = "?"\nanswer = "a"\ndraw = { a = [9, 1] }', ["`draw.a`", "lower end first"]),
        ('question = "?"\nanswer = "a"\ndraw = { a = ["x", "y"] }', ["`answer`", "words"]),
        (
            'question = "?"\nanswer = "1 / (a - 0.3)"\ndraw.a = { from = 0, to = 1, step = 0.1 }',
            ["divides by zero", "a = 0.3"],
        ),
        (
            'question = "?"\nanswer = "1 / (a*b - 61 * 67)"\ndraw = { a = [2, 300], b = [2, 300] }',
            ["divides by zero", "a = 61 and b = 67"],
        ),
        (
            'question = "?"\nanswer = "1 / (max(x) - min(x))"\n'
            "draw.x = { from = 1, to = 99, count = 12 }",
            ["divides by zero"],
        ),
    ],
)
def test_a_fault_is_found_when_the_bank_is_read(folder, entry, words):
    (folder / "bank.toml").write_text(f'format = 2\n[[problem]]\nid = "mine"\n{entry}')
    assert srmdrill("generate", "--bank", "bank.toml").refused("problem 1 ('mine')", *words)


def test_any_entry_is_refused_or_else_makes_a_problem():
    random, made = Random(0), 0
    for make in [whole] * 15 + [spoiled] * 100:
        try:
            one = read_entry(make(random), markup=True)
        except InputError:
            continue
        (posed,) = drawn(one)
        assert set(statuses(posed, *(part.answer.text for part in posed.problem.parts))) == {
            "correct"
        }
        made += 1
    assert made > 10


def test_a_regression_with_many_parts_and_mistakes_is_within_the_limits():
    slips = ["n = 'count(x) - 1'", "b = 'sum(dx dy) / sum(dy^2)'", "a = 'mean(y) + b mean(x)'"]
    entry = """question = "{{ x }} and {{ y }}"
        draw = { x = { from = 1, to = 40, count = 15 }, y = { from = 10, to = 90, count = 15 } }
        require = ["max(x) > min(x)", "max(y) > min(y)"]
        part = [{ question = "b?", answer = "b" }, { question = "s?", answer = "s" }]
        [let]
        n = "count(x)"
        dx = "x - mean(x)"
        dy = "y - mean(y)"
        b = "sum(dx dy) / sum(dx^2)"
        a = "mean(y) - b mean(x)"
        s = "sqrt(sum((y - a - b x)^2) / (n - 2))"
        """ + "".join(f'[[mistakes]]\nlet.{it}\nfeedback = "No."\n' for it in slips)
    (posed,) = drawn(entry)
    fit = stats.linregress(*([float(it) for it in values(posed)[name]] for name in "xy"))
    assert float(posed.problem.parts[0].answer) == pytest.approx(fit.slope)


def test_a_format_1_bank_draws_nothing(folder):
    (folder / "bank.toml").write_text(f"[[problem]]{MEAN}")
    assert srmdrill("generate", "--bank", "bank.toml").refused("`draw`", "format = 2")


@pytest.mark.parametrize("style", ["open", "ranges"])
def test_a_corrected_key_keeps_everyones_values(style):
    for wrong in drawn(MEAN.replace("total / 3", "total / 2"), 3, style):
        given = corrected_given(wrong.issued.given, description(slot(MEAN)))
        assert (given["id"], given["drawn"]) == ("mean-claim", wrong.issued.given["drawn"])
        (correction,) = replace(wrong.issued, given=given).pose().corrections
        assert Fraction(correction.new.split()[0]) == sum(values(wrong).values()) / 3


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("a = [1, 9]", "a = [1, 9], d = [1, 2]", "drew a, b and c"),
        ('answer = "total / 3"', 'kind = "point"\nanswer = ["a", "b"]', "its parts"),
    ],
)
def test_a_correction_must_fit_what_was_issued(old, new, words):
    (posed,) = drawn(MEAN)
    entry = description(slot(MEAN.partition("mistakes")[0].replace(old, new)))
    with pytest.raises(InputError, match=words):
        corrected_given(posed.issued.given, entry)


@pytest.mark.parametrize("question", ["Add {a} and {b}.", "Add {{ a }} to b."])
def test_a_key_that_needs_a_value_that_is_never_printed_is_refused(question):
    with pytest.raises(InputError, match=r"never told. Write \{\{ [ab] \}\} in `question`"):
        slot(f'question = "{question}"\ndraw = {{ a = [1, 9], b = [1, 9] }}\nanswer = "a + b"')


@pytest.mark.parametrize(
    "rest",
    [
        'question = "{{ a }} and what make {{ total }}?"\nlet = { total = "a + b" }',
        'question = "What is twice {{ a }}?"\nrequire = "b = 2a"',
    ],
)
def test_a_drawn_value_may_be_left_for_the_student_to_find(rest):
    (posed,) = drawn(f'{rest}\ndraw = {{ a = [1, 9], b = [1, 9] }}\nanswer = "b"')
    assert statuses(posed, values(posed)["b"]) == ["correct"]


def test_only_degrees_of_freedom_that_the_sheet_prints_are_drawn():
    entry = 'question = "t for {{ n }}?"\ndraw = { n = [28, 42] }\nanswer = "2 t_table(n, 0.025)"'
    assert {values(each)["n"] for each in drawn(entry, 5)} == {28, 29, 30, 35, 40}


@pytest.mark.parametrize(
    ("lookup", "message"),
    [
        ("z_table(0.975)", "probability above a value, such as 0.025"),
        ("t_table(a, 0.2)", "a tail of 0.2, and the sheet's t table has only 0.1, "),
        ("chi_square_table(a + 20, 0.05)", "chi-square table has those up to 20"),
    ],
)
def test_a_value_that_the_tables_lack_must_be_printed(lookup, message):
    rest = f'draw = {{ a = [2, 9] }}\nlet = {{ c = "{lookup}" }}\nanswer = "a * c"'
    with pytest.raises(InputError, match=message):
        slot('question = "Scale {{ a }}."\n' + rest)
    assert drawn('question = "Scale {{ a }} by {{ c }}."\n' + rest)


def test_a_key_gives_a_slips_value_once_and_a_tail_its_own_line(examples):
    problems = [drawn(examples[it])[0] for it in ("A logistic model", "An interval for a mean")]
    key = to_text(Handout("Quiz", problems).key())
    assert re.search(r"• [\d.]+ is the odds", key)
    assert re.search(r"• [\d.]+: That is the probability of", key)
    assert re.search(r"tail = .* = 0.0\d+\n.*t_\(5 − 1, 0.0\d+\)", key)
