"""Turn a lesson's Jupytext source into the notebook that learners open.

docs/contributing.md describes the cell tags: exercise, quiz and claim.
"""

import ast
import hashlib
import re
from html import escape
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
NAMES = sorted(path.stem for path in (NOTEBOOKS / "source").glob("[0-9][0-9]_*.py"))
CORE = [name for name in NAMES if name < "08"]
HINT = re.compile(r"^ *# Hint: (.*)\n", re.MULTILINE)
LOADING = 'print("Loading the libraries...", end=" ", flush=True)\n{}\nprint("ready.")'
GUARD = """try:
    import helpers
except ModuleNotFoundError:
    raise SystemExit(
        "On Colab or Kaggle, upload notebooks/standalone/{name}.ipynb "
        "instead. On your own computer, open the course as its README says."
    ) from None

"""


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def source_cells(name: str) -> list[NotebookNode]:
    return jupytext.read(NOTEBOOKS / "source" / f"{name}.py", fmt="py:percent").cells


def lesson(name: str, claims: bool = False, guard: bool = True) -> NotebookNode:
    """The notebook without outputs. Its first code cell is the set-up cell.

    `claims` keeps the cells that test the prose. `guard` adds the message for a wrong upload.
    """
    cells = []
    for cell in source_cells(name):
        if "exercise" in tags(cell):
            cells += _exercise(cell.source)
        elif "quiz" in tags(cell):
            questions = re.split(r"\n\n(?=\*\*)", cell.source)
            cells += [v4.new_markdown_cell(_quiz(question)) for question in questions]
        else:
            cell.metadata = {"tags": tags(cell)} if tags(cell) else {}
            cells.append(cell)
    setup = next(cell for cell in cells if cell.cell_type == "code")
    setup.source = LOADING.format(setup.source)
    if guard:
        setup.source = GUARD.format(name=name) + setup.source
    shown = [cell for cell in cells if "claim" not in tags(cell)]
    for number, cell in enumerate(shown):
        cell.id = f"cell-{number}"
    version = hashlib.sha256("\0".join(cell.source for cell in shown).encode()).hexdigest()[:12]
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
        "embedding_lab": {"version": version},
    }
    return v4.new_notebook(cells=cells if claims else shown, metadata=metadata)


def solution_and_stub(source: str) -> tuple[str, str]:
    """An exercise cell's function as written, and with its body taken out."""
    source = HINT.sub("", source)
    function, lines = ast.parse(source).body[0], source.splitlines()
    assert isinstance(function, ast.FunctionDef) and ast.get_docstring(function)
    stub = [*lines[: function.body[0].end_lineno], "    raise NotImplementedError"]
    return "\n".join(lines[: function.end_lineno]), "\n".join(stub + lines[function.end_lineno :])


def _exercise(source: str) -> list[NotebookNode]:
    solution, stub = solution_and_stub(source)
    # In a new kernel this line is the one that fails, so the traceback shows the comment.
    stub += "  # NameError? Choose Run > Run All Cells."
    hints = [_folded(f"Hint {n}", hint) for n, hint in enumerate(HINT.findall(source), start=1)]
    folded = _folded("Solution", f"```python\n{solution}\n```")
    return [
        v4.new_code_cell(stub, metadata={"tags": ["exercise"]}),
        v4.new_markdown_cell("\n\n".join(hints)),
        v4.new_markdown_cell(folded, metadata={"tags": ["solution"]}),
    ]


def _quiz(source: str) -> str:
    """Each line `- [ ] answer :: why` becomes an answer that opens to explain itself."""
    question, *options = re.split(r"\n- \[(?=[ x]\])", source)
    answers = []
    # A fixed shuffle, so that an answer's place says nothing about whether it is right.
    for option in sorted(options, key=lambda option: hashlib.sha256(option.encode()).digest()):
        text, why = " ".join(option[2:].split()).split(" :: ")
        answers.append(_folded(text, f"> **{'Right' if option[0] == 'x' else 'No'}.** {why}"))
    return "\n\n".join([question.strip(), *answers])


def _folded(summary: str, body: str) -> str:
    summary = re.sub(r"`(.*?)`", r"<code>\1</code>", escape(summary, quote=False))
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
