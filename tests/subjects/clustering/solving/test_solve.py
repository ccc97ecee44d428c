"""`srmdrill solve`, against published answers, scipy and scikit-learn."""

import json
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from scipy.stats import zscore
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from tests.commands import srmdrill

pytestmark = pytest.mark.usefixtures("folder")

OUTLIER = "A,0 B,1 C,2 D,3 E,4 F,5 G,20"
BRIDGE = "P,0,0 Q,0,1 R,3,0 S,3,1 M,1.5,0.5"
ISLR_MATRIX = "id,A,B,C,D A,0,0.3,0.4,0.7 B,0.3,0,0.5,0.8 C,0.4,0.5,0,0.45 D,0.7,0.8,0.45,0"
ISLR_POINTS = "A,1,4 B,1,3 C,0,4 D,5,1 E,6,2 F,4,0"
INVERTED = "A,0,0 B,10,0 C,5,9"
# Kaufman and Rousseeuw's example of DIANA.
FIVE = ",a,b,c,d,e a,0,2,6,10,9 b,2,0,5,9,8 c,6,5,0,4,5 d,10,9,4,0,3 e,9,8,5,3,0"
GRAPH = "from,to,weight A,B,2 B,C,5 A,C,6 C,D,7 D,E,3 C,E,9"


def solve(rows, command, *more):
    Path("data.csv").write_text(rows.replace(" ", "\n"), encoding="utf-8")
    method, *options = command.split()
    return srmdrill("solve", method, "data.csv", *options, *more)


def words(result):
    assert result.status == 0, result.err
    return " ".join(result.out.replace("│", " ").split())


def short(partition):
    return "|".join("".join(cluster) for cluster in partition)


@pytest.mark.parametrize(
    ("rows", "options", "partition", "wcss", "centroids"),
    [
        ("A,0 B,1 C,2 D,8 E,9 F,10", "--k 2", "ABC|DEF", "4", "1;9"),
        (OUTLIER, "--k 2", "ABCDEF|G", "35/2", "5/2;20"),
        (OUTLIER, "--assignment 1,1,2,2,2,2,2 --iterations 0", "AB|CDEFG", "2233/10", "1/2;34/5"),
        (
            "A,1,3 B,0,4 C,6,2 D,5,2 E,1,6",
            "--assignment 1,1,1,2,2 --iterations 0",
            "ABC|DE",
            "116/3",
            "7/3,3;3,4",
        ),
        (ISLR_POINTS, "--assignment 1,1,2,2,1,2", "ABC|DEF", "16/3", "2/3,11/3;5,1"),
        (ISLR_POINTS, "--k 2 --centers D;A", "ABC|DEF", "16/3", "5,1;2/3,11/3"),
        (  # Han and Kamber's exercise
            "A,2,10 B,2,5 C,8,4 D,5,8 E,7,5 F,6,4 G,1,2 H,4,9",
            "--centers (2,10),(5,8),(1,2) --iterations 1",
            "A|BG|CDEFH",
            "37",
            "2,10;6,6;3/2,7/2",
        ),
    ],
)
def test_kmeans(rows, options, partition, wcss, centroids):
    record = solve(rows, f"kmeans {options} --json").json
    assert short(record["partition"]) == partition
    assert (record["wcss"], record["within_variation"]) == (wcss, str(2 * Fraction(wcss)))
    assert ";".join(map(",".join, record["centroids"])) == centroids
    assert record["optimal"] == (options == "--k 2")
    assert "WCSS =" in words(solve(rows, f"kmeans {options}"))


def test_centers_that_are_only_scored_claim_no_iteration():
    page = words(solve(ISLR_POINTS, "kmeans --centers A;B --iterations 0"))
    assert "those clusters are scored" in page
    assert "stopped after" not in page


def test_an_equidistant_point_gives_both_partitions():
    record = solve("A,0 B,3 C,6 D,7", "kmeans --centers 0;6 --json").json
    assert record["tied"]
    assert list(map(short, record["partitions"])) == ["AB|CD", "A|BCD"]


def test_an_emptied_cluster_is_reported():
    assert "lost all" in words(solve("A,0 B,1 C,2", "kmeans --centers 1;50"))


@pytest.mark.parametrize(
    ("rows", "options", "heights", "flags", "partitions"),
    [
        (OUTLIER, "single --height 14.9", "1 1 1 1 1 15", "tied", "ABCDEF|G"),
        (BRIDGE, "single --height 1.6", "1 1 sqrt(10)/2 sqrt(10)/2", "tied", "PQRSM"),
        (BRIDGE, "single --height sqrt(10)/2", "1 1 sqrt(10)/2 sqrt(10)/2", "tied", "PQRSM"),
        (BRIDGE, "complete --height 1.6", "1 1 sqrt(10)/2 sqrt(10)", "tied", "PQM|RS PQ|RSM"),
        (ISLR_MATRIX, "complete --matrix --k 2", "3/10 9/20 4/5", "", "AB|CD"),
        (ISLR_MATRIX, "single --matrix --k 2", "3/10 2/5 9/20", "", "ABC|D"),
        ("A,13 B,40 C,60 D,71", "average", "11 51/2 44", "", ""),
        ("A,0 B,2 C,7", "ward", "2 24", "", ""),
        ("A,0 B,2 C,4 D,7", "complete --k 2", "2 3 7", "tied", "AB|CD ABC|D"),
        ("A,0.1 B,0.2 C,0.3", "complete --k 2", "1/10 1/5", "tied", "AB|C A|BC"),
        (INVERTED, "centroid --k 2", "10 9", "inversion", "AB|C"),
        ("A,0.1 B,0.4 C,2", "single --height 0.3", "3/10 8/5", "", "AB|C"),
        ("A,1 B,1", "single --k 1", "0", "", "AB"),
    ],
)
def test_hierarchical(rows, options, heights, flags, partitions):
    record = solve(rows, f"hierarchical --linkage {options} --json").json
    assert [merge["height"] for merge in record["merges"]] == heights.split()
    assert [flag for flag in ("tied", "inversion") if record[flag]] == flags.split()
    assert list(map(short, record.get("partitions", []))) == partitions.split()
    text = words(solve(rows, f"hierarchical --linkage {options}"))
    assert all(
        "{" + ", ".join(cluster) + "}" in text
        for partition in record.get("partitions", [])
        for cluster in partition
    )


@pytest.mark.parametrize(
    ("rows", "options", "heights", "partition"),
    [
        (FIVE, "--matrix --k 2", "2 3 5 10", "ab|cde"),
        (FIVE, "--matrix --height 4", "2 3 5 10", "ab|c|de"),
        (GRAPH, "--graph --k 3", "2 3 5 7", "AB|C|DE"),
        ("A,0,0 B,1,1 C,5,5", "--metric manhattan --k 2", "2 10", "AB|C"),
    ],
)
def test_divisive(rows, options, heights, partition):
    record = solve(rows, f"divisive {options} --json").json
    assert [merge["height"] for merge in record["merges"]] == heights.split()
    assert list(map(short, record["partitions"])) == [partition]
    assert "Draw the dendrogram" in words(solve(rows, f"divisive {options}"))


@pytest.mark.parametrize(
    ("rows", "command", "cause"),
    [
        (INVERTED, "hierarchical --linkage centroid --height 9.5", "inversion"),
        (ISLR_MATRIX, "hierarchical --linkage single", "matrix"),
        (ISLR_MATRIX, "kmeans --k 2", "matrix"),
        (ISLR_MATRIX, "hierarchical --linkage centroid --matrix", "Euclidean"),
        (INVERTED, "hierarchical --linkage ward --metric manhattan", "Euclidean"),
        (ISLR_MATRIX, "divisive --matrix --standardize", "apply to points"),
        (ISLR_MATRIX, "divisive --matrix --graph", "only one"),
        ("A,B,1 C,D,1", "divisive --graph", "not connected"),
        (OUTLIER, "divisive --k 8", "from 1 to 7"),
        (OUTLIER, "divisive --k 2 --height 1", "not both"),
        (OUTLIER, "divisive --height tall", "--height"),
        (OUTLIER, "divisive --height -1", "negative"),
        (OUTLIER, "kmeans", "Give one of"),
        (OUTLIER, "kmeans --k 0", "from 1 to 7"),
        (OUTLIER, "kmeans --k 2 --iterations 1", "needs a start"),
        (OUTLIER, "kmeans --k 3 --centers 0;1", "--k is 3"),
        (OUTLIER, "kmeans --assignment 1,2", "2 entries for 7"),
        (OUTLIER, "kmeans --assignment 0,1", "from 1"),
        (OUTLIER, "kmeans --centers 0,6", "semicolon"),
        (OUTLIER, "kmeans --centers 0;x", "not a number"),
        (OUTLIER, "kmeans --k 2 -o data.csv", "is an input"),
        (OUTLIER, "kmeans --k 2 -o out.doc", ".json or .csv"),
        (OUTLIER, "hierarchical --linkage single -o out.csv", "--k or --height"),
        (OUTLIER, "divisive -o out.CSV", "--k or --height"),
        ("x,y 1,5 2,5 4,5", "kmeans --k 2 --standardize", "Column y is constant"),
        ("A,1,2 B,3,3 C,4,1", "divisive --metric correlation", "Observation B"),
    ],
)
def test_refusals(rows, command, cause):
    assert solve(rows, command).refused(cause)


def saved_rows():
    return Path("out.csv").read_text(encoding="utf-8-sig").split()


@pytest.mark.parametrize(
    ("command", "numbers"),
    [
        ("kmeans --k 2", "1212"),
        ("kmeans --centers 0;9", "2121"),
        ("hierarchical --linkage average --k 3", "1213"),
        ("hierarchical --linkage single --height 0", "1234"),
        ("divisive --height 2", "1212"),
    ],
)
def test_csv_keeps_labels_and_order_and_runs_no_formula(command, numbers):
    result = solve("=name,x Zoë,9 =1+1,0 @b,10 007,2 Total,21", command, "-o", "out.csv")
    labels = ["'=name", "Zoë", "'=1+1", "'@b", "007"]
    assert saved_rows() == list(map(",".join, zip(labels, ["cluster", *numbers], strict=True)))
    assert "Left out: row 6" in result.err
    assert "unique" not in result.err
    assert not result.out


@pytest.mark.parametrize("command", ["kmeans", "hierarchical --linkage complete", "divisive"])
def test_csv_says_when_ties_allow_another_partition(command):
    result = solve("0 1 2", command, "--k", "2", "-o", "out.csv", "--json")
    assert "not unique: ties allow 1 other," in result.err
    first = result.json["partitions"][0]
    assert saved_rows() == [
        "observation,cluster",
        *(f"{label},{number}" for number, labels in enumerate(first, 1) for label in labels),
    ]


def iris_rows():
    iris = load_iris()
    rows = zip(iris.data, iris.target_names[iris.target], strict=True)
    return "a,b,c,d,species " + " ".join(",".join([*map(str, x), name]) for x, name in rows)


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [
        *((name, "euclidean") for name in ("single", "complete", "average", "centroid", "ward")),
        ("average", "manhattan"),
        ("complete", "correlation"),
    ],
)
def test_real_data_matches_scipy(linkage, metric):
    data = np.random.RandomState(1).normal(size=(60, 4)).round(3) * [1, 10, 100, 1000]
    rows = " ".join(",".join(f"{x:.3f}" for x in row) for row in data)
    command = f"hierarchical --linkage {linkage} --metric {metric} --standardize --json"
    merges = solve(rows, command).json["merges"]
    distances = pdist(zscore(data, ddof=1), metric.replace("manhattan", "cityblock"))
    heights = hierarchy.linkage(distances, linkage)[:, 2]
    expected = heights**2 / 2 if linkage == "ward" else heights
    assert [merge["value"] for merge in merges] == pytest.approx(expected)
    if merges[0]["height"]:
        assert float(sympy.N(sympy.sympify(merges[0]["height"]))) == pytest.approx(expected[0])


def test_real_data_is_shown_in_decimals():
    text = words(solve(iris_rows(), "hierarchical --linkage ward --standardize --k 3"))
    assert "Columns used: a, b, c and d" in text
    assert "Columns not used: species" in text
    assert "scipy" in text
    assert "#149" in text
    assert text.count("√") == 1  # in the note on scipy's heights


def test_kmeans_on_real_data_is_not_claimed_optimal():
    record = solve(iris_rows(), "kmeans --k 3 --standardize --json").json
    best = KMeans(3, n_init=30, random_state=0).fit(zscore(load_iris().data, ddof=1))
    assert float(Fraction(record["wcss"])) == pytest.approx(best.inertia_)
    assert record["optimal"] is False
    text = words(solve(iris_rows(), "kmeans --k 3 --standardize"))
    assert "not proven" in text
    assert "own units" in text


def test_the_cap_on_ties_is_reported():
    line = " ".join(map(str, range(30)))
    command = "hierarchical --linkage single --k 5"
    record = solve(line, command, "--json").json
    assert (len(record["partitions"]), record["capped"]) == (100, True)
    assert "There may be more" in words(solve(line, command))


@pytest.mark.parametrize(
    ("rows", "command"),
    [
        (ISLR_POINTS, "hierarchical --linkage average --standardize --k 2"),
        (ISLR_POINTS, "kmeans --centers 1,4;5,1 --standardize"),
        (GRAPH, "divisive --graph --k 2"),
    ],
)
def test_files(rows, command):
    for name in ("out.pdf", "out.html", "out.txt", "out.json"):
        assert solve(rows, command, "-o", name, "--paper", "a4").status == 0
    assert Path("out.pdf").read_bytes().startswith(b"%PDF")
    assert "<svg" in Path("out.html").read_text(encoding="utf-8")
    assert Path("out.txt").read_text(encoding="utf-8") == solve(rows, command).out
    assert json.loads(Path("out.json").read_bytes()) == solve(rows, command, "--json").json


def test_standard_input():
    result = srmdrill("solve", "kmeans", "-", "--k", 2, "--json", typed="1\n2\n9\n")
    assert result.json["assignment"] == [1, 1, 2]


@pytest.mark.parametrize("linkage", ["single", "average"])
def test_a_rational_height_has_the_nearest_float(folder, linkage):
    (folder / "two.csv").write_text("id,x\nA,0\nB,0.14\n")
    result = srmdrill("solve", "hierarchical", "two.csv", "--linkage", linkage, "--json")
    assert result.json["merges"][0]["value"] == 0.14


@pytest.mark.parametrize("digits", [12, 30])
def test_standardized_roots_too_long_for_a_float_are_still_worked(digits):
    draw = random.Random(digits)
    rows = [[draw.randrange(10**digits) for _ in range(8)] for _ in range(4)]
    text = " ".join(",".join(map(str, row)) for row in ["abcdefgh", *rows])
    heights = hierarchy.linkage(zscore(np.array(rows, float), ddof=1), "average")[:, 2]
    page = words(solve(text, "hierarchical --linkage average --standardize"))
    assert page.endswith(", ".join(f"{height:.2f}" for height in heights))
