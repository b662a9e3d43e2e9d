"""Run the parts, each in a new process, and print one table."""

import multiprocessing
import os
import platform
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any

from tools.benchmark import functions, lessons, live, peers


def apart(function: Callable[[], Any]) -> Any:
    """A new process has no caches, and no thread settings left by another part."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function).result()


def main(parts: list[str]) -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    seconds = {}
    if "peers" in parts:
        for name, recipe in peers.RECIPES.items():
            runs = [apart(recipe) for _ in range(3)]
            times = sorted(time for time, _ in runs)
            seconds[name] = median(times)
            spread = f"{times[0]:.2f} to {times[-1]:.2f}"
            print(f"{name}: {seconds[name]:.2f} s ({spread}), test {runs[0][1]:.2%}", flush=True)
        print(f"n-grams against tf-idf: {seconds['tf-idf, bigrams'] / seconds['our n-grams']:.1f}x")
    if "live" in parts:
        retrain = live.measure()
        for name in seconds.keys() & {"classic recipe", "fastText, training only"}:
            print(f"playground against {name}: {seconds[name] / retrain:.1f}x")
    if "functions" in parts:
        apart(functions.measure)
    if "lessons" in parts:
        lessons.measure()


if __name__ == "__main__":
    main(sys.argv[1:] or ["peers", "live", "functions", "lessons"])
