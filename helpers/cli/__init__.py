"""The embedding-lab command: start, copy, update, mark, check and fetch."""

import argparse
import io
import os
import shlex
import sys
import sysconfig
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from helpers.cli.copying import copy_lessons, lessons, update_lessons
from helpers.cli.readiness import USUAL_DATA, check, read_through
from helpers.data.downloads import DOWNLOADS, fetch

COMMANDS = ["start", "copy", "update", "mark", "check", "fetch", "-h", "--help"]
MARK = """Judge every notebook in a folder with this installation's checker, and write marks.csv
there. This RUNS THE STUDENTS' CODE WITH YOUR RIGHTS: it can read, change or send any file that you
can. Use a separate account that holds only a copy of the submissions. On Linux, make one with
`sudo useradd --create-home marker`, then run `sudo -iu marker /path/to/embedding-lab mark FOLDER`.
docs/marking.md has the steps."""
# No news, update checks or extension shop: a class may have no network. overrides.json also
# lets keys reach a panel's controls, where they would add, cut or leave a cell.
OFFLINE_LAB = [
    f"--LabApp.app_settings_dir={Path(__file__).parent}",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def plain_terminal(shell: str) -> str:
    """With its output redirected, Jupyter would open a login shell, which resets PATH."""
    return f"--ServerApp.terminado_settings=shell_command={shlex.quote(shell)}"


def start(folder: Path, options: list[str], browser: bool, port: int) -> int:
    copy_lessons(folder, options)
    os.chdir(folder)  # JupyterLab's terminal opens here
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            *("--ip=127.0.0.1", f"--port={port}", "--allow-root"),
            *([] if browser else ["--no-browser"]),
            f"--ServerApp.root_dir={Path.cwd()}",
            f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
            *([] if os.name == "nt" else [plain_terminal(os.environ.get("SHELL") or "sh")]),
            *OFFLINE_LAB,
        ]
    )
    return 0


def mark(folder: Path, seconds: float, gigabytes: float) -> None:
    from helpers.cli.kernels import Limits  # nbclient would slow every other command
    from helpers.cli.marking import mark_folder

    mark_folder(folder, Limits(seconds, gigabytes))


def fetch_all(names: list[str]) -> int:
    """One failure does not stop the other downloads."""
    failed = False
    for name in names or USUAL_DATA:
        try:
            path = fetch(name)
            read_through(name)
            print(f"{name}: {path}", flush=True)
        except (OSError, ValueError) as problem:
            print(f"{name}: {problem}", file=sys.stderr)
            failed = True
    return int(failed)


def _data_name(name: str) -> str:
    if name not in DOWNLOADS:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(DOWNLOADS)}")
    return name


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def _limit(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _add_kind(command: argparse.ArgumentParser, option: str, effect: str) -> None:
    command.add_argument(
        option, dest="options", action="append_const", const=option, default=[], help=effect
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="embedding-lab", description="A course on word embeddings. The default is start."
    )
    add = parser.add_subparsers(required=True).add_parser
    opening = add("start", help="copy the lessons to a folder and open them in JupyterLab")
    copying = add("copy", help="only copy the lessons; those that you edited are left alone")
    for command, run in [(opening, start), (copying, copy_lessons)]:
        command.set_defaults(run=run)
        command.add_argument("folder", nargs="?", default="my-lessons", type=_folder)
        _add_kind(command, "--no-solutions", "leave out the solutions and model answers")
        _add_kind(command, "--no-hints", "leave out the hints")
    _add_kind(copying, "--standalone", "make files that run alone on Colab and Kaggle")
    opening.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )
    opening.add_argument("--port", type=int, default=8888, help="the first port to try")
    updating = add("update", help="get newer lessons, with your work carried over")
    updating.set_defaults(run=update_lessons)
    updating.add_argument(
        "folder", nargs="?", type=_folder, help="default: my-lessons, or else the current folder"
    )
    marking = add("mark", help="run students' notebooks, and write marks.csv", description=MARK)
    marking.set_defaults(run=mark)
    marking.add_argument("folder", type=_folder, help="the submissions, in any subfolders")
    marking.add_argument(
        "--seconds", type=_limit, default=60, help="processor time for each exercise (default 60)"
    )
    marking.add_argument(
        "--gigabytes", type=_limit, default=4, help="memory for each submission (default 4)"
    )
    add("check", help="say whether this machine is ready for class").set_defaults(run=check)
    fetching = add("fetch", help="download the optional data ahead of time")
    fetching.set_defaults(run=fetch_all)
    choices = f"default: {', '.join(USUAL_DATA)}; glove is fetched only when named"
    fetching.add_argument("names", nargs="*", type=_data_name, help=choices)
    return parser


def _with_command(arguments: list[str]) -> list[str]:
    """The default command is start, but a mistyped command must not become a new folder."""
    first = arguments[0] if arguments else ""
    if first in COMMANDS:
        return arguments
    close = get_close_matches(first.lower().replace("upgrade", "update"), COMMANDS, 1, 0.75)
    if close and first.isalpha() and not Path(first).is_dir():
        _parser().error(
            f"{first!r} is not a command. Did you mean {close[0]!r}? "
            f"For a new folder of that name, run: embedding-lab start {first}"
        )
    return ["start", *arguments]


def main(arguments: list[str] | None = None) -> int:
    arguments = _with_command(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may hold letters that the locale lacks
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    options = vars(_parser().parse_args(arguments))
    try:
        return options.pop("run")(**options) or 0
    except OSError as problem:
        print(f"embedding-lab: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nembedding-lab: stopped. It is safe to run it again.", file=sys.stderr)
        return 130
