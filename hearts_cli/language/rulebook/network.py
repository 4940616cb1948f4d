"""The arithmetic of the classifier: tables of small whole numbers, and their products with a vector.

A row is packed into one long integer, so that Python multiplies all its columns at once. NumPy would take longer to
import than the whole command takes.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, count
from operator import mul

# A weight is stored in a byte, as this much more than it is.
ZERO = 128
# The bytes given to each column of a packed row, and the value there that stands for a sum of 0.
_LANE, _MIDDLE = 4, 1 << 31


class Table:
    """Rows of `width` whole weights, each of which stands for `scale` times itself."""

    def __init__(self, weights: bytes, width: int, scale: float) -> None:
        self.weights, self.width, self.scale = weights, width, scale
        self._packed_row = cache(lambda row: _packed(self._row(row)))
        self._ones = _packed(b"\1" * width)

    def summed(self, rows: Sequence[int]) -> list[int]:
        start = [-ZERO * len(rows)] * self.width
        return list(map(sum, zip(start, *map(self._row, rows), strict=True)))

    def times(self, inputs: Iterable[int], step: float) -> list[int]:
        """Each input counts in `step`s, and each result in `step * scale`s. The last row is the bias."""
        amounts = [*inputs, round(1 / step)]
        rows = map(self._packed_row, compress(count(), amounts))
        total = (_MIDDLE - ZERO * sum(amounts)) * self._ones + sum(map(mul, filter(None, amounts), rows))
        # With its top bit turned over, a column reads as a signed number.
        lanes = memoryview((total ^ _MIDDLE * self._ones).to_bytes(_LANE * self.width, sys.byteorder)).cast("i")
        return lanes.tolist()[:: 1 if sys.byteorder == "little" else -1]

    def column_times(self, column: int, inputs: Iterable[int], step: float) -> int:
        """One result of `times`."""
        amounts = [*inputs, round(1 / step)]
        return int(sum(map(mul, amounts, self.weights[column :: self.width]))) - ZERO * sum(amounts)

    def _row(self, row: int) -> bytes:
        return self.weights[row * self.width : (row + 1) * self.width]


def _packed(row: bytes) -> int:
    lanes = bytearray(_LANE * len(row))
    lanes[::_LANE] = row
    return int.from_bytes(lanes, "little")
