"""How a front end follows a long job."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeAlias

Tick: TypeAlias = Callable[[], None]  # called at each step
Steps: TypeAlias = Callable[[str, int], AbstractContextManager[Tick]]  # of a label and a count
