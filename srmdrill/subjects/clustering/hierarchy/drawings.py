"""A dendrogram known only as it is drawn: its leaves in order, and where neighbors fuse."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.givens import Labelled
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.working.finished_tree import dendrogram, meeting

Fusions: TypeAlias = dict[tuple[str, str], Fraction]

FUSION_RULE = (
    "Follow two leaves' branches until they meet: that is the height at which they fuse. Being "
    "drawn next to each other means nothing, since the two sides of any merge can be swapped."
)


class Drawing(kit.Struct, frozen=True, forbid_unknown_fields=True):
    leaves: tuple[str, ...]
    heights: tuple[Fraction, ...]  # at which each leaf fuses with the next

    @classmethod
    def of(cls, labels: Sequence[str], tree: Tree) -> "Drawing":
        """A tree with no inversion, its heights rounded to two places."""
        leaves = dendrogram(labels, tree, heights=False).leaves
        pairs = pairwise(map(labels.index, leaves))
        heights = (Fraction(kit.exact.decimal(meeting(tree, pair).height)) for pair in pairs)
        return cls(leaves, tuple(heights))

    def check(self, field: str) -> None:
        Labelled(labels=self.leaves).check_labels(field)
        kit.require(
            len(self.heights) == len(self.leaves) - 1, field, "needs one height between leaves"
        )
        kit.require(min(self.heights) >= 0, field, "has a negative height")

    def solved(self) -> tuple[Dataset, Tree]:
        """Single linkage draws this very tree from points whose gaps are the heights."""
        places = [(place,) for place in accumulate(self.heights, initial=Fraction(0))]
        space = Space.of_points(places)
        return Dataset(labels=self.leaves, space=space), agglomerate(space, "single")

    def fusions(self) -> Fusions:
        """The height at which each pair fuses. Two drawings are one tree when these agree."""
        return {
            (min(a, b), max(a, b)): height
            for i, a in enumerate(self.leaves)
            for b, height in zip(
                self.leaves[i + 1 :], accumulate(self.heights[i:], max), strict=True
            )
        }

    def flipped(self, chance: kit.Chance) -> "Drawing":
        """The same tree, with the two sides of each merge in random order."""
        if not self.heights:
            return self
        top = self.heights.index(max(self.heights))
        sides = (
            Drawing(self.leaves[: top + 1], self.heights[:top]),
            Drawing(self.leaves[top + 1 :], self.heights[top + 1 :]),
        )
        first, second = (side.flipped(chance) for side in chance.shuffled(sides))
        heights = (*first.heights, self.heights[top], *second.heights)
        return Drawing(first.leaves + second.leaves, heights)


def random_drawing(chance: kit.Chance, size: int, highest: int) -> Drawing:
    """Shuffled letters, and whole heights that all differ."""
    heights = chance.sample(range(1, highest + 1), size - 1)
    return Drawing(tuple(chance.shuffled(ascii_uppercase[:size])), tuple(map(Fraction, heights)))
