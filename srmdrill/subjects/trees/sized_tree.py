"""A regression tree that shows how many training observations each leaf holds."""

from functools import cached_property

from srmdrill import kit
from srmdrill.subjects.trees.tree import Branch, draw_tree


class SizedTree(kit.claims.Exhibit, frozen=True, kw_only=True, dict=True):
    """A node is named by its path from the root, such as "LR"."""

    tree: Branch
    sizes: tuple[int, ...]  # of the leaves, from left to right
    ranges: dict[str, tuple[int, int]]  # each predictor's least and greatest value

    def __post_init__(self) -> None:
        fits = len(self.sizes) == len(self.tree.leaves) > 2 and min(self.sizes) > 0
        kit.require(fits, "sizes", "needs a positive count for each of three or more leaves")
        for name in filter(None, (node.predictor for node in self.tree.nodes())):
            low, high = self.ranges.get(name, (0, 0))
            kit.require(0 < high - low <= 1000, "ranges", f"needs one for {name}, up to 1,000 wide")

    @cached_property
    def leaves(self) -> dict[str, tuple[int, float]]:
        """Each one's size and mean."""
        facts = zip(self.sizes, map(float, self.tree.leaves), strict=True)
        return dict(zip(self.tree.paths, facts, strict=True))

    @property
    def twigs(self) -> list[str]:
        """The splits that lead straight to two leaves."""
        return [
            path[:-1] for path in self.leaves if path[-1] == "L" and path[:-1] + "R" in self.leaves
        ]

    def under(self, node: str) -> list[tuple[int, float]]:
        return [facts for path, facts in self.leaves.items() if path.startswith(node)]

    def size(self, node: str = "") -> int:
        return sum(size for size, _ in self.under(node))

    def mean(self, node: str = "") -> float:
        return sum(size * mean for size, mean in self.under(node)) / self.size(node)

    def gain(self, node: str) -> float:
        """The fall in RSS from this split alone."""
        left, right = node + "L", node + "R"
        weight = self.size(left) * self.size(right) / self.size(node)
        return weight * (self.mean(left) - self.mean(right)) ** 2

    def values(self, predictor: str) -> range:
        low, high = self.ranges[predictor]
        return range(low, high + 1)

    def blocks(self) -> list[kit.Block]:
        leaves = zip(map(kit.grouped, self.tree.leaves), self.sizes, strict=True)
        figure = self.tree.figure(labels=[f"{mean}\nn = {size}" for mean, size in leaves])

        text = "{{ it }} Each leaf shows its mean response and its number of training observations."
        return [kit.prose(text, it=self.setting), figure]


def draw_sized(chance: kit.Chance) -> SizedTree | None:
    response, ranges, tree = draw_tree(chance, chance.integer(5, 7), False)
    if len(set(tree.leaves)) < len(tree.leaves):
        return None
    return SizedTree(
        setting=f"This regression tree predicts {response}.",
        tree=tree,
        sizes=tuple(5 * chance.pick([2, 3, 4, 6, 9, 12, 16, 20]) for _ in tree.leaves),
        ranges=dict(ranges),
    )
