"""A queue of native numbers, least first. `heapq` would box each, at several times the cost."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Heap:
    def __init__(self) -> None:
        self.values = vec[i64]()
        self.size: i64 = 0

    def push(self, value: i64) -> None:
        if self.size == len(self.values):
            self.values = append(self.values, 0)
        values, place = self.values, self.size
        self.size += 1
        while place > 0 and values[(place - 1) >> 1] > value:
            values[place] = values[(place - 1) >> 1]
            place = (place - 1) >> 1
        values[place] = value

    def pop(self) -> i64:
        self.size -= 1
        values, size = self.values, self.size
        least, last = values[0], values[size]
        place: i64 = 0
        child: i64 = 1
        while child < size:
            if child + 1 < size and values[child + 1] < values[child]:
                child += 1
            if values[child] >= last:
                break
            values[place] = values[child]
            place, child = child, 2 * child + 1
        values[place] = last
        return least
