import json
import sys
import zipfile
from pathlib import Path

import pexpect
import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from srmdrill.sets.issued import Issued
from tests.commands import key_of, srmdrill

ROSTER = "id,name\n0073,Student One\n0074,=1+1\n../x,<b>#x\n"
LATE = ROSTER.replace("name\n", "name\n0001,Late Student\n")
OPTIONS = ["-n", 2, "--family", "wcss", "--family", "merge-sequence"]

pytestmark = pytest.mark.usefixtures("folder")


def generate(*options, roster=ROSTER, name="q.json", pages=("--html",)):
    Path("r.csv").write_text(roster, encoding="utf-8")
    return srmdrill("generate", "--roster", "r.csv", "-o", name, *OPTIONS, *pages, *options)


def stored(name="q.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def variants(name="q.json"):
    return {student["id"]: student["problems"] for student in stored(name)["students"]}


def test_a_problem_is_not_posed_again_between_its_drawing_and_its_pages(monkeypatch):
    posed, pose = [], Issued.pose
    monkeypatch.setattr(Issued, "pose", lambda issued: posed.append(issued) or pose(issued))
    assert generate(pages=()).status == 0
    # The first student's are the model for the others.
    assert {each.tag for each in posed} == {each["tag"] for each in variants()["0073"]}


def test_each_student_starts_a_sheet_and_has_their_own_code_on_each_page():
    assert generate(pages=()).status == 0
    pages = [page.extract_text() for page in PdfReader("q.pdf").pages]
    keys = "".join(page.extract_text() for page in PdfReader("q-key.pdf").pages)
    header, *rows = load_workbook("q-responses.xlsx").active.iter_rows()
    assert [cell.value for cell in header[3:]] == list(key_of("q.json", "--student", "0073"))
    assert [row[0].value for row in rows] == ["0073", "0074", "../x"]
    assert len({row[2].value for row in rows}) == 3
    for row in rows:
        name, code = row[1].value, row[2].value
        own = [number for number, page in enumerate(pages) if name in page]
        assert own[0] % 2 == 0
        assert own == [number for number, page in enumerate(pages) if code in page]
        assert name in keys
        assert code in keys
        assert all(cell.number_format == "@" and cell.data_type != "f" for cell in row)


def test_what_is_printed_is_what_is_stored():
    generate("--seed", 1)
    for options, name in (([], "q.html"), (["--key"], "q-key.html")):
        srmdrill("export", "q.json", *options, "-o", "again.html", "--force")
        assert Path("again.html").read_bytes() == Path(name).read_bytes()
    keys = Path("q-key.html").read_text(encoding="utf-8")
    for own in variants():
        parts = key_of("q.json", "--student", own).values()
        numbers = [part["answer"] for part in parts if part["kind"] == "number"]
        assert numbers
        assert all(number in keys for number in numbers if "sqrt" not in number)


def test_the_default_seed_is_long_and_only_in_the_set(folder):
    (folder / "r.csv").write_text(ROSTER)
    result = srmdrill("generate", "--roster", "r.csv", "--pdf", "--html", *OPTIONS)
    seed = stored("r-quiz.json")["seed"]
    assert int(seed) > 2**90
    sheets = PdfReader("r-quiz.pdf")
    texts = [result.out, result.err, str(sheets.metadata), *map(str, folder.iterdir())]
    texts += [page.extract_text() for page in sheets.pages]
    texts.append((folder / "r-quiz.html").read_text(encoding="utf-8"))
    with zipfile.ZipFile("r-quiz-responses.xlsx") as book:
        texts += [book.read(name).decode() for name in book.namelist()]
    assert not any(seed[:12] in text for text in texts)
    assert "guess" not in result.err


def test_with_a_seed_a_variant_depends_on_the_id_alone():
    assert "could guess" in generate("--seed", 5).err
    generate("--seed", 5, roster=LATE.replace("Student One", "Renamed"), name="other.json")
    assert variants().items() < variants("other.json").items()


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_a_late_student_changes_nothing_else(options):
    generate()
    seed, before = stored()["seed"], variants()
    assert "Added 1 student." in generate(*options, roster=LATE).err
    assert stored()["seed"] == seed
    assert list(variants().items())[:3] == list(before.items())
    assert load_workbook("q-responses.xlsx").active["A5"].value == "0001"


@pytest.mark.parametrize(
    ("options", "roster", "writes_another"),
    [([], ROSTER, False), ([], LATE, True), (["--force", "-n", 3], ROSTER, True)],
)
def test_typed_responses_are_never_replaced(options, roster, writes_another):
    generate()
    book = load_workbook("q-responses.xlsx")
    book.active["D2"] = "3/4"
    book.save("q-responses.xlsx")
    typed = Path("q-responses.xlsx").read_bytes()
    assert "left as it is" in generate(*options, roster=roster).err
    assert Path("q-responses.xlsx").read_bytes() == typed
    assert Path("q-responses-2.xlsx").exists() == writes_another


@pytest.mark.parametrize("name", ["q.html", "q-key.html"])
def test_a_page_that_belongs_to_no_set_is_replaced_only_by_force(name):
    Path(name).write_text("last year's quiz")
    assert generate().refused(name, "--force")
    assert srmdrill("generate", "-o", "q.json", "--html").refused(name, "--force")
    assert Path(name).read_text() == "last year's quiz"
    assert generate("--force").status == 0


def test_answers_never_replace_the_students_sheets():
    generate()
    Path("a.csv").write_text("ID,1a,1b\n0073,1,2\n")
    assert srmdrill("export", "q.json", "--key", "-o", "q.html").refused("q.html", "question sheet")
    assert srmdrill("grade", "q.json", "a.csv", "-o", "q.html").refused("q.html", "question sheet")
    assert srmdrill("export", "q.json", "-o", "q.html").status == 0


def test_a_character_that_no_font_has_stops_no_pdf():
    unknown = "\U0010fffd"  # for private use
    assert "No font" in generate("--pdf", roster=f"id,name\n1,Zoë{unknown}\n2,Two\n").err
    assert stored()["students"][0]["name"] == f"Zoë{unknown}"
    assert unknown in Path("q.html").read_text(encoding="utf-8")
    Path("a.csv").write_text(f"ID,1a,1b\n1,3,4\n2,{unknown},2\n", encoding="utf-8")
    srmdrill("export", "q.json", "--student", 1, "-o", "one.pdf")
    srmdrill("grade", "q.json", "a.csv", "-o", "all.pdf")
    for name in ("q.pdf", "q-key.pdf", "one.pdf", "all.pdf"):
        assert "Zoë\ufffd" in PdfReader(name).pages[0].extract_text()


def test_another_quiz_or_class_or_a_changed_id_is_refused():
    generate()
    before = stored()
    for options in (["-n", 3], ["--difficulty", "hard"], ["--seed", 1]):
        assert generate(*options).refused("q.json", "--force")
    retitled = generate("--title", "Quiz 2")
    assert retitled.refused("q.json", "a new -o")
    assert "--force" not in retitled.err
    assert generate(roster="id\n5\n6\n").refused("q.json", "--force")
    assert generate(roster=ROSTER.replace("0073,Student One", "73,Another")).refused(
        "0073", "changed ID"
    )
    assert stored() == before


def test_a_student_who_leaves_is_removed_only_by_force():
    generate(roster=LATE)
    before = variants()
    assert "Late Student" in generate().err
    assert variants() == before
    generate("--force")
    assert variants() == {own: before[own] for own in ("0073", "0074", "../x")}


def test_export_gives_one_student_or_the_whole_class():
    generate()
    own = srmdrill("export", "q.json", "--student", "73", "--key").out
    assert "Student One (ID 0073)" in own
    assert "Step 1." in own
    assert "0074" not in own
    assert all(name in srmdrill("export", "q.json").out for name in ("0073", "=1+1", "<b>#x"))
    srmdrill("export", "q.json", "--key", "-o", "all.json")
    parts = [
        part for each in stored("all.json")["students"][1]["problems"] for part in each["parts"]
    ]
    assert parts == list(key_of("q.json", "--student", "0074").values())
    assert srmdrill("export", "q.json", "--student", "9").refused("q.json", '"9"')


@pytest.mark.parametrize(("platform", "name"), [("moodle", "q.xml"), ("canvas", "q.zip")])
def test_a_class_exports_to_a_platform_without_its_names(platform, name):
    generate()
    assert srmdrill("export", "q.json", "--format", platform, "-o", name).status == 0
    assert zipfile.is_zipfile(name) == (platform == "canvas")
    assert b"Student One" not in Path(name).read_bytes()
    assert srmdrill("export", "q.json", "--format", platform, "-o", "q.pdf").refused(name[1:])


def test_a_terminal_shows_progress(folder):
    assert "100%" not in generate().err
    arguments = ["-m", "srmdrill", "export", "q.json", "-o", "q.html"]
    assert "100%" in pexpect.spawn(sys.executable, arguments, encoding="utf-8").read()


def test_later_pages_are_printed_as_the_class_was():
    def sheet(*options):
        srmdrill("export", "q.json", "--student", "0001", "-o", "s.html", *options)
        return Path("s.html").read_bytes()

    generate("--compact", "--paper", "a4")
    generate(roster=LATE)
    srmdrill("export", "q.json", "--compact", "--paper", "a4", "-o", "all.html")
    assert Path("q.html").read_bytes() == Path("all.html").read_bytes()
    assert sheet() == sheet("--compact", "--paper", "a4") != sheet("--no-compact")
    assert sheet() != sheet("--paper", "letter")


@pytest.mark.parametrize("roster", [["--roster", "r.csv", "--html"], []])
def test_a_class_that_force_draws_over_is_kept(roster):
    generate()
    before = Path("q.json").read_bytes()
    result = srmdrill("generate", "-n", 1, "--family", "vif", "-o", "q.json", "--force", *roster)
    assert "for 3 students, is now q-replaced.json" in result.err
    assert Path("q-replaced.json").read_bytes() == before != Path("q.json").read_bytes()


def test_so_is_a_set_that_a_whole_class_may_have_sat():
    srmdrill("generate", *OPTIONS, "-o", "s.json")
    before = Path("s.json").read_bytes()
    assert "is now s-replaced.json" in srmdrill("generate", *OPTIONS, "-o", "s.json", "--force").err
    assert Path("s-replaced.json").read_bytes() == before != Path("s.json").read_bytes()


def test_a_classs_responses_are_not_one_students():
    generate()
    Path("a.csv").write_text("id,1a\n0073,5\n0074,6\n")
    assert srmdrill("grade", "q.json", "a.csv", "--student", "0073").refused("leave out --student")


def test_a_shared_sets_adjustment_names_the_cure_and_its_loss_to_a_drop():
    srmdrill("generate", "-n", 2, "--family", "wcss", "--style", "choice", "-o", "s.json")
    Path("r.csv").write_text("id,name,email\n73,Ann Ng,ann@example.edu\n")
    Path("a.csv").write_text("email,1,2\nann@example.edu,,A\n")
    Path("adjust.csv").write_text("id,part,points,reason\n73,1,1,Method\n")
    grade = ["grade", "s.json", "a.csv", "--adjust", "adjust.csv"]
    assert srmdrill(*grade).refused("row 2", "or give --roster")
    told = " ".join(srmdrill(*grade, "--roster", "r.csv", "--drop", 1).out.split())
    assert "No mark moves, apart from any adjustment that is named below." in told
    assert "gets no mark for 1, which is dropped" in told
