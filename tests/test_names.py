"""A name in a traceback or a search leads to one place."""

import re
from collections import Counter
from pathlib import Path

SOURCES = list((Path(__file__).parent.parent / "srmdrill").rglob("*.py"))


def repeated(names):
    return {name for name, count in Counter(names).items() if count > 1}


def test_no_two_modules_share_a_name():
    names = (path.parent.name if path.stem == "__init__" else path.stem for path in SOURCES)
    assert repeated(names) == {"families"}  # the folder that every subject has


def test_no_two_classes_share_a_name():
    texts = (path.read_text(encoding="utf-8") for path in SOURCES)
    assert not repeated(name for text in texts for name in re.findall(r"(?m)^class (\w+)", text))
