import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from srmdrill.document import (
    Blank,
    Callout,
    Heading,
    Item,
    Listing,
    Printout,
    Strong,
    equations,
    p,
    table,
)
from srmdrill.document.nodes import Row, Word
from srmdrill.render import templating
from srmdrill.render.columns import aligned_rows
from srmdrill.render.html import blocks_html, to_html
from srmdrill.render.line_breaks import formula_ems, phrases
from srmdrill.render.linear import linear
from srmdrill.render.mathml import formula
from tests.render.builders import m, over, root, square
from tests.render.specimens import EVERYTHING, FORMULAS, MARKUP, document, tree


def parsed(source):
    return BeautifulSoup(to_html(source), "html.parser")


def test_the_page_stands_alone():
    page = parsed(EVERYTHING)
    assert not page.select("script, link, [src], [href]")
    assert page.style.string.count("url(") == page.style.string.count('url("data:')
    assert all(figure["aria-label"] for figure in page("svg"))
    assert page.mover.mo.string == "\N{OVERLINE}"
    assert "size: a4" in to_html(EVERYTHING, "a4")


@pytest.mark.parametrize("text", MARKUP)
def test_text_adds_no_element(text):
    def page(text):
        blocks = (
            Heading(text, aside=text),
            Callout("note", text, (p(text, Strong(text)),)),
            table([text], [[text]], caption=text),
            equations([Word(text)]),
            Printout((text,)),
            Listing((Item(text, (p(text),)),)),
            Blank((text,), caption=text),
            replace(tree(2), leaves=(text, "B"), alt=text),
        )
        return parsed(replace(document(*blocks, owner=text, title=text), identity=text))

    assert [tag.name for tag in page(text)()] == [tag.name for tag in page("plain")()]
    assert page(text).body.get_text().count(text) >= 12


@pytest.mark.parametrize("line", FORMULAS)
def test_a_long_line_breaks_into_pieces_that_fit_a_phone(line):
    runs = phrases(line, 16)
    assert max(formula_ems(Row(tuple(run))) for run in runs) < 19
    assert formula(line).count("<math") == len(runs)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (m("x =", over("1 + 2 + 3", "4 + 5")), "x=(1+2+3)/(4+5)"),
        (m("6 /", over("1 + 2 + 3", 4)), "6/((1+2+3)/4)"),
        (root("1 + 2 + 3"), "√(1+2+3)"),
        (square("1 + 2 + 3"), "(1+2+3)²"),
    ],
)
def test_opening_a_formula_out_keeps_its_meaning(line, expected):
    written = "".join(linear(item) for run in phrases(line, 2) for item in run)
    assert written.replace(" ", "") == expected


def test_numbers_line_up_on_the_point():
    rows = aligned_rows(table(["x"], [["1.25"], [m(30)], ["n/a"]], stub=False))
    assert rows == [("\u20071.25",), ("30\u2008\u2007\u2007",), ("n/a",)]


def test_an_empty_corner_is_not_a_heading():
    page = BeautifulSoup(blocks_html([table(["", "A"], [["B", "1"]])]), "html.parser")
    assert [cell.name for cell in page.thead.tr] == ["td", "th"]


def test_templates_load_when_their_cache_cannot_be_written(tmp_path):
    cache = templating._CompiledTemplates(str(tmp_path / "missing"))
    environment = templating.environment().overlay(bytecode_cache=cache, cache_size=0)
    assert "@page" in environment.get_template("page.css").render()


def test_short_phrases_stay_on_one_line_and_possessives_are_curled():
    paragraph = parsed(document(p("A's link B–C & k-means, in 'quotes', use {A, B} here"))).select(
        "p"
    )[-1]
    assert paragraph.get_text() == "A’s link B–C & k-means, in 'quotes', use {A, B} here"
    assert [span.string for span in paragraph.select(".unbroken")] == ["B–C", "k-means", "{A, B}"]
