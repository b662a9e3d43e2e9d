"""Long work that shows how far it has got, and that a panel can walk away from."""

import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from tqdm import tqdm

Result, Sign = TypeVar("Result"), TypeVar("Sign")


def progress(items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """A bar that appears after a second and goes at the end, in a notebook or a terminal."""
    where = {"file": sys.stdout} if "ipykernel" in sys.modules else {"disable": None}
    return tqdm(items, delay=1, leave=False, ncols=80, **where, **options)


def meanwhile(work: Callable[[], Result], yielding: Sign) -> Generator[Sign, None, Result]:
    """Do work that cannot pause on a second thread, and keep yielding until it has a result."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([future], timeout=0.05).done:
        yield yielding
    return future.result()
