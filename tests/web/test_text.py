"""A student's and an author's text stays text in every page that shows it."""

from tests.commands import srmdrill

BANK = """
format = 2
[[problem]]
id = "one"
title = '''Title TEXT'''
question = '''Stem TEXT {{ a }}'''
draw = { a = [11, 99] }
solution = '''Solution TEXT'''
[[problem.part]]
question = '''Prompt TEXT'''
answer = "2a"
hint = '''Hint TEXT'''
mistakes = [{ answer = "0", feedback = '''Feedback TEXT''' }]
[[problem.part]]
question = "Choose."
kind = "choice"
options = ['''Option TEXT''', "Another"]
answer = "A"
[[statement]]
text = '''Claim TEXT'''
true = true
why = '''Reason TEXT'''
"""
# It would break out of an element, an attribute, a title and a template.
TEXT = '"data-own="1"></title><own-tag>&lt;{% raw %}'


def shows(visitor, *labels):
    """Whether the page has the text after each label. It must nowhere have become markup."""
    assert not visitor.page.select("own-tag, [data-own]")
    values = (each.get("value", "") for each in visitor.page("input"))
    shown = " ".join([visitor.text, *values]).translate(str.maketrans("“”", '""'))
    return all(f"{label} {TEXT}" in shown for label in labels)


def test_a_students_text_stays_text(visitor):
    visitor.post("/drill", family="wcss")
    address, stale = visitor.form("Check", answer=f"Typed {TEXT}")
    visitor.post(address, **stale)
    assert shows(visitor, "Typed") and "does not count" in visitor.text
    visitor.press("Show the solution")
    visitor.post(address, **stale)
    assert shows(visitor, "Typed") and "was not counted" in visitor.text

    visitor.post("/worksheets", id="0" * 12, count=1, topics="kmeans", title=f"Title {TEXT}")
    visitor.post(visitor.address, **dict.fromkeys(("1", "1a"), f"Typed {TEXT}"))
    assert shows(visitor, "Title", "Typed") and TEXT in visitor.page.title.text
    visitor.get("/worksheets")
    assert shows(visitor, "Title")

    for address, name in [("/plan", "exam_date"), ("/exam", "topics"), ("/drill", "style")]:
        assert visitor.post(address, **{name: f"Sent {TEXT}"}).status_code == 400
        assert shows(visitor, "Sent")


def test_an_authors_text_stays_text(visitor, folder):
    """It reaches the browser through a sheet that was recorded, whose misses are reviewed."""
    (folder / "bank.toml").write_text(BANK.replace("TEXT", TEXT), encoding="utf-8")
    assert srmdrill("generate", "--bank", "bank.toml", "-o", "set.json").status == 0
    srmdrill("grade", "set.json", "-", "--record", typed="1a: 0\n1b: B\n2: false\n")

    visitor.post("/review")
    assert shows(visitor, "Title", "Stem", "Prompt", "Option", "Feedback", "Solution")
    visitor.get(visitor.address.removesuffix("/miss"))
    visitor.press("Hint")
    visitor.press("Check", answer="0")
    assert shows(visitor, "Title", "Stem", "Prompt", "Hint", "Feedback", "Option")
    visitor.press("Show the solution")
    assert shows(visitor, "Solution")
    visitor.press("Next")
    assert shows(visitor, "Claim", "Reason")
    visitor.get(visitor.address.removesuffix("/miss"))
    visitor.press("Check", answer="false")
    assert shows(visitor, "Claim", "Reason")
    visitor.press("Finish")
    for address in (visitor.address, "/", "/progress"):
        assert visitor.get(address).status_code == 200 and shows(visitor)
