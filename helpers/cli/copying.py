"""Give a learner their own copy of the lessons."""

import json
import os
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent


def lessons() -> list[Path]:
    """The built notebooks: inside the package once it is installed, beside it in a checkout."""
    folder = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"
    if found := sorted(folder.glob("[0-9][0-9]_*.ipynb")):
        return found
    raise FileNotFoundError(f"There are no lessons in {folder}. Install the course again.")


def copy_lessons(folder: Path, solutions: bool = True) -> None:
    """Add the lessons that `folder` lacks. A file that is already there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    added, outdated = 0, []
    for source in lessons():
        target = folder / source.name
        if not target.exists():
            _write(target, _for_learner(json.loads(source.read_bytes()), solutions))
            added += 1
        elif _version(target) not in (None, _version(source)):
            outdated.append(source.name)
    print(f"Lessons in {folder.resolve()}: {added} added, {len(lessons()) - added} kept as found.")
    if outdated:
        print("These have a newer version. To get it, rename your copy and run this again:")
        print(*(f"  {name}" for name in outdated), sep="\n")


def _for_learner(notebook: dict[str, Any], solutions: bool) -> dict[str, Any]:
    """Outputs are removed, because they would give away what the learner is asked to predict."""
    cells = [
        cell | {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else cell
        for cell in notebook["cells"]
        if solutions or "solution" not in cell["metadata"].get("tags", [])
    ]
    return notebook | {"cells": cells}


def _version(path: Path) -> str | None:
    try:
        return json.loads(path.read_bytes())["metadata"]["embedding_lab"]["version"]
    except (OSError, ValueError, KeyError, TypeError):  # the learner's own file, under our name
        return None


def _write(path: Path, notebook: dict[str, Any]) -> None:
    """Half a notebook would be kept for ever as the learner's work, so it appears only whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(json.dumps(notebook, indent=1) + "\n", encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
