"""Try a learner's function on several inputs, and explain the first difference."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.drawing import palette
from helpers.drawing.markup import Html, bold, code, join, line, menu, note, notice, short, table
from helpers.exercises import core, further
from helpers.exercises.exercise import Exercise


def check(function: Callable[..., Any]) -> Html:
    """Feedback on `function`, which must keep the name that the exercise gave it."""
    # This is saved with the notebook, and is read again when the kernel has forgotten everything.
    reminder = note(f"After you reopen this lesson or restart, first choose {menu('all')}.")
    return join(_feedback(function), reminder)


def _feedback(function: Callable[..., Any]) -> Html:
    name = getattr(function, "__name__", "")
    exercise = (core.EXERCISES | further.EXERCISES).get(name)
    if exercise is None:
        return notice("Pass the function itself, under its original name, as in check(pad).")
    yours = _answers(function, exercise)
    if any(isinstance(answer, NotImplementedError) for answer in yours):
        return notice(bold("Not done yet. "), "Replace the raise line with your code.")
    results = zip(exercise.cases, yours, _answers(exercise.right, exercise), strict=True)
    for case, answer, expected in results:
        if not _same(answer, expected):
            call = f"{name}({', '.join(map(_shown, case))})"
            comparison = table(
                ["Yours", "Expected"], [[code(_shown(answer)), code(_shown(expected))]], 30
            )
            advice = join(bold("Not yet. "), _advice(exercise, yours, answer, expected))
            return join(notice(advice, colour=palette.NEGATIVE), line(code(call)), comparison)
    return notice(bold("Correct "), f"on all {len(yours)} inputs.", colour=palette.GREEN)


def _answers(function: Callable[..., Any], exercise: Exercise) -> list[Any]:
    answers = []
    for case in exercise.cases:
        try:
            with np.errstate(all="ignore"):
                answers.append(function(*copy.deepcopy(case)))
        except Exception as error:
            answers.append(error)
    return answers


def _advice(exercise: Exercise, yours: list[Any], answer: Any, expected: Any) -> str:
    for advice, mistake in exercise.mistakes.items():
        if all(map(_same, yours, _answers(mistake, exercise))):
            return advice
    if answer is None:
        return "Your function returned nothing. Does it end with a return?"
    if isinstance(answer, NameError):
        return f"A name is not defined. Check its spelling, or choose {menu('all')}."
    if isinstance(answer, Exception):
        return "Your function raised an error on this input."
    if isinstance(answer, np.ndarray) and answer.shape != np.shape(expected):
        return f"Your result has shape {answer.shape}, but should have shape {np.shape(expected)}."
    return "This is the first input on which your result differs. The hints below may help."


def _same(a: Any, b: Any) -> bool:
    """Equal up to rounding, and whether written as a list, a tuple or an array."""
    a, b = _plain(a), _plain(b)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return bool(np.isclose(float(a), float(b), rtol=1e-5, atol=1e-6, equal_nan=True))
    return type(a) is type(b) and (isinstance(a, Exception) or a == b)


def _plain(value: Any) -> Any:
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, tuple) else value


def _shown(value: Any) -> str:
    if isinstance(value, Exception):
        return short(f"{type(value).__name__}: {value}", 200)
    if isinstance(value, np.ndarray | np.number) and value.dtype.kind == "f":
        value = value.astype(float).round(4)
    return short(repr(_plain(value) if hasattr(value, "__array__") else value), 300)
