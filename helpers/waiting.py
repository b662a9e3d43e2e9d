"""Long work that shows how far it has got, and that a panel can walk away from."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """A bar that appears after a second and goes at the end, in a notebook or a terminal."""
    where = {"file": sys.stdout} if "ipykernel" in sys.modules else {"disable": None}
    # Jupyter cannot move the cursor up, so a bar within a bar must share its line.
    return tqdm(items, delay=1, leave=False, ncols=80, position=0, **where, **options)


def meanwhile[Result, Sign](
    work: Callable[[], Result], yielding: Sign, thread: ThreadPoolExecutor | None = None
) -> Generator[Sign, None, Result]:
    """Do work that cannot pause on a second thread, and keep yielding until it has a result.

    Work that is walked away from runs on to its end. Give a `thread` if two must never overlap.
    """
    future = (thread or ThreadPoolExecutor(1)).submit(work)
    while not wait([future], timeout=0.05).done:
        yield yielding
    return future.result()


class Passes:
    """A list that is read `count` times, as gensim reads its texts, with one bar for them all."""

    def __init__(self, items: Sequence[Any], count: int) -> None:
        self.items, self.bar = items, progress(total=count * len(items), desc="Training")

    def __iter__(self) -> Iterator[Any]:
        for item in self.items:
            yield item
            self.bar.update()
        if self.bar.n >= self.bar.total:
            self.bar.close()
