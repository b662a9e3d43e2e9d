"""What the builder makes of each tagged cell. docs/contributing.md describes the tags."""

import ast
import base64
import hashlib
import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode, v4
from PIL import Image

from tools.drawings.sheet import FOLDER, SHARPNESS

ROOT = Path(__file__).resolve().parent.parent
HINT = re.compile(r"^ *# Hint: (.*)\n", re.MULTILINE)
NUMBER = re.compile(r"^.\] (?:About )?(-?\d[\d,.]*)[\w% ]*::")
FAULTY = re.compile(r"^( *)# Faulty:(?: (.*))?\n", re.MULTILINE)
YOUR_CODE = re.compile(r"^ *# Your code\b.*\n", re.MULTILINE)
DRAWING = re.compile(r"!\[([^\]]+)\]\(drawings/(\w+\.png)\)")
YOUR_ANSWER = "**Your answer:** (double-click here, press Enter, and then write it)"
TRY_IT = """\
try:
    exec({code!r}, dict(globals()))
except (NameError, SyntaxError, AttributeError):
    raise
except Exception as error:  # a question may ask which error comes
    print(type(error).__name__)"""


def solution_and_stub(source: str) -> tuple[str, str]:
    """An exercise cell's function as written, and the cell that the learner gets."""
    source = HINT.sub("", source)
    function, lines = ast.parse(source).body[0], source.splitlines(keepends=True)
    assert isinstance(function, ast.FunctionDef) and ast.get_docstring(function)
    solution, after = "".join(lines[: function.end_lineno]), "".join(lines[function.end_lineno :])
    if FAULTY.search(solution):
        stub = _with_faults(function, lines[: function.end_lineno])
    else:
        mark = YOUR_CODE.search(solution)
        given = solution[: mark.end()] if mark else "".join(lines[: function.body[0].end_lineno])
        stub = f"{given}    raise NotImplementedError\n"
    return YOUR_CODE.sub("", FAULTY.sub("", solution)).rstrip(), stub + after


def _with_faults(function: ast.FunctionDef, lines: list[str]) -> str:
    """The code in `# Faulty:` comments takes the place of the statement below them."""
    lines = list(lines)
    for node in ast.walk(function):
        if isinstance(node, ast.stmt) and FAULTY.match(lines[node.lineno - 2]):
            for number in range(node.lineno - 1, node.end_lineno or 0):
                lines[number] = ""
    return FAULTY.sub(lambda fault: f"{fault[1]}{fault[2]}\n" if fault[2] else "", "".join(lines))


def exercise(source: str) -> list[NotebookNode]:
    solution, stub = solution_and_stub(source)
    # In a new kernel this line is the one that fails, so the traceback shows the comment.
    stub += "  # NameError? Choose Run > Run All Cells."
    hints = [folded(f"Hint {n}", hint) for n, hint in enumerate(HINT.findall(source), start=1)]
    return [
        v4.new_code_cell(stub, metadata={"tags": ["exercise"]}),
        v4.new_markdown_cell("\n\n".join(hints), metadata={"tags": ["hint"]}),
        v4.new_markdown_cell(
            folded("Solution", _fenced(solution)), metadata={"tags": ["solution"]}
        ),
    ]


def quiz(source: str) -> list[NotebookNode]:
    """A cell for each question, and a claim that each block of code runs as it is printed."""
    questions = re.split(r"\n\n(?=\*\*)", source)
    blocks = re.findall(r"```python\n(.*?)```", source, re.DOTALL)
    tried = [_claim(TRY_IT.format(code=block)) for block in blocks]
    return [v4.new_markdown_cell(_question(question)) for question in questions] + tried


def _question(source: str) -> str:
    """Each line `- [ ] answer :: why` becomes an answer that opens to explain itself."""
    question, *options = re.split(r"\n- \[(?=[ x]\])", source)
    answers = []
    # Numbers go in order. Words get a fixed shuffle, so that an answer's place gives nothing away.
    options.sort(key=lambda option: hashlib.sha256(option.encode()).digest())
    if all(map(NUMBER.match, options)):
        options.sort(key=lambda option: float(NUMBER.findall(option)[0].replace(",", "")))
    for option in options:
        text, why = " ".join(option[2:].split()).split(" :: ")
        answers.append(folded(text, f"> **{'Right' if option[0] == 'x' else 'No'}.** {why}"))
    return "\n\n".join([question.strip(), *answers])


def answer(source: str) -> list[NotebookNode]:
    return [v4.new_markdown_cell(folded("Check your prediction", _set_off(source)))]


def model_answer(source: str) -> list[NotebookNode]:
    """A place for a written answer, and the model answer, which is left out with the solutions."""
    fold = folded("Model answer", _set_off(source))
    return [
        v4.new_markdown_cell(YOUR_ANSWER, metadata={"tags": ["your-answer"]}),
        v4.new_markdown_cell(fold, metadata={"tags": ["solution"]}),
    ]


def aside(cells: list[NotebookNode]) -> list[NotebookNode]:
    """One fold, named by the heading of the first cell. Its code is shown, and run as a claim."""
    parts = [_fenced(c.source) if c.cell_type == "code" else c.source for c in cells]
    heading, body = "\n\n".join(parts).split("\n", 1)
    body = re.sub(r"\n```\n\n", "\\g<0><p></p>\n\n", body)  # JupyterLab leaves no gap under code
    fold = folded(f"Optional: {heading.lstrip('# ')}", _set_off(body.strip()))
    return [v4.new_markdown_cell(fold), *(_claim(c.source) for c in cells if c.cell_type == "code")]


def spelled_out(source: str) -> list[NotebookNode]:
    """The cell, with each `from helpers... import name` replaced by that function's own source."""

    def definitions(found: re.Match[str]) -> str:
        module = (ROOT / f"{found[1].replace('.', '/')}.py").read_text(encoding="utf-8")
        nodes = {getattr(node, "name", ""): node for node in ast.parse(module).body}
        wanted = [ast.get_source_segment(module, nodes[name]) for name in found[2].split(", ")]
        return "\n\n\n".join(map(str, wanted)) + "\n"

    source = re.sub(r"^from (helpers\S+) import (.*)$", definitions, source, flags=re.MULTILINE)
    return [v4.new_code_cell(source.rstrip())]


def with_drawings(text: str) -> str:
    """A PNG inside the text shows everywhere: on Colab, and before anything has run."""

    def image(found: re.Match[str]) -> str:
        path, alt = FOLDER / found[2], escape(" ".join(found[1].split()))
        with Image.open(path) as drawing:
            width = round(drawing.width / SHARPNESS)
        data = base64.b64encode(path.read_bytes()).decode()
        return f'<img alt="{alt}" width="{width}" src="data:image/png;base64,{data}">'

    return DRAWING.sub(image, text)


def folded(summary: str, body: str) -> str:
    summary = re.sub(r"`(.*?)`", r"<code>\1</code>", escape(summary, quote=False))
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _set_off(text: str) -> str:
    """As a quotation, whose bar shows where an open fold ends."""
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _fenced(code: str) -> str:
    return f"```python\n{code}\n```"


def _claim(code: str) -> NotebookNode:
    return v4.new_code_cell(code, metadata={"tags": ["claim"]})
