"""Build gensim for Python 3.14, which PyPI has no wheel for: python tools/compile_gensim.py FOLDER

The C files in gensim's source are too old for this Python, so Cython writes them afresh. The
source lacks the Cython file of its Levenshtein search, so that is left out. No lesson uses it.
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

TESTED = Path(__file__).resolve().parent.parent / "constraints.txt"


def pip(command: str, *arguments: str | Path) -> None:
    tested = [f"--constraint={TESTED.as_uri()}", f"--build-constraint={TESTED.as_uri()}"]
    run = [sys.executable, "-m", "pip", command, "--no-deps", *tested, *arguments]
    subprocess.run(run, check=True)


def drop_lines(path: Path, word: str) -> None:
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if word not in line), encoding="utf-8")


def main(wheels: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pip("download", "--no-binary=gensim", "--dest", folder, "gensim")
        (packed,) = Path(folder).glob("gensim-*.tar.gz")
        with tarfile.open(packed) as archive:
            fresh = [member for member in archive if not member.name.endswith((".c", ".cpp"))]
            archive.extractall(folder, fresh, filter="data")
        source = Path(folder, packed.name.removesuffix(".tar.gz"))
        drop_lines(source / "setup.py", "fastss")
        drop_lines(source / "gensim" / "similarities" / "__init__.py", "levenshtein")
        pip("wheel", "--wheel-dir", wheels, source)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
