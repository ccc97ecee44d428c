"""Data files as people save them."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.solving.cell_numbers import read_number
from srmdrill.subjects.clustering.solving.data_file import read_source
from srmdrill.subjects.clustering.solving.source import Hints

pytestmark = pytest.mark.usefixtures("folder")

POINTS = ((Fraction(3, 2), 4), (-2, 1250), (7, 0))
ABC, COUNTED = ("A", "B", "C"), ("1", "2", "3")
BODY = "A,1.5,4\nB,-2,1250\nC,7,0\n"
MATRIX = ((0, 2, 6, 10), (2, 0, 5, 9), (6, 5, 0, 4), (10, 9, 4, 0))


def read(text, kind=None, **options):
    Path("data.csv").write_text(text, encoding="utf-8")
    return read_source(Path("data.csv"), Hints(kind=kind, **options))


def refusal(text, kind=None, **options):
    with pytest.raises(InputError, match=r"^data\.csv") as caught:
        read(text, kind, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("−1.5", "-3/2"),
        ("1,5", "3/2"),
        ("0,125", "1/8"),
        ("1,234.5", "2469/2"),
        ("1.234,5", "2469/2"),
        ("1\u202f234", "1234"),
        ("1'234'567", "1234567"),
        ("12,34,567", "1234567"),
        ("-1 1/2", "-3/2"),
        ("2¾", "11/4"),
        ("$1,000,000", "1000000"),
        ("(5)", "-5"),
        ("5.5-", "-11/2"),
        ("12.5%", "1/8"),
        ("1.5E-3", "3/2000"),
    ],
)
def test_numbers(cell, value):
    assert read_number(cell, None) == Fraction(value)


@pytest.mark.parametrize(
    "cell", ["1,250", "5²", "1/0", "1 2", "1.2.3", "inf", "1_000", "1e99", "1e-99", "9" * 5000]
)
def test_not_one_bounded_number(cell):
    with pytest.raises(InputError):
        read_number(cell, None)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("id,x,y\n" + BODY, ABC),
        (BODY, ABC),
        ("1.5,4\n-2,1250\n7,0", COUNTED),
        ("x,y\n1.5,4\n-2,1250\n7,0", COUNTED),
        ('"","x","y"\n"4",1.5,4\n"8",-2,1250\n"9",7,0', ("4", "8", "9")),
        ('"x" "y"\n"1" 1.5 4\n"2" -2 1250\n"3" 7 0', COUNTED),
        ("x,y\n" + BODY, ABC),
        ("Obs,x,y\n7,1.5,4\n5,-2,1250\n6,7,0", ("7", "5", "6")),
        ("x,y,PolicyID\n1.5,4,007\n-2,1250,08\n7,0,9", ("007", "08", "9")),
        ("x,y,species\n1.5,4,cat\n-2,1250,cat\n7,0,dog", COUNTED),
        ("kind,name,x,y\ncat,A,1.5,4\ncat,B,-2,1250\ndog,C,7,0", ABC),
        ("id,1,2\n" + BODY, ABC),
        (",0,1\n" + BODY, ABC),
        (",0,1\n1,1.5,4\n2,-2,1250\n3,7,0", COUNTED),
        ("Region,2020,2021\n" + BODY, ABC),
        ("2020,2021\n1.5,4\n-2,1250\n7,0", COUNTED),
        ("Claims by region,,\nExported:,2024\n\nid,x,y\n" + BODY, ABC),
        ("Claims by region\n" + BODY, ABC),
        ("# made in 2024, by hand\nid,x,y\n" + BODY, ABC),
        ("Region,x,y\n,(kg),USD\n" + BODY, ABC),
        ("```csv\nid,x,y\n-,-,kg\n" + BODY + "```", ABC),
        ("x,y\nkg,cm\n1.5,4\n-2,1250\n7,0", COUNTED),
        ("id,x,y\n" + BODY + "Total,6.5,1254\n\nSource: our files", ABC),
        ("id,x,y\n" + BODY + ",6.5,1254", ABC),
        ("id,x,y\n" + BODY + "Mean,2.17,418", ABC),
        ("id,x,y\nA,1.5,4\nB,-2,1250\nAverage,7,0", ("A", "B", "Average")),
        ("id;x;y\nA;1,5;4\nB;−2;1.250\nC;7;0", ABC),
        ('id,x,y\nA,1.5,4\nB,-2,"1,250"\nC,7,0', ABC),
        ("id\tx\ty\nA\t3/2\t4\nB\t-2\t1 250\nC\t7\t0", ABC),
        ("id   x    y\nA  1.5    4\nB   -2 1250\nC    7    0", ABC),
        ("id x y\nA 1,5 4\nB -2 1250\nC 7 0", ABC),
        ("| id | x | y |\n|---|---|---|\n| A | 1.5 | 4 |\n| B | -2 | 1250 |\n| C | 7 | 0 |", ABC),
        ("id,x,y\nA 1,1.5,4\nB 2,-2,1250\nC 3,7,0", ("A 1", "B 2", "C 3")),
    ],
)
def test_points(text, labels):
    source = read(text)
    assert (source.points, source.labels) == (POINTS, labels)


@pytest.mark.parametrize(
    "text", ["3\n1\n8", "x\n3\n1\n8", "Claim size\n3\n1\n8", "obs\n3\n1\n8", "A,3\nB,1\nC,8"]
)
def test_one_column(text):
    assert read(text).points == ((3,), (1,), (8,))


def test_columns_are_accounted_for():
    text = "x,y,code,species\n1.5,4,1,cat\n-2,1250,1,cat\n7,0,2,dog"
    source = read(text, columns="X, 2")
    assert source.points == POINTS
    assert (source.columns, source.unused) == (("x", "y"), ("code", "species"))
    assert '"z"' in refusal(text, columns="z")


def test_workbook_skips_a_sheet_of_notes():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet()
    for row in [["Claims"], [], ["id", 2020, 2021], ["A", 1.5, 4], ["B", -2, 1250], ["C", 7, 0]]:
        sheet.append(row)
    book.save("data.xlsx")
    assert read_source(Path("data.xlsx"), Hints()).points == POINTS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,x,y\nA,1,\nB,2,3\nC,4,5", "row 2, column y: the value is missing"),
        ("id,x,y\nA,1,2\nB,NA,3\nC,4,5", "row 3, column x: the value is missing"),
        ("id,x,y\nA,1,2\nB,3,4\nC,NA,NA", "row 4, column x: the value is missing"),
        ("id,x,y\nA,1,2\nB,3,4\nC,,", "row 4, column x: the value is missing"),
        ("x,y\nNA,NA\n2,3\n4,5", "row 2, column x: the value is missing"),
        ("A,NA,NA\nB,2,3\nC,4,5", "row 1, column X2: the value is missing"),
        ("A,1,\nB,2,3\nC,4,5", "row 1, column X3: the value is missing"),
        (",2\n3,4\n5,7", "row 1, column X1: the value is missing"),
        ("x,y\n1,2\n1O,3\n4,5", 'row 3, column x: "1O" is not a number'),
        ("x,y\n1,2\nten,3", 'row 3, column x: "ten"'),
        ("1,abc\n2,3\n4,5", 'row 1, column X2: "abc"'),
        ("Region,x\nA,five\nB,3\nC,4", 'row 2, column x: "five"'),
        ("x\n1O\n3\n4", 'row 2, column x: "1O"'),
        ("x\n1\nNA\n4", "row 3, column x: the value is missing"),
        ("id,x,y\nA,1,5 kg\nB,2,7 kg", 'row 2, column y: "5 kg"'),
        ("id,x\nA,3-Apr\nB,2\nC,4", "is a date"),
        ('id,x\nA,"1,250"\nB,3', "--decimal"),
        ("id;x\nA;1.250\nB;3", "--decimal"),
        ("id,x\nA,1,5\nB,2\nC,4", "row 2: there are 3 cells"),
        ("id,x\nA,1,5\nB,2,5\nC,4,5", "quotation marks"),
        ("x\n1,5\n2,5\n3,5", "quotation marks"),
        ("x\n1e400\n2", "limit of 40 digits"),
        ("x\n" + "".join(f"1/{n}\n" for n in range(101, 300)), "common denominator"),
        ("0,1\n" + "1.5,2.5\n" * 20, "--no-header"),
        ("x\n" + "1\n" * 1001, "1,001 rows, over the limit of 1,000"),
        (("1," * 101 + "\n") * 3, "over the limit of 100"),
        ("1\n" * 50_000, "over the limit of 1,000"),
        ("x,y\n1,2", "at least two"),
        ("a,b\nc,d", "no numbers"),
        ("\n", "no numbers"),
        ("from,to,weight\nA,B,1\nB,C,2", "--graph"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_points(text, words):
    assert words in refusal(text)


def test_options_settle_what_is_ambiguous():
    text = 'id,x\nA,"1,250"\nB,3'
    assert read(text, mark="point").points[0] == (1250,)
    assert read(text, mark="comma").points[0] == (Fraction(5, 4),)
    assert len(read("0,1\n" + "1.5,2.5\n" * 20, header=True).points) == 20
    assert len(read("0,1\n" + "1.5,2.5\n" * 20, header=False).points) == 21


def entries(source):
    return tuple(tuple(Fraction(entry, source.scale) for entry in row) for row in source.matrix)


def matrix_text(keep, labels, top, side, gap, separator):
    """The cells for which keep(row, column) holds, without the rows and columns left empty."""
    rows = [i for i in range(4) if gap or any(keep(i, j) for j in range(4))]
    columns = [j for j in range(4) if gap or any(keep(i, j) for i in range(4))]
    lines = [[""] * side + [labels[j] for j in columns]] * top + [
        [labels[i]] * side + [str(MATRIX[i][j]) if keep(i, j) else gap for j in columns]
        for i in rows
    ]
    return "\n".join(separator.join(line) for line in lines)


SHAPES = {
    "square": lambda i, j: True,
    "hollow": lambda i, j: i != j,
    "lower": lambda i, j: j <= i,
    "upper": lambda i, j: j >= i,
    "below": lambda i, j: j < i,
    "above": lambda i, j: j > i,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("labels", ["ABCD", "1234"])
@pytest.mark.parametrize(("top", "side"), [(0, 0), (1, 1), (1, 0), (0, 1)])
@pytest.mark.parametrize(("gap", "separator"), [("", ","), ("-", ";"), ("NA", " ")])
def test_matrices(shape, labels, top, side, gap, separator):
    text = matrix_text(SHAPES[shape], labels, top, side, gap, separator)
    if shape in ("below", "above") and top != side and not gap:
        return  # one observation is named nowhere
    if labels == "1234" and shape in ("hollow", "below", "above") and (top or side):
        with suppress(InputError):  # numbers as labels, and no zeros: a refusal is fair
            assert entries(read(text, "matrix")) == MATRIX
        return
    source = read(text, "matrix")
    assert entries(source) == MATRIX
    assert source.labels == tuple(labels if top or side else "1234")
    assert "--matrix" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "In miles\n\nid,A,B,C,D\nA,0,2,6,10\nB,2,0,5,9\nC,6,5,0,4\nD,10,9,4,0\nSource: us",
        "id,1,2,3,4\n1,0,2,6,10\n2,2,0,5,9\n3,6,5,0,4\n4,10,9,4,0",
        "   A  B  C\nB  2\nC  6  5\nD 10  9  4",
        "   1  2  3\n2  2\n3  6  5\n4 10  9  4",
        ",A,B,C,D\nA,0,2.0,6,10\nB,2,0,5,9\nC,6,5,0,4\nD,10,9,8/2,0\nTotal,18,16,15,23",
        ",A,B,C,D\nA\nB,2\nC,6,5\nD,10,9,4",
        "0,0,0,0\n2,0,0,0\n6,5,0,0\n10,9,4,0",
        "0,2,6,10\n0,0,5,9\n0,0,0,4\n0,0,0,0",
        "0,2.0000000000000004,6,10\n2,2.2e-16,5,9\n6,5,0,4\n10,9,4,0",
    ],
)
def test_matrices_as_programs_write_them(text):
    assert entries(read(text, "matrix")) == MATRIX
    assert "--matrix" in refusal(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",A,B,C\nA,0,2,6\nB,2,0,5\nC,7,5,0", "row 4, column A: 7 differs from"),
        (",A,B,C\nA,0,2,6\nB,2,0,\nC,6,5,0", "row 3, column C: the value is missing"),
        (",A,B,C\nA,0,2,6\nB,2,0,5O\nC,6,5,0", 'row 3, column C: "5O" is not a number'),
        (",A,B,C\nA,1,.2,.6\nB,.2,1,.5\nC,.6,.5,1", "on the diagonal"),
        ("1\n.2,1\n.6,.5,1", "on the diagonal"),
        (",1,2,3\n1,,6,5\n2,6,,4\n3,5,4,", "could be labels"),
        ("0\n-2,0\n6,5,0", "row 2, column 1: -2 is a negative"),
        (",B,A,C\nA,0,2,6\nB,2,0,5\nC,6,5,0", "same order"),
        (",A,A,C\nA,0,2,6\nA,2,0,5\nC,6,5,0", "used 2 times"),
        ("B,2\nC,6,5\nD,10,9,4", "but 3 labels"),
        ("id,x,y\nA,1,2\nB,3,4\nC,5,7\nD,0,0\nE,1,1", "leave out --matrix"),
    ],
)
def test_bad_matrices(text, words):
    assert words in refusal(text, "matrix")


def test_a_matrix_with_a_slip_is_not_taken_for_points_unless_one_insists():
    text = "0,2,6\n2,0,5\n7,5,0"
    assert "--points" in refusal(text)
    assert read(text, "points").points[2] == (7, 5, 0)
    assert len(read("id,x,y,z\nA,1,2,3\nB,4,5,6\nC,7,8,0").points) == 3


@pytest.mark.parametrize(
    "text",
    [
        "from,to,weight\nA,B,1.5\nC,B,2",
        "A,B,1.5\nB,C,2\nTotal,,3.5",
        "A B 1.5\nB C 2\nB A 1.5\nC C 0",
        "Roads\n\nu;v;w\nA;B;1,5\nb;C;2",
        "Weight,Source,Target,Type\n1.5,A,B,road\n2,B,C,rail",
    ],
)
def test_graphs(text):
    source = read(text, "graph")
    assert source.labels == ABC
    assert [(e.a, e.b, e.weight) for e in source.edges] == [(0, 1, Fraction(3, 2)), (1, 2, 2)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A,B,1\nB,A,2", "row 2: row 1 gives"),
        ("A,B,1\nB,B,2", "to itself"),
        ("A,B,-1", "negative"),
        ("A,B,\nB,C,2", "row 1: the edge has no weight"),
        ("A,B,1\n,C,2", "row 2, column from"),
        ("A,B,1,5\nB,C,2,5", "an edge has three"),
    ],
)
def test_bad_graphs(text, words):
    assert words in refusal(text, "graph")


@pytest.mark.parametrize(
    ("text", "labels", "unused"),
    [
        ("id,A,B,C,note\nA,0,3,4,x\nB,3,0,5,\nC,4,5,0,z", ABC, ("column 5",)),
        ("id,name,A,B,C\nA,al,0,3,4\nB,bo,3,0,5\nC,cy,4,5,0", ABC, ("column 2",)),
        ("A,B,C,id\n0,3,4,A\n3,0,5,B\n4,5,0,C", ABC, ("column 4",)),
        ("id,1,2,3,note\n1,0,3,4,x\n2,3,0,5,x\n3,4,5,0,z", COUNTED, ("column 5",)),
        ("id,A,B,C,note\nA,0,,,x\nB,3,0,,y\nC,4,5,0,z", ABC, ("column 5",)),
    ],
)
def test_a_matrix_with_a_column_of_text_is_still_a_matrix(text, labels, unused):
    source = read(text, "matrix")
    assert source.matrix == ((0, 3, 4), (3, 0, 5), (4, 5, 0))
    assert (source.labels, source.unused) == (labels, unused)
    assert "dissimilarity matrix" in refusal(text)


def test_a_matrix_with_its_rows_sorted_is_not_taken_for_points():
    assert "dissimilarity matrix" in refusal("id,A,B,C\nB,3,0,5\nA,0,3,4\nC,4,5,0")


def test_a_printed_data_frame_keeps_row_names_with_spaces():
    source = read(
        "             x    y\nNew York   1.5    4\nDatsun 710  -2 1250\nUtah         7    0\n"
    )
    assert (source.labels, source.points) == (("New York", "Datsun 710", "Utah"), POINTS)


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        read_source(Path("/dev/zero"), Hints())


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("A(1.5,4),\nB(-2,1250),\nC(7,0).", ABC),
        ("A = (3/2, 4)\r\nB = (−2, 1250)\r\n\r\nC: (7, 0)\r\n", ABC),
        ("(1.5, 4)\n(-2, 1250)\n(7, 0)\n", COUNTED),
    ],
)
def test_points_as_a_book_prints_them(text, labels):
    source = read(text)
    assert (source.labels, source.points) == (labels, POINTS)
