"""Thousands of quick games at once, by simplified rules, to see which choice wins most of them.

Every array has a column for each game, as its last axis. Only the hard bot uses them.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

LARGEST = 12
"""Any larger number on a card counts as this, so that sums fit in a byte."""
