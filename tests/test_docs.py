"""The docs' commands run, their links lead somewhere, and nothing is left out of them."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from srmdrill import limits
from srmdrill.cli.commands import app
from srmdrill.export import pages
from srmdrill.problems.grading import grade_problem
from srmdrill.render.text import to_text
from srmdrill.sets import storage
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.subjects.syllabus import CATALOGUE
from tests import gallery
from tests.commands import key_of, srmdrill

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def fenced(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(group, prefix="srmdrill"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if fenced("sh", text)], ids=lambda page: page.name
)
def test_a_pages_commands_run_in_order(page, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = "set -eo pipefail\n" + "".join(fenced("sh", PAGES[page]))
    run = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, input=b"", capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_instructors_quiz_ends_with_the_right_marks_in_canvas(folder):
    """Its made-up responses give way to each student's key, and the true mean for problem 7."""
    script = "".join(fenced("sh", PAGES[ROOT / "docs" / "instructors.md"])).replace("\\\n", "")
    for step in re.findall(r"cat > .*?^END\n|[^\n]+", script, re.MULTILINE | re.DOTALL):
        if step.startswith("cat > responses.csv"):
            rows = []
            for student in storage.load(folder / "quiz3.json").students:
                row = {
                    at: it["answer"]
                    for at, it in key_of("quiz3.json", "--student", student.id).items()
                }
                claims = "+".join(student.problems[6].given["drawn"].values())
                rows.append(row | {"ID": student.id, "7": f"({claims})/3"})
            rows[0] |= {"4": "", "5": "", "6": ""}
            with (folder / "responses.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        elif step.startswith("srmdrill"):
            result = srmdrill(*shlex.split(step)[1:])
            assert result.status == 0, result.err
        else:
            subprocess.run(["bash", "-c", step], check=True)
    assert (folder / "upload.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 3",
        "Points Possible,,,,,15",
        '"One, Student",11,0073,one,,12',  # the concept questions are blank
        '"Two, Student",12,0074,two,,14',  # problem 3 is set to 4 of 5
        '"Three, Student",13,0075,three,,13',  # the penalty
    ]


def test_every_command_and_option_is_documented():
    manual = "\n".join(PAGES.values())
    for name, command in commands(typer.main.get_command(app)):
        assert name in manual
        for parameter in command.params:
            flags = [flag for flag in parameter.opts if flag.startswith("-")]
            assert not flags or any(re.search(rf"{flag}\b", manual) for flag in flags), flags


@pytest.mark.parametrize("group", [(), ("solve",)])
def test_no_commands_summary_is_cut_off(group):
    summaries = srmdrill(*group, "--help").out.partition("Commands:")[2]
    assert summaries.strip()
    assert "..." not in summaries


def test_every_page_is_linked_from_the_readme():
    for page in ROOT.glob("docs/*.md"):
        assert f"](docs/{page.name})" in PAGES[ROOT / "README.md"], page.name


def test_every_limit_is_on_the_page_of_limits():
    page = PAGES[ROOT / "docs" / "limits.md"]
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value // 2**20} MB" if "BYTES" in name else f"| {value:,}") in page, name


def anchors(text):
    titles = re.findall(r"^#+ (.+)", text.lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_links_lead_to_files_and_headings():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = Path(os.path.normpath(page.parent / name)) if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(PAGES[target]), (page.name, name, anchor)


def test_the_gallery_is_current():
    for page, text in gallery.pages_by_path().items():
        assert PAGES[page] == text, "run python -m tests.gallery"


def test_the_gallerys_entries_make_a_bank(folder):
    entries = [
        entry for page in gallery.FOLDER.glob("*.md") for entry in fenced("toml", PAGES[page])
    ]
    (folder / "bank.toml").write_text("".join(entries), encoding="utf-8")
    assert srmdrill("generate", "--bank", "bank.toml", "-o", "s.json").status == 0
    assert len({re.match(r"\d+", name)[0] for name in key_of("s.json")}) == len(CATALOGUE)


@pytest.mark.parametrize("style", ["open", "choice", "ranges"])
def test_the_example_family_draws_and_grades(style, monkeypatch):
    module = {}
    exec(fenced("python", PAGES[ROOT / "docs" / "families.md"])[0], module)
    monkeypatch.setattr("srmdrill.sets.issued.family", lambda name: module["FAMILY"])
    for posed in issue_all([Slot(family=module["FAMILY"], style=style)] * 10, seed=1):
        keys = [part.answer.text for part in posed.problem.parts]
        assert {each.status for each in grade_problem(posed.problem, keys)} == {"correct"}
        assert "Find the standard error" in to_text(pages.key("Key", [posed]))


def test_the_example_set_file_opens(folder):
    (folder / "s.json").write_text(fenced("json", PAGES[ROOT / "docs" / "formats.md"])[0])
    assert key_of("s.json")["1"]["answer"] == "D"
