"""How closely small trees and linear models can follow some data, in floats."""

import math
from collections.abc import Sequence

from srmdrill import kit
from srmdrill.subjects.trees.splitting import Observations, best


def training_errors(data: Observations) -> list[float]:
    """Of two trees and three linear models. With two predictors, the response is a class."""
    x, z, y = (list(map(float, each)) for each in (data.x, data.z, data.y))
    xx, zz = ([each**2 for each in values] for values in (x, z))
    if z:
        xz = [one * other for one, other in zip(x, z, strict=True)]
        fits = [_logistic_fit([x, z, *extra], y) for extra in ([], [xz], [xx, zz])]
    else:
        fits = [linear_fit(terms, y) for terms in ([x], [list(map(math.log, x))], [x, xx])]
    return _tree_errors(data, bool(z)) + [math.dist(y, fit) ** 2 / len(y) for fit in fits]


def simplest(errors: Sequence[float], is_class: bool) -> tuple[int, bool]:
    """The simplest model that is about as good as any, and whether its rivals plainly lose.

    A larger model that can draw the same shape is no rival.
    """
    least = min(errors) + 1e-9
    if is_class:
        order, near, far = (0, 2, 1, 3, 4), least + 0.01, 0.08
        larger = {0: [1, 2, 3, 4], 2: [3, 4]}
    else:
        order, near, far = (0, 2, 3, 1, 4), 1.4 * least, 2.5 * least
        larger = {0: [1], 2: [4]}
    key = next(at for at in order if errors[at] <= near)
    return key, all(errors[at] > far for at in order if at not in [key, *larger.get(key, [])])


def _tree_errors(data: Observations, is_class: bool) -> list[float]:
    """With two leaves and with three: the mean squared error, or the share misclassified.

    For a response of 0 or 1, the split of least RSS is also that of least Gini index.
    """
    y, leaves, errors = list(map(float, data.y)), [data.rows], []
    for _ in range(2):
        if cuts := [cut for rows in leaves for cut in data.cuts(rows)]:
            cut = best(cuts)
            leaves = [*(rows for rows in leaves if cut.left[0] not in rows), cut.left, cut.right]
        means = [(rows, sum(y[i] for i in rows) / len(rows)) for rows in leaves]
        fits = ((i, round(mean) if is_class else mean) for rows, mean in means for i in rows)
        errors.append(sum((y[i] - fit) ** 2 for i, fit in fits) / len(y))
    return errors


def linear_fit(columns: Sequence[Sequence[float]], y: Sequence[float]) -> list[float]:
    import numpy as np

    design = np.column_stack([np.ones(len(y)), *columns])
    return list(map(float, design @ np.linalg.lstsq(design, y, rcond=None)[0]))


def _logistic_fit(columns: Sequence[Sequence[float]], y: Sequence[float]) -> list[float]:
    """The predicted classes. A slight penalty keeps the fit finite where a line parts them."""
    import numpy as np

    raw = np.column_stack(columns)
    design = np.column_stack([np.ones(len(y)), (raw - raw.mean(0)) / (raw.std(0) + 1e-9)])
    beta, _, _ = kit.model_fits.glm(design, np.array(y), True, penalty=1e-3)
    return list(map(float, design @ beta > 0))
