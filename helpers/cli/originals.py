"""Tell a lesson's own cells from the learner's, by a record of the lesson as it was copied."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

type Cell = dict[str, Any]  # as in the .ipynb file
type Notebook = dict[str, Any]
# A copy carries its record in its metadata. Those of release 0.1.0 hold only a version.
RELEASE_0_1_0 = Path(__file__).with_name("originals_0_1_0.json")


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def tagged(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def exercise_name(cell: Cell) -> str | None:
    """A written question's number, or the first function in a cell that may be unfinished."""
    if tagged(cell, "your-answer"):
        return f"question {cell['metadata'].get('question')}"
    function = re.search(r"^def (\w+)", source(cell), re.MULTILINE)
    return function[1] if function and tagged(cell, "exercise") else None


def fingerprint(cell: Cell) -> str:
    """Running and saving a cell do not change this."""
    content = [cell["cell_type"], source(cell).strip(), sorted(cell.get("attachments", {}))]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Original:
    """A lesson's record, by cell id."""

    order: list[str]  # Jupyter sorts a dictionary's keys when it saves
    fingerprints: dict[str, str]
    exercises: dict[str, str]
    solutions: list[str]


def record(lesson: Notebook) -> Original:
    cells = {cell["id"]: cell for cell in lesson["cells"]}
    return Original(
        list(cells),
        {key: fingerprint(cell) for key, cell in cells.items()},
        {key: name for key, cell in cells.items() if (name := exercise_name(cell))},
        [key for key, cell in cells.items() if tagged(cell, "solution")],
    )


@dataclass(frozen=True)
class Copy:
    """A learner's copy of a lesson."""

    content: bytes
    version: str
    recorded_kind: list[str] | None  # releases 0.1.0 and 0.2.0 did not record it
    original: Original
    cells: list[Cell]  # without the empty ones, which JupyterLab adds by itself
    unchanged: list[str | None]  # for each cell, its id in the original if it is as it was there

    @property
    def has_solutions(self) -> bool | None:
        """None for a lesson that never had any."""
        if not self.original.solutions:
            return None
        return any(tagged(cell, "solution") for cell in self.cells)

    @property
    def kind(self) -> set[str] | None:
        """The options that it was copied with. None if nothing shows."""
        if self.recorded_kind is not None:
            return set(self.recorded_kind)
        return {True: set(), False: {"--no-solutions"}, None: None}[self.has_solutions]

    @property
    def edited(self) -> bool:
        left_out = [] if self.has_solutions else self.original.solutions
        return self.unchanged != [key for key in self.original.order if key not in left_out]


def read_copy(path: Path) -> Copy | None:
    """None if the file is missing, or is anything but a copy that this command made."""
    try:
        content = path.read_bytes()
        notebook = json.loads(content)
        about = notebook["metadata"]["embedding_lab"]
        stored = about.get("original") or json.loads(RELEASE_0_1_0.read_bytes())[about["version"]]
        original = Original(**stored)
        cells = [c for c in notebook["cells"] if source(c).strip() or c.get("attachments")]
        unchanged = _unchanged(cells, original)
        return Copy(content, about["version"], about.get("kind"), original, cells, unchanged)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


def _unchanged(cells: list[Cell], original: Original) -> list[str | None]:
    """A cell that was cut and pasted has a new id, so it is known by its text."""
    ids = {cell.get("id") for cell in cells}
    lost = [key for key in original.order if key not in ids]
    found: list[str | None] = []
    for cell in cells:
        mark = fingerprint(cell)
        keys = [key for key in [cell.get("id", ""), *lost] if key not in found]
        found.append(next((key for key in keys if original.fingerprints.get(key) == mark), None))
    return found
