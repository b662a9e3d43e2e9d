"""Install the course inside this folder, and run it. Needs only Python 3.9 or later, with pip.

python3 start.py            open the course
python3 start.py test       run the tests; further arguments go to pytest
python3 start.py check      any other arguments go to the embedding-lab command
"""

import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV = ROOT / ".uv"


def install_uv() -> None:
    """uv finds a Python that suits TensorFlow, and keeps .venv in step with pyproject.toml."""
    if any(UV.glob("*/uv")) or any(UV.glob("*/uv.exe")):
        return
    print("Installing the course. This happens only once.", flush=True)
    # With --target, even a Python that the system manages (Debian's, Homebrew's) lets pip work.
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-user", "--upgrade"]
    if subprocess.run([*pip, "--target", str(UV), "uv"]).returncode:
        sys.exit("Could not install uv. This step needs the network, and a Python that has pip.")


def main(arguments: list[str]) -> None:
    install_uv()
    if arguments[:1] == ["test"]:
        command = ["--directory", str(ROOT), "--group", "test", "pytest", *arguments[1:]]
    else:
        command = ["--project", str(ROOT), "embedding-lab", *arguments]
    sys.path.insert(0, str(UV))
    sys.argv = ["uv", "run", *command]
    runpy.run_module("uv", run_name="__main__")


if __name__ == "__main__":
    main(sys.argv[1:])
