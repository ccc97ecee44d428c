"""Marks that are put right: by a table of adjustments, a corrected bank, or a dropped problem."""

import csv
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from srmdrill.sets import storage
from tests.commands import key_of, srmdrill

BANK = """format = 2
title = "Quiz"

[[problem]]
family = "wcss"
points = 5
given = { points = [1, 2, 3, 9, 10, 14], clusters = [["A", "B", "C"], ["D", "E", "F"]] }

[[problem]]
id = "mean"
question = "Find the mean of {{ a }} and {{ b }}."
draw = { a = [10, 40], b = [50, 90] }
answer = "(a + b) / 4"
points = 2

[[statement]]
text = "K-means needs K before it starts."
true = false
why = "Because."
"""
CORRECTED = BANK.replace("/ 4", "/ 2")
ROSTER = "id,name,email\n0073,Ann One,ann@example.edu\n0074,Bo Two,\n0075,Cy Three,\n"
HEADER = "id,part,points,reason\n"


def generate(bank, *options, roster=ROSTER):
    Path("b.toml").write_text(bank)
    Path("r.csv").write_text(roster)
    made = ["--bank", "b.toml", "--roster", "r.csv", "--html", "-o", "q.json"]
    return srmdrill("generate", *made, *options)


def students():
    return storage.load(Path("q.json")).students


def total(student):
    return sum(map(int, student.problems[1].given["drawn"].values()))


def codes():
    return [storage.identity(each.problems) for each in students()]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Ann finds the mean and has 6. Bo has the wrong key's answer, and 5⅓. Cy is absent."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(place := tmp_path_factory.mktemp("quiz"))
        assert generate(BANK, "--seed", 1).status == 0
        ann, bo, _ = map(total, students())
        rows = f"ID,1a,1b,1c,2,3\n0073,2,2,16,{ann}/2,B\n0074,2,2,0,{bo}/4,A\n"
        Path("a.csv").write_text(rows)
    return place


@pytest.fixture(autouse=True)
def quiz(made, folder):
    shutil.copytree(made, folder, dirs_exist_ok=True)


def grade(*options):
    return srmdrill("grade", "q.json", "a.csv", *options)


def adjusted(rows, *options, header=HEADER):
    Path("adjust.csv").write_text(header + rows, encoding="utf-8")
    return grade("--adjust", "adjust.csv", *options)


def scores(result):
    return [each["score"] and round(each["score"], 2) for each in result.json["students"]]


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("", [6, 5.33, None]),
        ("73,,−1.5,late", [4.5, 5.33, None]),
        ("ann@example.edu,Total,(2),late, again", [4, 5.33, None]),
        ('0073,,"– 0,5 pts",late\n0073,,+1,bonus', [6.5, 5.33, None]),
        ("0074,Q1(c),1.67,", [6, 7, None]),
        ("0074,1,2,\n0074,3,0.5,", [6, 4.5, None]),
        ("0073,,-8,copied\n0073,,1,bonus", [0, 5.33, None]),
        ("0075,,-1,late\n0075,1,5,", [6, 5.33, None]),
        ("0075,1,4,oral\n0075,2,1,oral\n0075,3,0,oral", [6, 5.33, 5]),
    ],
)
def test_a_row_sets_a_mark_or_changes_the_total(rows, expected):
    assert scores(adjusted(rows, "--json")) == expected


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("0099,,1,", "not in the class"),
        (",,1,", "no ID"),
        ("0073,1d,1,", "1a, 1b and 1c"),
        ("0073,4,1,", "3 problems"),
        ("0073,1:00 AM,1,", "Q1a"),
        ("0073,1.00E+00,1,", "Q1a"),
        ("0073,2,2.5,", "worth 2 points"),
        ("0073,,-10,", "worth 8 points"),
        ("0073,2,-1,", "no sign"),
        ("0073,,-10%,", "in points"),
        ("0073,2,1/2,", "not a number"),
        ("0073,2,,", "no points"),
        ("0073,,-1,5,late", "-1.5"),
        ("0073,2,#REF!,", "error value"),
        ("0073,1,4,\n73,1b,1,", "row 2 also sets 1"),
        ("0073,,-1,late\n0073,,-1,late", "repeats row 2"),
    ],
)
def test_a_row_in_doubt_is_refused_by_its_number(rows, cause):
    assert adjusted(rows).refused(f"adjust.csv, row {2 + rows.count(chr(10))}:", cause)


def test_a_column_that_may_hold_the_parts_is_not_passed_over():
    assert adjusted("0073,2,1,x", header="id,exercise,points,reason\n").refused('"exercise"')
    assert adjusted("0073,Bo Two,1", header="id,name,points\n").refused("fits Bo Two")
    assert scores(adjusted("Bo Two;-1", "--json", header="Fall\nName;Points\n"))[1] == 4.33


def test_a_workbooks_percentage_is_not_a_tenth_of_a_point():
    book = Workbook()
    book.active.append(HEADER.strip().split(","))
    book.active.append([73, None, -0.1, "late"])
    book.save("adjust.xlsx")
    assert scores(grade("--adjust", "adjust.xlsx", "--json"))[0] == 5.9
    book.active["C2"].number_format = "0%"
    book.save("adjust.xlsx")
    assert grade("--adjust", "adjust.xlsx").refused("row 2", '"-10%"')


def test_a_row_without_its_usual_effect_is_reported():
    told = words(adjusted("0075,,-1,\n0073,,4,\n0074,,-7,\n0073,3,1,", "--drop", 3).out)
    for row, outcome in enumerate(("has no score", "9 out of 7", "left with 0", "dropped"), 2):
        assert outcome in told.partition(f"in row {row}:")[2].partition("•")[0]


def test_adjustments_reach_every_file():
    files = ["-o", "g.xlsx", "--report", "r.txt", "--feedback", "back", "--feedback-format", "txt"]
    result = adjusted("0073,,-1,=late\n0074,1c,1,right method", *files)
    assert "0 to 1 right method" in words(result.out)
    header, ann, bo, _ = load_workbook("g.xlsx").active.values
    assert (header[-2], ann[2], ann[-2], bo[2], bo[6]) == ("adjustment", 5, -1, 6.3333, 1)
    assert ann[-1] == "1 point taken off the total: =late."
    ann, bo = (words(Path(f"back/graded-{own}.txt").read_text()) for own in ("0073", "0074"))
    assert "feedback: 5 out of 8" in ann and "=late" in ann
    assert "right method" in bo and "adjusted to 1/1.67" in bo
    report = words(Path("r.txt").read_text())
    assert "the mean is 5.67" in report and "total for 1 student" in report and "late" not in report


def test_the_set_keeps_its_adjustments_for_every_later_run():
    rows = "0073,,-1.25,late\n0074,1c,1.67,method\n0075,1,4,\n0075,2,1,\n0075,3,0,"
    first = adjusted(rows, "--json").json
    Path("adjust.csv").unlink()
    assert grade("--json").json == first
    assert generate(BANK, roster=ROSTER + "0076,Di Four,\n").status == 0
    assert scores(grade("--json")) == [4.75, 7, 5, None]
    assert generate(BANK, "--force", roster=ROSTER.replace("0074,Bo Two,\n", "")).status == 0
    assert scores(grade("--json")) == [4.75, 5]


def test_one_students_own_answers_get_the_gradebooks_score():
    adjusted("0074,1c,1,right method\n0074,,-2,late")
    Path("own.txt").write_text(f"1a: 2\n1b: 2\n1c: 0\n2: {total(students()[1])}/4\n3: A")
    alone = ["grade", "q.json", "own.txt", "--student"]
    own, in_class = srmdrill(*alone, 74, "--json").json, grade("--json").json["students"][1]
    assert own == {name: in_class[name] for name in own}
    assert (own["score"], len(own["adjustments"])) == (13 / 3, 2)
    shown = srmdrill(*alone, 74, "-o", "key.txt").out
    for text in map(words, (shown, Path("key.txt").read_text())):
        assert "4.33 out of 8" in text and "off the total: late" in text
    assert "adjustments" not in srmdrill(*alone, 73, "--json").json


def test_only_force_takes_an_adjustment_back():
    adjusted("0073,,-1,late\n0074,2,0,copied", "-o", "g.csv")
    assert adjusted("0073,,-2,late").refused("Bo Two", "--force")
    assert scores(adjusted("0073,,-2,late\n0074,2,1,copied", "--json")) == [4, 4.33, None]
    told = adjusted("", "--force", "-o", "new.csv").err
    assert "Ann One (ID 0073) and Bo Two" in told and "may differ: g.csv" in told
    assert scores(grade("--json")) == [6, 5.33, None]


def test_a_kept_mark_that_is_now_more_than_its_problem_is_worth_is_refused():
    adjusted("0074,1,4,")
    Path("b.toml").write_text(BANK.replace("= 5", "= 3"))
    assert grade("--bank", "b.toml").refused("Bo Two", "worth 3 points")
    assert scores(adjusted("0074,1,2.5,", "--bank", "b.toml", "--json"))[1] == 4.5


def test_a_set_on_standard_input_cannot_keep_a_change():
    piped = srmdrill("grade", "-", "a.csv", "--drop", 1, typed=Path("q.json").read_text())
    assert piped.refused("as a file")


def grade_shared(responses, *options, name="s.csv", bonus_for=""):
    """Everyone has 1 mark of their own."""
    if not Path("s.json").exists():
        Path("s.toml").write_text('[[problem]]\nquestion = "What?"\nanswer = 4\npoints = 1')
        srmdrill("generate", "--bank", "s.toml", "-o", "s.json")
    header, *rows = responses.split("|")
    Path(name).write_text("\n".join([f"{header},Q1", *(f"{row},4" for row in rows)]))
    if bonus_for:
        Path("adjust.csv").write_text(f"{HEADER}{bonus_for},,0.5,bonus")
        options += ("--adjust", "adjust.csv")
    return srmdrill("grade", "s.json", name, "--json", *options)


@pytest.mark.parametrize(
    ("responses", "own"),
    [
        ("email|ann@example.edu|0074", "ann@example.edu"),
        ("id|73|74", "73"),
        ("name|One Ann|Bo Two", "One Ann"),
        ("email,name|a@home.test,Ann One|b@home.test,Bo Two", "a@home.test"),
        ("id,name|0073,Annie|0074,Bo", "0073"),
    ],
)
def test_a_shared_sets_adjustment_follows_its_student_with_a_roster_or_without(responses, own):
    listed = ["--roster", "r.csv"]
    assert scores(grade_shared(responses, *listed, bonus_for="0073")) == [1.5, 1, None]
    assert scores(grade_shared(responses)) == [1.5, 1]
    assert scores(grade_shared(responses, bonus_for=own)) == [1.5, 1]
    assert scores(grade_shared(responses, *listed)) == [1.5, 1, None]


def test_force_keeps_a_shared_sets_adjustments_in_the_set_that_it_replaces():
    grade_shared("id|1|2", bonus_for="1")
    again = srmdrill("generate", "--bank", "s.toml", "-o", "s.json", "--force")
    assert "Only s-replaced.json has your corrections and adjustments" in again.err
    assert scores(srmdrill("grade", "s-replaced.json", "s.csv", "--json")) == [1.5, 1]


def test_each_section_of_a_shared_set_keeps_its_own_adjustments():
    first, second = "id,name|1,Ann One|2,Bo Two", "id,name|1,Di Four|2,Ed Five"
    grade_shared(first, bonus_for="1")
    assert scores(grade_shared(second, name="t.csv")) == [1, 1]
    assert scores(grade_shared(second, name="t.csv", bonus_for="2")) == [1, 1.5]
    assert scores(grade_shared(first, name="saved again.csv")) == [1.5, 1]


@pytest.mark.parametrize(
    ("responses", "name"),
    [("id|1|2", "t.csv"), ("id,name|9,Ann One|2,Bo Two", "t.csv"), ("id|8|9", "s.csv")],
)
def test_an_adjustment_that_may_be_for_someone_here_is_neither_guessed_nor_lost(responses, name):
    grade_shared("id,name|1,Ann One|2,Bo Two", bonus_for="1")
    assert grade_shared(responses, name=name).refused("Ann One", "--adjust")
    assert scores(grade_shared(responses, "--force", name=name)) == [1, 1]
    assert scores(grade_shared("id,name|1,Ann One|2,Bo Two")) == [1.5, 1]


@pytest.mark.parametrize("how", ["grade", "generate", "generate --force"])
def test_a_corrected_key_moves_marks_and_redraws_nothing(how):
    printed, sheets = codes(), Path("q.html").read_bytes()
    files = ["-o", "g.csv", "--feedback", "back", "--feedback-format", "txt"]
    grade(*files)
    Path("b.toml").write_text(CORRECTED)
    if how == "grade":
        files += ["--bank", "b.toml"]
    else:
        assert "change to problem 2" in generate(CORRECTED, *how.split()[1:]).err
    told = words(grade(*files).out)
    assert "Ann One (ID 0073) 2: 0 to 2 8" in told
    assert "Bo Two (ID 0074) 2: 2 to 0 3.33" in told
    assert (codes(), Path("q.html").read_bytes()) == (printed, sheets)
    assert "has been corrected" in words(Path("back/graded-0074.txt").read_text())
    assert scores(grade("--json")) == [8, 3.33, None]
    assert generate(CORRECTED, roster=ROSTER + "0076,Di Four,\n").status == 0
    for student in students():
        key = key_of("q.json", "--student", student.id)["2"]["answer"]
        assert Fraction(key) == Fraction(total(student), 2)


def test_points_and_a_statement_are_corrected_wherever_their_entries_now_stand():
    top, first, rest = BANK.replace("false", "true").replace("= 5", "= 3").split("[[problem]]")
    second, statement = rest.split("[[statement]]")
    moved = f"{top}[[problem]]{second}[[problem]]{first}[[statement]]{statement}"
    Path("b.toml").write_text(moved)
    result = grade("--bank", "b.toml", "--json")
    assert (scores(result), result.json["students"][0]["out_of"]) == ([3, 5, None], 6)


def test_moved_marks_are_listed_until_a_gradebook_has_them():
    Path("b.toml").write_text(CORRECTED)
    assert "2: 0 to 2" in grade("--bank", "b.toml").out
    assert "2: 0 to 2" in grade("-o", "g.csv").out
    assert "No more marks move" in words(grade("-o", "g.csv").out)
    told = grade("--drop", 3, "-o", "new.csv")
    assert "3: 1 to 0" in told.out and "2: 0 to 2" not in told.out
    assert "may differ: g.csv." in told.err


def test_a_correction_can_be_taken_back():
    for bank in (CORRECTED, BANK, BANK.replace("points = 2", 'points = 2\nsolution = "Add."')):
        Path("b.toml").write_text(bank)
        told = words(grade("--bank", "b.toml").out)
    assert "2: 2 to 0 6" in told


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("the mean", "the sum", "no longer read"),
        ("{{ b }}", "{{ b }}{{ a }}", "no longer read"),
        ("10, 14]", "10, 15]", "no longer read"),
        ("b = [50, 90]", "b = [50, 90], c = [1, 2]", "drew a and b"),
        (BANK[BANK.index("[[statement]]") :], "", "--drop"),
    ],
    ids=range(5),
)
def test_another_question_is_no_correction(old, new, cause):
    stored = Path("q.json").read_bytes()
    assert generate(CORRECTED.replace(old, new)).refused("b.toml", cause)
    assert grade("--bank", "b.toml").refused("b.toml", cause)
    assert Path("q.json").read_bytes() == stored


def test_a_dropped_problem_stays_dropped_until_it_is_restored():
    printed = codes()
    assert "Problem 2 is dropped. Marks move for 1 student" in words(grade("--drop", 2).out)
    assert generate(BANK, roster=ROSTER + "0076,Di Four,\n").status == 0
    assert codes()[:3] == printed
    assert "Dropped" in srmdrill("export", "q.json", "--student", "0076").out
    srmdrill("export", "q.json", "--format", "moodle", "-o", "q.xml")
    assert "Find the mean of" not in Path("q.xml").read_text(encoding="utf-8")
    grade("-o", "g.csv", "--report", "r.txt", "--feedback", "back", "--feedback-format", "txt")
    with Path("g.csv").open(encoding="utf-8-sig") as file:
        bo = list(csv.DictReader(file))[1]
    assert (bo["score"], bo["out_of"], bo["2"]) == ("3.3333", "6", "")
    assert grade("--drop", 1, "--drop", 3).refused("every problem")
    assert grade("--drop", 4).refused("no problem 4")
    assert scores(grade("--restore", 2, "--json")) == [6, 5.33, None, None]


def shared(entry, answers, corrected):
    Path("s.toml").write_text(f'[[problem]]\nquestion = "What?"\n{entry}')
    srmdrill("generate", "--bank", "s.toml", "-o", "s.json")
    Path("s.toml").write_text(f'[[problem]]\nquestion = "What?"\nanswer = {corrected}')
    Path("s.csv").write_text("ID,Q1\n" + "".join(f"s{at},{it}\n" for at, it in enumerate(answers)))
    return srmdrill("grade", "s.json", "s.csv", "--bank", "s.toml", "--json")


def test_a_key_in_no_option_gives_everyone_the_mark():
    result = shared('answer = 4\nstyle = "choice"', [*"ABCDE", "none of these"], 4321.5)
    assert scores(result) == [1] * 6
    assert sum(bool(each["moved_marks"]) for each in result.json["students"]) == 5


def test_a_corrected_key_takes_the_digits_that_the_sheet_asked_for():
    assert scores(shared("answer = 4.12", ["0.04", "0.06", "4.12"], 0.0412)) == [1, 0, 0]


def test_a_format_1_set_keeps_its_codes():
    shutil.copy(Path(__file__).parents[1] / "stored" / "format-1" / "class.json", "q.json")
    printed, first = codes(), students()[0].id
    Path("a.csv").write_text(f"ID,Part,Answer\n{first},1a,1\n")
    assert grade("--drop", 1).status == 0
    assert students()[0].problems[0].dropped
    assert codes() == printed
