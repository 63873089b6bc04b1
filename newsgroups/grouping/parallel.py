"""Array work on every core. NumPy lets other threads run while it computes."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
MOST_THREADS = 4
"""Each holds a block in memory, and more would mostly wait for the interpreter."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def by_block(work: Callable[[slice], T], length: int, size: int) -> Iterator[T]:
    """The results for each block of `length` items, in order. Each thread is at most a block ahead of the reader."""
    if 0 < length <= size:
        yield work(slice(0, size))
        return
    threads = min(MOST_THREADS, core_count())
    pending: deque[Future[T]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for start in range(0, length, size):
            pending.append(pool.submit(work, slice(start, start + size)))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
