import html
import zlib
from collections import Counter

import numpy as np
import pytest

from helpers import check
from helpers.exercises import core, further
from tools.lessons import HINT, NAMES, solution_and_stub, source_cells, tags

EXERCISES = core.EXERCISES | further.EXERCISES
SOURCES = {
    cell.source.split("(")[0].removeprefix("def "): cell.source
    for name in NAMES
    for cell in source_cells(name)
    if "exercise" in tags(cell)
}


def feedback(source, name):
    scope = {"np": np, "zlib": zlib, "Counter": Counter, "check": check}
    exec(source, scope)
    return check(scope[name])


def named(name, function):
    def attempt(*arguments):
        return function(*arguments)

    attempt.__name__ = name
    return attempt


def test_the_lessons_and_the_checker_have_the_same_exercises():
    assert SOURCES.keys() == EXERCISES.keys()


@pytest.mark.parametrize("name", NAMES[1:])
def test_every_lesson_has_exercises_and_questions(name):
    cells = source_cells(name)
    assert 2 <= sum("exercise" in tags(cell) for cell in cells) <= 3
    (quiz,) = (cell.source for cell in cells if "quiz" in tags(cell))
    questions = quiz.split("\n\n**")[1:]
    assert len(questions) >= 2
    assert all(text.count("- [x]") == 1 and "- [ ]" in text for text in questions)


@pytest.mark.parametrize("name", SOURCES)
def test_the_solution_passes_and_the_stub_and_mistakes_fail(name):
    solution, stub = solution_and_stub(SOURCES[name])
    assert "Correct" in feedback(solution, name)
    assert "Not done yet" in feedback(stub, name)
    assert len(HINT.findall(SOURCES[name])) >= 2 and len(EXERCISES[name].mistakes) >= 2
    for advice, mistake in EXERCISES[name].mistakes.items():
        said = check(named(name, mistake))
        assert "Not yet" in said and "Expected" in said
        assert advice in html.unescape(said)


@pytest.mark.parametrize(
    ("attempt", "expected"),
    [
        (lambda ids, n: None, "returned nothing"),
        (lambda ids, n: 1 / 0, "ZeroDivisionError"),
        (lambda ids, n: eval("forgotten"), "spelling, or choose Run &gt; Run All Cells"),
        (lambda ids, n: np.zeros((1, n)), "shape (1, 4)"),
        (lambda ids, n: "<b>", "&lt;b&gt;"),
        (lambda ids, n: np.array(([0] * n + ids)[-n:]), "Correct"),
        (lambda ids, n: ids.clear(), "pad([7, 8], 4)"),
    ],
)
def test_other_answers(attempt, expected):
    assert expected in check(named("pad", attempt))
