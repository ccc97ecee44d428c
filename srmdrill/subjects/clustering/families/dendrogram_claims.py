"""Statements I, II and III about a dendrogram."""

from fractions import Fraction
from itertools import pairwise
from math import comb
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.hierarchy.drawings import Drawing, random_drawing
from srmdrill.subjects.clustering.working.finished_tree import dendrogram

HIGHEST = 16
CUTS = [height + 0.5 for height in range(2, HIGHEST - 2)]


class Pictured(kit.claims.Exhibit, frozen=True, kw_only=True):
    tree: Drawing
    linkage: Literal["single", "complete"] = "complete"

    def __post_init__(self) -> None:
        self.tree.check("tree")
        heights = self.tree.heights
        ruled = len(set(heights) & set(range(1, HIGHEST + 1))) == len(heights) >= 5
        kit.require(ruled, "tree", f"needs five or more different whole `heights` up to {HIGHEST}")

    def fusion(self, *pair: str) -> int:
        first, second = sorted(map(self.tree.leaves.index, pair))
        return int(max(self.tree.heights[first:second]))

    def top(self, k: int) -> int:
        """The height of the merge that leaves k clusters."""
        return int(sorted(self.tree.heights)[-k])

    def cut(self, height: float) -> tuple[list[tuple[str, ...]], str]:
        leaves = self.tree.leaves
        gaps = [at for at, each in enumerate(self.tree.heights, 1) if each > Fraction(height)]
        clusters = [leaves[start:end] for start, end in pairwise([0, *gaps, len(leaves)])]
        named = kit.listed(kit.braces(each, range(len(each))) for each in clusters)
        return clusters, f"The clusters are {named}."

    def blocks(self) -> list[kit.Block]:
        data, tree = self.tree.solved()
        text = "{{ it }} This dendrogram comes from {{ linkage }} linkage."
        picture = dendrogram(data.labels, tree, heights=False, ruled=True)
        return [kit.prose(text, it=self.setting, linkage=self.linkage), picture]


def draw_picture(chance: kit.Chance) -> Pictured:
    size = chance.integer(7, 9)
    return Pictured(
        setting=story(chance, size, 0)["setting"],
        tree=random_drawing(chance, size, HIGHEST),
        linkage="single" if chance.odds(0.5) else "complete",
    )


def fusion_height(shown: Pictured, say: kit.Wording) -> kit.Finding:
    a, b = say.some(shown.tree.leaves)
    text, height = f"{a} and {b} first share a cluster at height ___.", shown.fusion(a, b)
    others = [shown.fusion(c, d) for c in (a, b) for d in shown.tree.leaves if c != d]
    return say.figure(text, height, others, f"Their branches meet at height {height}.")


def cluster_count(shown: Pictured, say: kit.Wording) -> kit.Finding:
    height = say.one(CUTS)
    clusters, why = shown.cut(height)
    count, text = len(clusters), f"The number of clusters left by a cut at height {height} is ___."
    return say.figure(text, count, [count + 1, max(count - 1, 1)], why)


def together_at(shown: Pictured, say: kit.Wording) -> kit.Finding:
    (a, b), cut = say.some(shown.tree.leaves), say.one(CUTS)
    text, height = f"A cut at height {cut} puts {a} and {b} in ___.", shown.fusion(a, b)
    why = f"They fuse at height {height}, {'below' if height < cut else 'above'} the cut."
    return say.word(text, "the same cluster/different clusters", height < cut, why)


def sooner(shown: Pictured, say: kit.Wording) -> kit.Finding:
    a, b, c = say.some(shown.tree.leaves, 3)
    x, y = shown.fusion(a, b), shown.fusion(a, c)
    why = f"{a} fuses with {b} at height {x}, and with {c} at height {y}."
    return say.word(
        f"{a} fuses with {b} ___ it fuses with {c}.", "before/after", x < y, why, x != y
    )


def together_in(shown: Pictured, say: kit.Wording) -> kit.Finding:
    (a, b), k = say.some(shown.tree.leaves), say.one([2, 3, 4])
    text, why = f"With {k} clusters, {a} and {b} are ___.", shown.cut(shown.top(k))[1]
    return say.word(text, "together/apart", shown.fusion(a, b) <= shown.top(k), why)


def largest(shown: Pictured, say: kit.Wording) -> kit.Finding:
    k = say.one([2, 3], held=True)
    clusters, why = shown.cut(shown.top(k))
    text = f"With {k} clusters, the largest has ___ observations."
    return say.count(text, max(map(len, clusters)), [4, 5, 6], why)


def singletons(shown: Pictured, say: kit.Wording) -> kit.Finding:
    height = say.one(CUTS[:7])
    clusters, why = shown.cut(height)
    count = sum(len(each) == 1 for each in clusters)
    text = f"The number of observations left on their own by a cut at height {height} is ___."
    return say.figure(text, count, [count + 1, abs(count - 1)], why)


def first_merge(shown: Pictured, say: kit.Wording) -> kit.Finding:
    leaf = say.one(shown.tree.leaves)
    height = min(shown.fusion(leaf, other) for other in shown.tree.leaves if other != leaf)
    place = sum(each <= height for each in shown.tree.heights)
    why = f"It joins at height {height}, which is the {kit.ordinal(place)} merge from the bottom."
    text = f"Counting from the bottom, the first merge that involves {leaf} is number ___."
    return say.count(text, place, [2, 3, 4, 5], why)


def bound(shown: Pictured, say: kit.Wording) -> kit.Finding:
    (a, b), limit = say.some(shown.tree.leaves), say.one([each + 2 for each in CUTS[4:]])
    height, is_single = shown.fusion(a, b), shown.linkage == "single"
    side, pair = ("at least", "closest") if is_single else ("at most", "farthest")
    text = f"The dissimilarity between {a} and {b} must be {side} {limit}."
    why = f"Their clusters fuse at {height}, the dissimilarity of the {pair} pair across them. "
    why += f"So theirs is {side} {height}, and may equal it."
    return kit.Finding(text, (height > limit) == is_single, why)


def most_clusters(shown: Pictured, say: kit.Wording) -> kit.Finding:
    a, b = say.some(shown.tree.leaves)
    height = shown.fusion(a, b)
    count = 1 + sum(each > height for each in shown.tree.heights)
    text = f"The greatest number of clusters that keeps {a} and {b} together is ___."
    why = f"They fuse at height {height}, and a cut just above it leaves {count}."
    return say.count(text, count, [2, 3, 4], why)


def pairs(shown: Pictured, say: kit.Wording) -> kit.Finding:
    k = say.one([3, 4], held=True)
    clusters, why = shown.cut(shown.top(k))
    count = sum(comb(len(each), 2) for each in clusters)
    text = f"With {k} clusters, ___ pairs of observations share a cluster."
    why += f" One of size m has m(m − 1)/2 pairs, so there are {count}."
    return say.count(text, count, [6, 7, 10], why)


def redrawn(shown: Pictured, say: kit.Wording) -> kit.Finding:
    a, b, c = say.some(shown.tree.leaves, 3)
    outer, inner = shown.fusion(b, c), min(shown.fusion(a, b), shown.fusion(a, c))
    text = f"The same tree ___ be drawn with {a} somewhere between {b} and {c}."
    why = f"{b} and {c} fuse at height {outer}, and {a} first meets one of them at {inner}. "
    why += "Swapping branches can put it between them unless they fuse before it does."
    is_between = [each for each in shown.tree.leaves if each in (a, b, c)][1] == a
    return say.word(text, "can/cannot", inner < outer, why, not is_between)


FAMILY = kit.claims.family(
    "dendrogram-claims",
    "A dendrogram",
    Pictured,
    draw_picture,
    {
        "easy": [fusion_height, cluster_count, together_at, sooner],
        "exam": [together_in, largest, singletons, first_merge],
        "hard": [bound, most_clusters, pairs, redrawn],
    },
)
