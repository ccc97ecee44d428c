from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from srmdrill.document import (
    Beside,
    Booklet,
    Callout,
    Heading,
    Strong,
    Together,
    equations,
    p,
    table,
)
from srmdrill.document.nodes import Word
from srmdrill.render import pdf
from tests.render.builders import m
from tests.render.specimens import (
    EVERYTHING,
    MARKUP,
    document,
    matrix,
    question,
    scatter,
    to_pdf,
    tree,
)


def read(source, paper="letter"):
    return PdfReader(BytesIO(to_pdf(source, paper)), strict=True)


def texts(source):
    return [" ".join(page.extract_text().split()) for page in read(source).pages]


def tags(element):
    yield element
    for child in element.get("/K", []):
        if isinstance(child := child.get_object(), dict) and "/S" in child:
            yield from tags(child)


def classroom(*sizes):
    booklets = [
        Booklet((*map(question, range(size)), Heading(f"((1 0 R) \\ {at}")), f"Student {at}")
        for at, size in enumerate(sizes)
    ]
    return replace(document(), booklets=booklets)


def test_every_block_is_tagged_and_every_page_is_identified():
    reader = read(EVERYTHING, "a4")
    elements = list(tags(reader.root_object["/StructTreeRoot"]))
    assert {"/H1", "/H2", "/TH", "/Figure", "/Formula"} <= {tag.get("/S") for tag in elements}
    assert all(tag["/Alt"] for tag in elements if tag.get("/S") in ("/Figure", "/Formula"))
    assert round(reader.pages[0].mediabox.width) == 595
    for number, page in enumerate(reader.pages, 1):
        for mark in ("Set 7F3A", "Student 0073", f"Page {number} of {len(reader.pages)}"):
            assert mark in page.extract_text()


def test_the_same_document_gives_the_same_bytes():
    assert len({*pdf.to_pdfs([document(question(1))] * 2), to_pdf(document(question(1)))}) == 1


@pytest.mark.parametrize("text", MARKUP)
def test_text_stays_text_everywhere(text):
    blocks = (
        Heading(text, level=2, aside=text),
        Callout("note", text, (p(text, " ", Strong(text)),)),
        table([text], [[text]], caption=text),
        equations([m(Word(text), "= 1")]),
        replace(tree(2), leaves=(text, "B"), alt=text),
    )
    assert texts(document(*blocks, owner=text, title=text))[0].count(text) >= 11


def test_control_characters_show_and_a_long_word_wraps():
    [page] = texts(document(p("a\x07b\nc\ud800"), p("q" * 400)))
    assert "a\ufffdb c\ufffd" in page
    assert page.count("q") == 400
    assert "q" * 120 not in page.replace("\u200b", "")


def test_a_character_that_no_font_has_is_marked_and_reported(monkeypatch):
    bundled = pdf._fonts(False)
    monkeypatch.setattr(pdf, "_fonts", lambda system: bundled)
    with pytest.warns(UserWarning, match="No font"):
        assert "Zoë \ufffd" in texts(document(owner="Zoë 王"))[0]


def test_system_fonts_are_sought_only_for_other_scripts(monkeypatch):
    bundled, asked = pdf._fonts(False), set()
    monkeypatch.setattr(pdf, "_fonts", lambda system: asked.add(system) or bundled)
    pdf.to_pdfs([EVERYTHING, document(p(m("xᵢ − xⱼ")), title="Zoë Nguyễn Дарья")])
    assert asked == {False}


def test_a_question_keeps_its_figure_and_its_answer_lines():
    for page in texts(document(*map(question, range(5)))):
        assert page.count("Merge sequence") == page.count("Distances") == page.count("(a) (b)")


def test_a_block_taller_than_a_page_loses_nothing_and_repeats_its_header():
    pages = texts(document(Together((table(["Name"], [[f"row{at}x"] for at in range(120)]),))))
    assert len(pages) >= 3
    assert all("Name" in page for page in pages)
    assert all(f"row{at}x" in "".join(pages) for at in range(120))


def test_a_tall_table_beside_a_figure_goes_on_to_the_next_page():
    tall = table(["Name"], [[f"row{at}x"] for at in range(80)])
    first, *_ = pages = texts(document(Beside((tall, scatter(4)))))
    assert "row79x" not in first
    assert "row79x" in "".join(pages)


def test_a_wide_table_stays_inside_the_margins():
    lefts = []
    for page in read(document(matrix(30))).pages:
        page.extract_text(visitor_text=lambda _, ctm, at, *font: lefts.append(ctm[4] + at[4]))
    assert 400 < max(lefts) < 540


def test_batches_bind_into_the_same_pages_and_tags(monkeypatch):
    source = classroom(1, 3, 2, 1)
    whole = read(source)
    monkeypatch.setattr(pdf, "BATCH_CHARACTERS", 1)
    bound = read(source)
    pages = [page.extract_text() for page in bound.pages]
    assert pages == [page.extract_text() for page in whole.pages]
    assert [at % 2 for at, page in enumerate(pages) if "Page 1 of" in page] == [0] * 4

    def outline(reader):
        root = reader.root_object["/StructTreeRoot"]
        owners = root["/ParentTree"]["/Nums"]
        marked = dict(zip(owners[::2], owners[1::2], strict=True))
        ids = root["/IDTree"]["/Names"][::2]
        assert ids == sorted(ids) == sorted({tag["/ID"] for tag in tags(root) if "/ID" in tag})
        for tag in tags(root):
            for mark in tag["/K"] if "/Pg" in tag else ():
                if isinstance(mark, int):
                    assert (
                        marked[tag["/Pg"]["/StructParents"]].get_object()[mark].get_object() is tag
                    )
                    page = reader.get_page_number(tag["/Pg"])
                    yield page, tag["/S"], tag.get("/Alt"), tag.get("/T")

    assert list(outline(bound)) == list(outline(whole))
    bookmarks = [mark.title for part in bound.outline[1::2] for mark in part]
    assert bookmarks == [mark.title for mark in whole.outline]


def test_a_very_long_booklet_is_printed_in_parts(monkeypatch):
    monkeypatch.setattr(pdf, "LONGEST_BOOKLET", 3)
    monkeypatch.setattr(pdf, "PART_LENGTH", 2)
    pages = texts(document(*(Together((p(f"item{at}"), scatter(3))) for at in range(5))))
    assert [page.count("item") for page in pages] == [2, 0, 2, 0, 1]
    assert "Part 3 of 3" in pages[-1]


@pytest.mark.parametrize("name", ["王小明", "محمد علي", "प्रिया शर्मा", "สมชาย"])
def test_a_name_in_another_script_prints_unless_a_font_is_missing(name):
    if "Noto Sans CJK SC" not in pdf._fonts(True).families():
        pytest.skip("needs the Noto fonts")
    source = document(replace(tree(2), leaves=(name, "B")), owner=name)
    assert set(name) & set(texts(source)[0]) - {" "}
    with pytest.warns(UserWarning, match="No font"):
        to_pdf(replace(source, subtitle="\U000d0000"))


@pytest.mark.parametrize("phrase", ["k-means", "A1–B2", "K = 2", "{A, B}", m("4 = 16 − 12")])
def test_a_line_does_not_break_inside_a_short_phrase(phrase):
    paragraphs = [p("i " * count, phrase, " and so on") for count in range(70, 85)]
    lines = read(document(*paragraphs)).pages[0].extract_text().splitlines()
    assert any(line[0] in "kAK{4" for line in lines)
    assert not any(line.rstrip().endswith(("-", "–", "=", "−", ",")) for line in lines)


def test_a_step_starts_on_the_page_of_its_table():
    def step(at):
        lines = equations([m("1 + 1 = 2")] * (1 + at % 3))
        return Heading(f"Step {at}", level=2), p("Method"), p("Remark"), lines, matrix(5 + at % 7)

    for page in texts(document(*(block for at in range(14) for block in step(at)))):
        assert page.count("Step") == page.count("Remark") == page.count("P0 P1")
