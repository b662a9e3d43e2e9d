"""embedding-lab mark: a row in marks.csv for each file in a folder."""

import csv
import io
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import psutil
from tqdm import tqdm

from helpers.cli.answers import defines_or_checks
from helpers.cli.copying import EARLIER, keep_earlier
from helpers.cli.kernels import Limits, judge
from helpers.cli.originals import source
from helpers.data.writing import write_whole
from helpers.exercises.catalogue import exercises_in, names_in, sources
from helpers.exercises.verdicts import first_failure
from helpers.runtime import cpu_share

type Row = dict[str, Any]
COLUMNS = ["file", "lesson", "passed", "total", "problem", "points", "out_of"]
IGNORED = re.compile(rf"\..*|__MACOSX|__pycache__|Thumbs\.db|{EARLIER}|marks(-new)?\.csv")
LARGEST = 200_000_000  # bytes


def mark_folder(folder: Path, limits: Limits) -> None:
    if not (paths := _files(folder) if folder.is_dir() else []):
        raise FileNotFoundError(f"{folder} is not a folder with submissions in it.")
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"This account cannot write marks.csv in {folder}.")
    print("The students' code runs with this account's rights: see embedding-lab mark --help.")
    submissions = [_read(path) for path in paths]
    workers = min(cpu_share(), max(1, int(psutil.virtual_memory().total / 1e9 / limits.gigabytes)))
    with ThreadPoolExecutor(workers) as pool:
        try:
            jobs = [pool.submit(_row, limits, submission) for submission in submissions]
            for job in tqdm(jobs, "Marking"):
                while not job.done():  # an endless wait misses a Ctrl+C that another thread gets
                    wait([job], timeout=0.2)
        finally:
            limits.cancelled.set()  # after Ctrl+C, this ends the kernels
    rows = [job.result() for job in jobs]
    for path, row in zip(paths, rows, strict=True):  # as UTF-8, whatever the locale
        row["file"] = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")
    target, problems = _save(folder / "marks.csv", rows), sum(bool(r["problem"]) for r in rows)
    print(f"Wrote {target}. Rows: {len(rows)}. With a problem to look at: {problems}.")


def _files(folder: Path) -> list[Path]:
    """A subfolder that cannot be opened is listed too, so that no student goes missing."""
    found: list[Path] = []
    for home, folders, files in os.walk(folder, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = [name for name in folders if not IGNORED.fullmatch(name)]
        found.extend(Path(home, name) for name in files if not IGNORED.fullmatch(name))
    return sorted(found)


def _read(path: Path) -> tuple[Path, list[str]] | str:
    """The lesson's source and the student's code cells, or why there is nothing to mark."""
    try:
        if not path.is_file() or path.stat().st_size > LARGEST:
            return f"not read: a closed folder, a broken link, or over {LARGEST // 10**6} MB"
        cells = json.loads(path.read_bytes())["cells"]
        code = [source(cell) for cell in cells if cell["cell_type"] == "code"]
        text = "\n".join(map(source, cells))
    except OSError as error:
        return f"not read: {error.strerror}"
    except (ValueError, KeyError, TypeError, RecursionError):
        return "not a notebook" + ": unpack it, and mark again" * (path.suffix.lower() == ".zip")
    scores = {lesson: _likeness(lesson, text, "\n".join(code)) for lesson in sources()}
    lesson = max(scores, key=scores.__getitem__)
    if not scores[lesson] or not names_in(lesson):
        return "it has none of the course's exercises"
    return _unfit(lesson) or (lesson, code)


def _likeness(lesson: Path, text: str, code: str) -> int:
    """By the exercises' names and the title, since Colab and Kaggle may drop all metadata."""
    title = re.search(r"^# (# .*)", lesson.read_text(encoding="utf-8"), re.MULTILINE)
    found = sum(len(set(re.findall(defines_or_checks(name), code))) for name in names_in(lesson))
    return found + 3 * bool(title and title[1] in text)


@cache
def _unfit(lesson: Path) -> str | None:
    """If a judge lacks its data here, that must not look like a class of wrong answers."""
    for name, exercise in exercises_in(lesson).items():
        with redirect_stdout(io.StringIO()):
            failure = first_failure(exercise.right, exercise)
        if failure:
            return (
                f"not marked: the course's own {name} fails here: {failure.yours or failure.advice}"
            )
    return None


def _row(limits: Limits, submission: tuple[Path, list[str]] | str) -> Row:
    if isinstance(submission, str):
        return {"problem": submission}
    lesson, cells = submission
    results = judge(cells, lesson, names_in(lesson), limits)
    points = {name: exercise.points for name, exercise in exercises_in(lesson).items()}
    passed = [name for name, said in results.items() if said == "passed"]
    usual = ("passed", "wrong", "not done")
    problems = [f"{name}: {said}" for name, said in results.items() if not said.startswith(usual)]
    checked = dict.fromkeys(re.findall(r"^check\(\s*(\w+)", "\n".join(cells), re.MULTILINE))
    problems += [
        f"{name}: not marked, as this lesson lacks it" for name in checked if name not in points
    ]
    return results | {
        "lesson": lesson.stem,
        "passed": len(passed),
        "total": len(points),
        "problem": " | ".join(problems),
        "points": sum(points[name] for name in passed),
        "out_of": sum(points.values()),
    }


def _save(target: Path, rows: list[Row]) -> Path:
    in_order = [name for lesson in sources() for name in names_in(lesson)]
    columns = COLUMNS + [name for name in in_order if any(name in row for row in rows)]
    writer = csv.writer(text := io.StringIO())
    writer.writerows([columns, *([_as_text(row.get(key, "")) for key in columns] for row in rows)])
    content = text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the signature
    try:
        if target.exists() and (earlier := target.read_bytes()) != content:
            keep_earlier(target, earlier)
            print(f"The earlier {target.name} is in the subfolder {EARLIER}.")
        write_whole(target, content)
    except OSError as error:  # on Windows, while a spreadsheet has it open
        print(f"Could not replace {target.name}: {error.strerror}.")
        write_whole(target := target.with_name("marks-new.csv"), content)
    return target


def _as_text(value: object) -> str:
    """An apostrophe stops a formula. Some spreadsheets start a new cell at each semicolon."""
    line = re.sub(r"[\x00-\x1f]+", " ", str(value))
    return re.sub(r'(^|;)(?=[\s"]*[=+@-])', r"\1'", line)
