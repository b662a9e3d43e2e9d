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
WHEELS = VENV / "wheels"
SUPPORTED = ["3.12", "3.13", "3.14"]  # TensorFlow has no build for 3.15
NEEDS_COMPILER, NEEDS_NONE = "3.14", "3.13"  # gensim has none for 3.14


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


def python_of_environment() -> str:
    """For example "3.14". Empty if there is no environment."""
    if not PYTHON.exists():
        return ""
    settings = (VENV / "pyvenv.cfg").read_text(encoding="utf-8")
    return re.findall(r"^version\w* = (\d+\.\d+)", settings, re.MULTILINE)[0]


def new_environment(python: str) -> bool:
    return uv("venv", "--quiet", "--clear", "--seed", "--python", python, str(VENV))


def compile_gensim() -> bool:
    print(f"Compiling gensim for Python {NEEDS_COMPILER}. It takes a minute or two.", flush=True)
    script, log = ROOT / "tools" / "compile_gensim.py", UV / "gensim.log"
    with log.open("wb") as file:
        failed = subprocess.call([PYTHON, script, WHEELS], stdout=file, stderr=file)
    if failed:
        print(f"That failed, perhaps for want of a C++ compiler. The details are in {log}.")
    return not failed


def prepare_environment() -> None:
    """Keep the one that is there. Or else use this Python, or the one in .python-version."""
    if python_of_environment() not in SUPPORTED:
        suits = "{}.{}".format(*sys.version_info) in SUPPORTED
        usual = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
        new_environment(sys.executable if suits else usual)
    python = python_of_environment()
    lacks_gensim = python == NEEDS_COMPILER and not any(WHEELS.glob("gensim-*.whl"))
    if python not in SUPPORTED or (lacks_gensim and not compile_gensim()):
        print(f"Using Python {NEEDS_NONE}, for which nothing needs compiling.", flush=True)
        if not new_environment(NEEDS_NONE):
            sys.exit(f"Could not make the environment. Install Python {NEEDS_NONE}, and try again.")
    WHEELS.mkdir(exist_ok=True)


def install_course(*groups: str) -> None:
    """Bring .venv to the tested versions, and keep whatever else the learner has added."""
    prepare_environment()
    install = [
        *("pip", "install", "--python", str(PYTHON), "--constraints", TESTED.name),
        *("--requirements", "-", "--no-build-isolation-package=embedding-lab"),
        f"--find-links={WHEELS.relative_to(ROOT)}",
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
