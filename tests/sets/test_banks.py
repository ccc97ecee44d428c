import re

import pytest

from tests.commands import key_of, srmdrill

pytestmark = pytest.mark.usefixtures("folder")

WCSS = 'id = "mine"\nfamily = "wcss"\n'
GIVEN = 'given = { points = [0.1, 0.2, "7/3"], clusters = [["A", "B"], ["C"]] }\n'


def generate(folder, text, *options):
    (folder / "bank.toml").write_text(text, encoding="utf-8")
    return srmdrill("generate", "--bank", "bank.toml", "-o", "s.json", *options)


def test_decimals_are_read_exactly_and_expect_is_never_the_key(folder):
    generate(folder, f'[[problem]]\n{WCSS}{GIVEN}expect = [0.15, "0.005", "0.00501"]')
    assert [part["answer"] for part in key_of("s.json").values()] == ["3/20", "1/200", "1/200"]


@pytest.mark.parametrize(
    ("kind", "answer", "typed"),
    [
        ("number", '"sqrt(17)"', "4.12"),
        ("number", "2.5", "5/2"),
        ("count", "3", "3"),
        ("point", '"(3/2, 4)"', "1.5, 4"),
        ("partition", '"{A,B},{C}"', "c|ba"),
        ("choice", '"C"', "(c)"),
    ],
)
@pytest.mark.parametrize("style", ["open", "choice"])
def test_an_authors_question_is_graded(folder, kind, answer, typed, style):
    text = f'[[problem]]\nquestion = "What?"\nkind = "{kind}"\nanswer = {answer}'
    assert generate(folder, text, "--style", style).status == 0
    typed = typed if style == "open" else key_of("s.json")["1"]["answer"]
    assert srmdrill("grade", "s.json", "-", "--json", typed=f"1: {typed}").json["score"] == 1


def test_an_entry_without_givens_is_drawn_fresh(folder):
    keys = []
    for seed in (1, 2):
        generate(folder, f'[[problem]]\n{WCSS}difficulty = "hard"', "--seed", seed, "--force")
        keys.append(key_of("s.json"))
    assert keys[0] != keys[1]


def test_a_statement_is_asked_as_true_or_false(folder):
    generate(folder, '[[statement]]\ntext = "K is chosen first."\ntrue = true\nwhy = "It is."')
    (part,) = key_of("s.json").values()
    assert (part["options"], part["answer"]) == (["True", "False"], "A")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('id = "mine"\nfamily = "wcs"', ["`family`", "wcss"]),
        (WCSS + "givn = {}", ["givn"]),
        (WCSS + "given = { points = [1, 2] }", ["`given`", "clusters"]),
        (WCSS + GIVEN.replace("0.2", '"x"'), ["points[1]", "number"]),
        (WCSS + GIVEN.replace("0.2", "1e999999"), ["points[1]", "12 digits"]),
        (WCSS + GIVEN.replace("0.2", "nan"), ["points[1]", "number"]),
        (WCSS + GIVEN.replace("0.2", "[1, 2]"), ["`points`", "length"]),
        (WCSS + GIVEN.replace('"C"', '"Z"'), ["`clusters`", "'Z'"]),
        (WCSS + GIVEN + 'expect = ["1"]', ["`expect`", "3 answers"]),
        (WCSS + GIVEN + 'expect = ["1", "2", "3"]', ["`expect`", "3/20"]),
        ('id = "mine"\nquestion = "What?"', ["answer"]),
        ('id = "mine"\nquestion = "What?"\nanswer = "sqrt("', ["`answer`"]),
        ('id = "mine"\nquestion = "What?"\nanswer = "1"\nkind = "essay"', ["kind"]),
    ],
)
def test_an_error_names_the_file_the_entry_and_the_field(folder, entry, words):
    assert generate(folder, f"[[problem]]\n{entry}").refused("bank.toml", "'mine'", *words)


@pytest.mark.parametrize(
    ("text", "words"),
    [("# soon", ["no [[problem]]"]), ("[[problem]\n", ["line 1"]), ("format = 3", ["format 2"])],
)
def test_a_file_that_is_no_bank_is_refused(folder, text, words):
    assert generate(folder, text).refused("bank.toml", *words)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("question = “What?”", ["line 2", "“What?”", "curly"]),
        ('question =\xa0"What?"', ["line 2", "no-break space"]),
        ("question = 'An insurer's loss?'", ["line 2", "apostrophe"]),
        ('question = "One,\ntwo."', ["line 2", "Several lines"]),
        ("question = '''One,\ntwo.", ["never closed"]),
        ("answer = 7/3", ["line 2", "in quotes"]),
        ("let = { a = 1, b = a + 1 }", ["line 2", "in quotes"]),
        ("times_100 = True", ["lower case"]),
        ("answer = 1\nanswer = 2", ["comes twice"]),
        ("answer = 1e" + "9" * 30, ["too many digits"]),
        ("answer = " + "9" * 5_000, ["too many digits"]),
        ("answer = " + "[" * 5_000, ["nested"]),
        ('famly = "vif"', ["problem 1", "Did you mean `family`?"]),
        ('family = "vif"\ncount = "2"', ["`count`", "with no quotes"]),
        ('family = "vif"\n[[problems]]', ["Did you mean `problem`?"]),
        ('family = "vif"\n[statement]', ["[[statement]]"]),
        ('family = "vif"\n[[statement]]\nanswer = true', ["statement 1", "text, true, why"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_slip_in_typing_a_bank_is_named(folder, lines, words):
    assert generate(folder, f"[[problem]]\n{lines}").refused("bank.toml", *words)


@pytest.mark.parametrize("style", ["open", "choice", "ranges"])
@pytest.mark.parametrize("bank", ["cluster-shapes", "concepts"])
def test_a_shipped_banks_key_scores_full_marks(bank, style):
    assert srmdrill("generate", "--bank", bank, "--style", style, "-o", "s.json").status == 0
    typed = "".join(f"{name}: {part['answer']}\n" for name, part in key_of("s.json").items())
    marks = srmdrill("grade", "s.json", "-", "--json", typed=typed).json
    assert marks["score"] == marks["out_of"] > 10


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("2c: A1 A2 M | B1 B2", True),
        ("2c: A1 A2 | B1 B2 M", True),
        ("3a: 1505/6, 2233/10, 196, 497/3, 245/2, 35/2", True),
        ("3a: 1505/6, 1339/6, 196, 497/3, 245/2, 35/2", False),
        ("1a: 82, 39.25, 4, 39.25, 102", False),
    ],
)
def test_the_tutorials_slips_are_put_right(typed, right):
    srmdrill("generate", "--bank", "cluster-shapes", "-o", "s.json")
    assert (srmdrill("grade", "s.json", "-", "--json", typed=typed).json["score"] == 1) == right


def score(typed):
    return srmdrill("grade", "s.json", "-", "--json", typed=f"1: {typed}").json["score"]


@pytest.mark.parametrize(
    ("question", "answer", "right", "wrong"),
    [
        ("What?", "2.33", ["7/3", "2.33", "2.333"], ["5/2", "2.35"]),
        ("What?", "1.41", ["sqrt(2)"], ["sqrt(3)"]),
        ("What?", '"7/3"', ["2.33"], ["233/100"]),
        ("What?", '"63.2%"', ["63.2%", "63.2", "63.20 %", "0.632"], ["6.32", "62.5%"]),
        ("What percentage is left?", "63.2", ["63.2%", "63.2"], ["36.8%"]),
        ("What is left (%)?", "4", ["4%", "4"], ["400%%", "40%"]),
        ("What share is left?", "0.632", ["63.2%", "0.632"], ["0.632%", "63.2"]),
        ("Find the 90th percentile.", "12", ["12"], ["12%"]),
    ],
)
def test_an_authors_number_takes_each_right_form(folder, question, answer, right, wrong):
    assert generate(folder, f'[[problem]]\nquestion = "{question}"\nanswer = {answer}').status == 0
    assert list(map(score, right + wrong)) == [1] * len(right) + [0] * len(wrong)


@pytest.mark.parametrize("key", ['"63.2%"', "0.632"])
def test_a_mistake_may_be_a_percentage(folder, key):
    slip = 'mistakes = [{ answer = "36.8%", feedback = "Out of bag." }]'
    generate(folder, f'[[problem]]\nquestion = "What?"\nanswer = {key}\n{slip}')
    assert "Out of bag." in srmdrill("grade", "s.json", "-", typed="1: 36.8%").out


@pytest.mark.parametrize(
    ("kind", "answer", "typed"),
    [("interval", "(1, 2.5)", "[1, 2.5]"), ("direction", "(3, -4)", "-3, 4")],
)
def test_an_author_may_ask_for_an_interval_or_a_direction(folder, kind, answer, typed):
    generate(folder, f'[[problem]]\nquestion = "What?"\nkind = "{kind}"\nanswer = "{answer}"')
    assert (score(typed), score("3, 4")) == (1, 0)


CHOICE = '[[problem]]\nquestion = "Which?"\nkind = "choice"\n'


@pytest.mark.parametrize(
    "entry",
    [
        'options = ["C", "D", "A"]\nanswer = "A"',
        'options = ["b", "a"]\nanswer = "a"',
        'options = ["B", "C", "x"]\nanswer = "x"\nmistakes = [{ answer = "B", feedback = "No." }]',
    ],
)
def test_a_letter_that_is_another_options_text_is_refused(folder, entry):
    assert generate(folder, CHOICE + entry).refused("bank.toml", "ambiguous", '"option ')


@pytest.mark.parametrize(
    ("options", "answer", "letter"),
    [("CDA", "option C", "C"), ("CDA", "D", "B"), ("ABC", "B", "B"), (["x", "AB"], "AB", "B")],
)
def test_a_choice_with_one_reading_is_taken(folder, options, answer, letter):
    generate(folder, f'{CHOICE}options = {list(options)}\nanswer = "{answer}"')
    assert key_of("s.json")["1"]["answer"] == letter


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("field", ["question", "solution"])
@pytest.mark.parametrize(
    "text",
    [r"\bar{x} = \frac{1}{n}", r"2 \times \theta", r"$\rho$", r"$a \ne b$", r"$\nu$", r"\sigma"],
)
def test_a_command_in_double_quotes_is_refused_with_the_cure(folder, version, field, text):
    entry = {"question": "What?", "answer": "1", field: text}
    lines = "".join(f'{name} = "{value}"\n' for name, value in entry.items())
    bank = f"format = {version}\n[[problem]]\n{lines}"
    assert generate(folder, bank).refused("bank.toml", "single quotes")
    assert generate(folder, bank.replace('"', "'")).status == 0


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    "text", ['"Data:\\nx\\t1 2\\ne 3 4\\n\\nWhat?"', "'''\nData:\nx 1 2\ne 3 4\nWhat?'''"]
)
def test_lines_are_kept(folder, version, text):
    shown = generate(folder, f"format = {version}\n[[problem]]\nquestion = {text}\nanswer = 1").out
    assert "Data:\nx 1 2\ne 3 4\n" in shown


MARKED_UP = r"""
[[problem]]
question = 'Is $\alpha$ **big**?'
kind = "choice"
options = ['$\beta$', 'No']
answer = "B"
solution = '$\gamma$'
mistakes = [{ answer = "A", feedback = '$\delta$' }]

[[problem]]
family = "statements"
given = { statements = [{ text = '$\lambda$', true = true, why = '$\mu$' }] }

[[statement]]
text = '$\pi$'
true = true
why = '$\sigma$'
"""


@pytest.mark.parametrize("header", ["", "format = 1", "format = 2"])
def test_only_format_2_has_markup(folder, header):
    assert generate(folder, header + MARKED_UP).status == 0
    (folder / "bank.toml").unlink()
    key = srmdrill("export", "s.json", "--key").out
    key += srmdrill("grade", "s.json", "-", typed="1: A").out
    assert [symbol in key for symbol in "αβγδλμπσ"] == ["2" in header] * 8
    assert (r"Is $\alpha$ **big**?" in key) == ("2" not in header)


@pytest.mark.parametrize("symbol", ["alpha", "beta", "gamma", "delta", "mu", "sigma"])
@pytest.mark.parametrize("fault", [r"\nosuch", "{{ x }}"])
def test_markup_that_cannot_be_read_is_refused_at_once(folder, symbol, fault):
    bank = MARKED_UP.replace(f"\\{symbol}", fault)
    assert generate(folder, "format = 2" + bank).refused("bank.toml", fault.strip("\\{ }"))
    assert generate(folder, bank).status == 0


def test_a_format_in_quotes_is_not_taken_for_a_newer_one(folder):
    (folder / "b.toml").write_text('format = "2"\n[[problem]]\nfamily = "wcss"\n')
    assert srmdrill("generate", "--bank", "b.toml").refused("`format` is '2'", "bare number")


def test_a_word_from_a_list_may_be_in_any_case_and_a_wrong_one_gets_the_list(folder):
    entry = """[[problem]]\nfamily = "binary-predict"\ndifficulty = "{}"
        given = {{ link = "{}", coefficients = [-1, 0.5], x = [2] }}"""
    assert generate(folder, entry.format("tough", "logit")).refused("easy, exam and hard")
    assert generate(folder, entry.format("hard", "log")).refused("`link`", "probit", "cloglog")
    assert generate(folder, entry.format("HARD", "Logit")).status == 0


@pytest.mark.parametrize("style", ["choice", "ranges"])
@pytest.mark.parametrize(
    ("family", "given", "low", "high"),
    [
        ("node-impurity", "counts = [5, 5]", 0, 1),
        ("node-impurity", "counts = [10, 0]", 0, 1),
        ("autocorrelation", "series = [1, 2, 3, 2], lag = 1", -1, 1),
        ("pca-two-variables", "covariance = [[2, 0], [0, 2]]", 0.5, 1),
        ("vif", "r_squared = 0", 1, 100),
    ],
)
def test_a_round_key_gets_options_that_are_possible(folder, family, given, low, high, style):
    entry = f'[[problem]]\nfamily = "{family}"\ngiven = {{ {given} }}'
    assert generate(folder, entry, "--style", style, "--seed", 1).status == 0
    (part,) = key_of("s.json").values()
    numbers = re.findall(r"-?[\d.]+", " ".join(part["options"]).replace("−", "-"))
    assert len(numbers) >= 5
    assert all(low <= float(number) <= high for number in numbers)
