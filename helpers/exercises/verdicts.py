"""Try a learner's function, and find the smallest input on which it goes wrong."""

import copy
import io
import math
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np

from helpers.exercises.exercise import Case, Exercise

type Function = Callable[..., Any]
NOTHING = "Your function returned nothing. Does it end with a return?"


@dataclass(frozen=True)
class Failure:
    """`yours` may be an error. Only a comparison has `expected`, and a complaint has no `case`."""

    advice: str
    yours: Any = None
    case: Case | None = None
    expected: Any = None


class ReturnedNothing(Exception):
    pass


def first_failure(function: Function, exercise: Exercise) -> Failure | None:
    for case in exercise.inputs():
        yours, expected = attempt(function, case), attempt(exercise.right, case)
        if isinstance(expected, Exception):
            raise ValueError(f"The right answer itself fails on the input {case}.") from expected
        if not same(yours, expected):
            advice = _known_mistake(function, exercise) or _advice(yours, expected)
            return Failure(advice, yours, case, expected)
    return _judged(function, exercise.judge) if exercise.judge else None


def attempt(function: Function, case: Case, printed: io.StringIO | None = None) -> Any:
    """The function's result or its error, without hundreds of printed lines and warnings."""
    try:
        with redirect_stdout(printed or io.StringIO()), warnings.catch_warnings(action="ignore"):
            return function(*copy.deepcopy(case))
    except Exception as error:
        return error


def same(a: Any, b: Any) -> bool:
    """Equal up to rounding, and whether written as a list, a tuple or an array."""
    a, b = plain(a), plain(b)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, int | float) and isinstance(b, int | float):
        rounding = 0 if isinstance(b, int) and abs(b) > 100 else 1e-4  # a count must be exact
        return math.isclose(a, b, rel_tol=rounding, abs_tol=1e-5) or (a != a and b != b)
    return type(a) is type(b) and (isinstance(a, Exception) or a == b)


def plain(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def _known_mistake(function: Function, exercise: Exercise) -> str | None:
    cases = exercise.inputs()
    for advice, mistake in exercise.mistakes.items():
        if all(same(attempt(function, case), attempt(mistake, case)) for case in cases):
            return advice
    return None


def _advice(yours: Any, expected: Any) -> str:
    if yours is None:
        return NOTHING
    if isinstance(yours, Exception):
        return "Your function raised an error on this input."
    if hasattr(yours, "shape") and isinstance(expected, np.ndarray | np.number | float | int):
        shapes = tuple(yours.shape), np.shape(expected)
        if shapes[0] != shapes[1]:
            return "Your result has shape {}, but should have shape {}.".format(*shapes)
    return "This is the smallest input on which your result differs."


def _judged(function: Function, judge: Callable[[Function], str | None]) -> Failure | None:
    calls: list[Case] = []
    if keras := sys.modules.get("keras"):  # so that a teacher sees the result that the student saw
        keras.utils.set_random_seed(0)

    @wraps(function)
    def watched(*arguments: Any, **named: Any) -> Any:
        calls.append(arguments)
        if (result := function(*arguments, **named)) is None:
            raise ReturnedNothing
        return result

    try:
        complaint = judge(watched)
    except ReturnedNothing:
        return Failure(NOTHING)
    except Exception as error:
        if calls and line_of(error, function):
            return Failure("Your function raised an error on this input.", error, calls[-1])
        return Failure("Your result is not of the kind that the task asks for.", error)
    return Failure(complaint) if complaint else None


def line_of(error: Exception, function: Function) -> traceback.FrameSummary | None:
    """The last line that ran in the function's own cell."""
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame for frame in reversed(frames) if frame.filename == cell), None)
