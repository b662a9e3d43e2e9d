"""Install the course inside this folder, and run it. Needs only Python 3.9 or later, with pip.

python3 start.py            open the course
python3 start.py test       run the tests; further arguments go to pytest
python3 start.py check      any other arguments go to the embedding-lab command
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV = ROOT / ".uv"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTED = ROOT / "constraints.txt"
SUPPORTED = [(3, 11), (3, 12), (3, 13)]


def find_uv() -> str:
    return str(next(UV.glob("*/uv.exe" if os.name == "nt" else "*/uv"), ""))


def install_uv() -> None:
    """uv finds a Python that suits TensorFlow, and installs far faster than pip."""
    (version,) = re.findall(r"^uv==(\S+)", TESTED.read_text(encoding="utf-8"), re.MULTILINE)
    if find_uv() and (UV / f"uv-{version}.dist-info").exists():
        return
    print("Installing the course. Later starts need no network.", flush=True)
    shutil.rmtree(UV, ignore_errors=True)
    # With --target, even a Python that the system manages (Debian's, Homebrew's) lets pip work.
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-user", "--upgrade"]
    if subprocess.run([*pip, "--target", str(UV), f"uv=={version}"]).returncode:
        sys.exit("Could not install uv. This step needs the network, and a Python that has pip.")


def uv(*arguments: str, stdin: str = "") -> bool:
    return not subprocess.run([find_uv(), *arguments], cwd=ROOT, input=stdin, text=True).returncode


def install_course(*groups: str) -> None:
    """Bring .venv to the tested versions, and keep whatever else the learner has added."""
    if not PYTHON.exists():
        # Given no Python, uv looks for one that pyproject.toml allows.
        this_python = ["--python", sys.executable] if sys.version_info[:2] in SUPPORTED else []
        if not uv("venv", "--quiet", "--clear", *this_python, str(VENV)):
            sys.exit("Could not make the environment. Install Python 3.13, and start with that.")
    install = [
        *("pip", "install", "--python", str(PYTHON), "--constraints", TESTED.name),
        *("--requirements", "-", "--no-build-isolation-package=embedding-lab"),
        *(f"--group={group}" for group in ("install", *groups)),
    ]
    course = "--editable ."  # given as an argument, it would be built again at every start
    # Offline first, or uv would ask the index about versions that it already has.
    if not (uv(*install, "--offline", "-qq", stdin=course) or uv(*install, stdin=course)):
        sys.exit("Could not install. That needs the network, and a system in docs/install.md.")


def become(program: str, *arguments: str) -> None:
    """Hand over to one of the environment's programs, which deals with Ctrl+C by itself."""
    command = [str(PYTHON.with_name(program)), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    install_uv()
    if arguments[:1] == ["test"]:
        install_course("test")
        os.chdir(ROOT)
        become("python", "-m", "pytest", *arguments[1:])
    install_course()
    # What a learner adds with pip must leave the tested versions as they are.
    os.environ["PIP_CONSTRAINT"] = f"{os.environ.get('PIP_CONSTRAINT', '')} {TESTED.as_uri()}"
    become("embedding-lab", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on.")
