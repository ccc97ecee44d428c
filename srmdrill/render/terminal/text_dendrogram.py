"""A dendrogram on its side: leaves run down the page, and height runs across."""

from rich.cells import set_cell_size

from srmdrill.document.figures import Dendrogram
from srmdrill.render.terminal.cell_grid import CellGrid, CellScale, fitted
from srmdrill.render.terminal.flow import wrap
from srmdrill.render.terminal.screen import Screen, cells
from srmdrill.render.ticks import number

_MOST_SPACED_LEAVES = 20
_SMALL_WIDTH = 33
_WIDEST_STEP = 8


def dendrogram_text(figure: Dendrogram, screen: Screen) -> str:
    leaves = [_shortened(screen.spell(leaf), screen) for leaf in figure.leaves]
    labels = [screen.spell(join.label) for join in figure.joins]
    width = min(screen.width, _SMALL_WIDTH if figure.small else 80) - max(map(cells, leaves)) - 4
    scale = _scale(figure, width - max(map(cells, labels), default=0))
    if figure.ruled and not any(labels) and not _is_readable(figure, scale):
        labels = [f"{join.height:.4g}" for join in figure.joins]
        scale = _scale(figure, width - max(map(len, labels)))
    columns, cut = _columns(figure, scale)

    grid = CellGrid(screen)
    spacing = 2 if len(leaves) <= _MOST_SPACED_LEAVES else 1
    bottom = (len(leaves) - 1) * spacing + 1
    for row in range(bottom if figure.ruled else 0):
        for column in list(scale.marks())[1:]:
            grid.put(row, column, "·")
    label_rows = _draw_tree(grid, figure, columns, spacing)
    for index, leaf in enumerate(leaves):
        grid.write(index * spacing, -1 - cells(leaf), leaf + " ")
    if cut is not None:
        for row in range(-1, bottom):
            grid.put(row, cut, "╎")
    # The row between a join's two sides is empty up to the join, unless a branch turns back.
    inside = spacing > 1 and not _has_inversion(figure)
    margin = max(scale.size, *columns) + 2
    for row, column, label in zip(label_rows, columns[len(leaves) :], labels, strict=True):
        if label:
            grid.write(row, column - cells(label) - 1 if inside else margin, label + " ")
    grid.ruler(bottom, scale)
    return "\n".join([grid.text(), *wrap([_caption(figure)], screen, "quiet")])


def _has_inversion(figure: Dendrogram) -> bool:
    heights = [0.0] * len(figure.leaves) + [join.height for join in figure.joins]
    return any(join.height < max(heights[join.left], heights[join.right]) for join in figure.joins)


def _caption(figure: Dendrogram) -> str:
    notes = [f"{figure.axis} →"]
    if figure.cut is not None:
        notes.append(f"The dashed line is the cut, at {figure.cut:.4g}.")
    if _has_inversion(figure):
        notes.append("A branch that turns back is an inversion.")
    return " ".join(notes)


def _shortened(leaf: str, screen: Screen) -> str:
    most = screen.width // 3
    return leaf if cells(leaf) <= most else set_cell_size(leaf, most - 3) + "..."


def _scale(figure: Dendrogram, room: int) -> CellScale:
    heights = [0.0, figure.cut or 0.0, *(join.height for join in figure.joins)]
    room = max(room, 8)
    whole = all(join.height % 1 == 0 for join in figure.joins) and 1 <= max(heights) < room / 2
    if not (figure.ruled or whole):
        return fitted(heights, room, len(f"{max(heights):.0f}") + 5)
    scale = fitted(heights, room, 2 if whole else 3, least_step=1)
    return CellScale(scale.first, scale.last, scale.step, min(scale.pitch, _WIDEST_STEP))


def _is_readable(figure: Dendrogram, scale: CellScale) -> bool:
    """Whether every merge stands on a numbered tick."""
    ticks = set(scale.marks().values())
    return max(map(len, ticks)) < scale.pitch and all(
        number(join.height) in ticks for join in figure.joins
    )


def _columns(figure: Dendrogram, scale: CellScale) -> tuple[list[int], int | None]:
    """The column of each node and of the cut. Rounding never carries a merge across the cut."""
    leaves = [0] * len(figure.leaves)
    placed = [(join.height, scale.at(join.height)) for join in figure.joins]
    if figure.cut is None:
        return leaves + [column for _, column in placed], None
    level = figure.cut
    cut = max([scale.at(level), *(column + 1 for height, column in placed if height <= level)])
    return leaves + [max(at, cut + 1) if height > level else at for height, at in placed], cut


def _draw_tree(grid: CellGrid, figure: Dendrogram, columns: list[int], spacing: int) -> list[int]:
    """Draw the branches, and give each join a row of its own for its label.

    With a spare row between leaves, a join's stem takes the one between its two sides. Without,
    it continues the row of its first leaf.
    """
    rows = [index * spacing for index in range(len(figure.leaves))]
    first_rows = rows.copy()
    label_rows = []
    lines = [((row, -1), (row, 0)) for row in rows]  # the names will cover column −1
    for join, column in zip(figure.joins, columns[len(rows) :], strict=True):
        upper, lower = sorted((join.left, join.right), key=first_rows.__getitem__)
        lines += [((rows[side], columns[side]), (rows[side], column)) for side in (upper, lower)]
        lines.append(((rows[upper], column), (rows[lower], column)))
        label_rows.append(first_rows[lower] - spacing + 1)
        rows.append(label_rows[-1] if spacing > 1 else rows[upper])
        first_rows.append(first_rows[upper])
    grid.rules(lines)
    return label_rows
