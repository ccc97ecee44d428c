"""Growing a regression tree to three leaves, one greedy split at a time."""

from collections.abc import Iterator

from srmdrill import kit
from srmdrill.subjects.trees import splitting
from srmdrill.subjects.trees.boxes import Box
from srmdrill.subjects.trees.splitting import Cut, Rows, best

# The observations, the distinct values of each predictor, and the smallest leaf.
SIZES = {"easy": (6, [6], 1), "exam": (8, [4, 3], 2), "hard": (6, [5], 1)}
MISTAKES = {
    "best-pair": "chose the best two splits together. Growth is greedy, and keeps its first split.",
    "smallest-ignored": "ignored the least size of a leaf. Splits that break it are not tried.",
    "other-split": "made another second split. Take the greatest fall in RSS, from either leaf.",
    "root-mean": "kept the root's mean for the leaf that was not split. Each leaf has its own.",
    "one-split": "stopped after one split. Three leaves take two.",
    "leaf-left-out": "left out the leaf that was not split again. Its errors still count.",
}
Growth = tuple[Cut, Cut]


class Growing(splitting.Observations, frozen=True, kw_only=True):
    smallest: int = 1  # observations in a leaf
    first_told: bool = False


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Growing | None:
    size, distinct, smallest = SIZES[difficulty]
    x, z = splitting.draw_predictors(chance, size, distinct)
    setting, told = chance.pick(splitting.SETTINGS), difficulty != "hard"
    for _ in range(20):
        y = kit.data(chance.integer(4, 24) for _ in x)
        given = Growing(setting=setting, x=x, z=z, y=y, smallest=smallest, first_told=told)
        first = best(firsts := list(given.cuts(given.rows, smallest)))
        seconds = _seconds(given, first, smallest)
        is_clear = splitting.is_clear(firsts) and splitting.is_clear(seconds)
        is_even = min(len(first.left), len(first.right)) > 1
        if is_clear and (is_even if told else _best_pair(given, firsts)[0] != first):
            return given
    return None


def _seconds(given: Growing, first: Cut, smallest: int) -> list[Cut]:
    return [cut for side in (first.left, first.right) for cut in given.cuts(side, smallest)]


def _best_pair(given: Growing, firsts: list[Cut]) -> Growth:
    """Of pairs that give the same leaves, the one with the better first split."""
    pairs = ((one, two) for one in firsts for two in _seconds(given, one, given.smallest))
    return max(pairs, key=lambda pair: (round(pair[0].fall + pair[1].fall, 6), pair[0].fall))


def _leaves(first: Cut, second: Cut) -> tuple[Rows, Rows, Rows]:
    """The leaf that is split only once comes first."""
    return first.right if second.left[0] in first.left else first.left, second.left, second.right


def pose(given: Growing) -> kit.Problem:
    given.check_size()
    firsts = list(given.cuts(given.rows, given.smallest))
    seconds = _seconds(given, best(firsts), given.smallest) if firsts else []
    kit.require(seconds, "x", "must allow three leaves of the `smallest` size")
    first, second = best(firsts), best(seconds)
    leaves, labels = _leaves(first, second), kit.numbering(len(given.y))
    kept, *halves = (given.rss_term(str(n), rows) for n, rows in enumerate(leaves, 1))
    rss = kit.let("RSS", kit.total([kept, *halves]))
    unlimited = best(_seconds(given, first, 1))
    runner_up = best([cut for cut in seconds if cut is not second] or seconds)
    rivals = {"smallest-ignored": (first, unlimited), "other-split": (first, runner_up)}
    if not given.first_told:
        rivals["best-pair"] = _best_pair(given, firsts)
    slips: kit.Slips = {code: {rss: given.rss(*_leaves(*pair))} for code, pair in rivals.items()}
    root_mean = given.mean(given.rows)
    slips["root-mean"] = {kept: sum((given.y[i] - root_mean) ** 2 for i in leaves[0])}
    slips |= {"one-split": {rss: given.rss(first.left, first.right)}, "leaf-left-out": {kept: 0}}
    tied = [
        (one, two)
        for one in ([first] if given.first_told else [c for c in firsts if c.fall == first.fall])
        for options in [_seconds(given, one, given.smallest)]
        for two in options
        if two.fall == best(options).fall
    ]
    sums = {given.rss(*_leaves(*pair)) for pair in tied}
    kit.require(len(sums) == 1, "y", "ties two first splits that lead to different trees")

    def grouped(pair: Growth) -> kit.Partition:
        return kit.Partition.of(labels, _leaves(*pair))

    parts: list[kit.Part | kit.Ask] = [
        kit.part(
            "leaves",
            "Determine which observations are in each of the three leaves.",
            grouped((first, second)),
            also=map(grouped, tied),
            mistakes=kit.mistakes(MISTAKES, {code: grouped(pair) for code, pair in rivals.items()}),
        ),
        kit.ask(
            "rss", "Calculate the RSS of the tree with three leaves.", rss, possible=kit.POSITIVE
        ),
    ]

    def steps(_: kit.Asked) -> Iterator[kit.Step | kit.Calculation]:
        if not given.first_told:
            method = "Take the greatest fall in RSS now, with no thought for the next split."
            yield kit.step("Make the first split", method, given.search(firsts))
        sides = Box().halves(first.predictor, first.at)
        whole, split = sides[::-1] if leaves[0] == first.right else sides
        plot = given.plot([whole, *split.halves(second.predictor, second.at)])
        text = "Split the leaf {{ leaf }} at {{ cut }}. The leaves are {{ it }}."
        chosen = kit.prose(
            text,
            leaf=split.described(("x", "z")),
            cut=second.text,
            it=grouped((first, second)).text,
        )
        method = "Try each allowed split of both leaves, and make only the best one."
        yield kit.step(
            "Make the second split", method, given.search(seconds), chosen, plot, gives_answer=True
        )
        yield kit.calculation("Add the leaves' RSS", "Each leaf predicts its own mean.", rss)

    told = kit.prose(
        "The first split is ${{ x }} < {{ at }}$.", x=kit.maths(first.predictor), at=first.at
    )
    opening = kit.prose(
        "{{ setting }} A tree for the response $y$ is grown by recursive binary splitting until it "
        "has three leaves. {{ rule }} {{ start }}",
        setting=given.setting,
        rule=f"A leaf must hold at least {given.smallest} observations." * (given.smallest > 1),
        start=told if given.first_told else "",
    )
    stem = [opening, given.table()]
    return kit.problem("Growing a tree", stem, parts, steps, MISTAKES, slips, fair=rss.close > 2)


FAMILY = kit.Family(
    name="grow-tree",
    summary="The second split of a regression tree, its leaves and its RSS",
    given=Growing,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
