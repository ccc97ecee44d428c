"""A typed sequence of merges."""

from fractions import Fraction

import pytest

from srmdrill.render.text import plain
from srmdrill.subjects.clustering.hierarchy.merges import Merges
from tests.marking import mark

KEY = Merges.of("ABCDE", [(0, 1), (2, 3), (0, 1, 4), range(5)])
TYPED = {
    "correct": """AB, CD, ABE, ABCDE ¦ A+B, C+D, AB+E, ABE+CD ¦ A+B, C+D, AB+E ¦ AB CD ABE
            ¦ A-B; C-D; E joins A; A-C ¦ A,B; C,D; A,B,E ¦ AB → CD → ABE → ABCDE ¦ AB|CD|ABE
            ¦ (A,B), (C,D), ((A,B),E) ¦ {A}+{B}, {C}+{D}, {A,B}+{E} ¦ A+B=AB, C+D=CD, AB+E=ABE
            ¦ 1. A+B 2. C+D 3. E+B ¦ Step 1: A, B; Step 2: C, D; Step 3: E, A, B ¦ A+B C+D AB+E
            ¦ A and B, C and D, then E and AB ¦ A+B at 1.41, C+D at 2, E+A at 3 ¦ AB, CD, then ABE
            ¦ {A,B} {C,D} {A,B,E} ¦ [{A,B},{C,D},{A,B,E}] ¦ A|B, C|D, AB|E ¦ A+B, C+D, and E+A
            ¦ A+B -> AB, C+D -> CD, AB+E -> ABE ¦ {A,B}, {C,D} and {A,B,E}
            ¦ A,B; C,D; AB, E; ABE, CD ¦ A+B and C+D, then E+A
            ¦ Merge 1: A, B; Merge 2: C, D; Merge 3: E, A, B ¦ merge A and B, merge C and D, E+A
            ¦ First merge: AB, second merge: CD, third merge: ABE
            ¦ A merges with B, C fuses with D, E merges into AB""",
    "wrong": "AB ¦ A,B ¦ CD, AB, ABE ¦ AB, CD, ABC, ABCDE ¦ A+B, C+D, E+C",
    "unreadable": "A,B,C,D ¦ A ¦ AB, Z ¦ AB; C; D",
}


@pytest.mark.parametrize(
    ("typed", "status"),
    [(text.strip(), status) for status, texts in TYPED.items() for text in texts.split("¦")],
)
def test_typed_merges(typed, status):
    verdict = mark(KEY, typed)
    assert verdict.status == status, verdict
    if verdict.read_as:
        assert mark(KEY, verdict.read_as).read_as == verdict.read_as


@pytest.mark.parametrize(
    ("typed", "score", "said"),
    [
        ("AB, CD, CDE, ABCDE", "3/4", "step 3: it is {A, B, E}, not {C, D, E}."),
        ("AB", "1/4", "Step 2 is missing"),
    ],
)
def test_each_right_merge_earns_credit(typed, score, said):
    verdict = mark(KEY, typed)
    assert verdict.score == Fraction(score)
    assert said in plain(verdict.feedback.content)


def test_a_label_may_be_a_word_of_merging():
    key = Merges.of(["Merge", "Fuses", "C"], [(0, 1), (0, 1, 2)])
    assert mark(key, "Merge + Fuses, then C + Merge").status == "correct"
