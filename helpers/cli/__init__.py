"""The embedding-lab command: start, copy, check and fetch."""

import argparse
import io
import os
import sys
from pathlib import Path

from helpers.cli.copying import copy_lessons, lessons
from helpers.cli.readiness import check
from helpers.data.downloads import DOWNLOADS, DataUnavailable, fetch, fetch_minilm

DATA = [*DOWNLOADS, "minilm"]
USUAL_DATA = [name for name in DATA if name != "glove"]
# No news, update checks or extension shop: a class may have no network.
OFFLINE_LAB = [
    f"--LabApp.app_settings_dir={Path(__file__).parent}",  # holds overrides.json
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def start(folder: Path, solutions: bool, browser: bool, port: int) -> int:
    copy_lessons(folder, solutions)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            *("--ip=127.0.0.1", f"--port={port}", "--allow-root"),
            *([] if browser else ["--no-browser"]),
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
            *OFFLINE_LAB,
        ]
    )
    return 0


def fetch_all(names: list[str]) -> int:
    """One failure does not stop the other downloads."""
    failed = False
    for name in names or USUAL_DATA:
        try:
            print(f"{name}: {fetch_minilm() if name == 'minilm' else fetch(name)}", flush=True)
        except DataUnavailable as problem:
            print(f"{name}: {problem}", file=sys.stderr)
            failed = True
    return int(failed)


def _data_name(name: str) -> str:
    if name not in DATA:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(DATA)}")
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="embedding-lab", description="A course on word embeddings. The default is start."
    )
    add = parser.add_subparsers(required=True).add_parser
    opening = add("start", help="copy the lessons to a folder and open them in JupyterLab")
    copying = add("copy", help="only copy the lessons; your notebooks are never overwritten")
    for command, run in [(opening, start), (copying, copy_lessons)]:
        command.set_defaults(run=run)
        command.add_argument(
            "folder", nargs="?", default="my-lessons", type=lambda text: Path(text).expanduser()
        )
        command.add_argument(
            "--no-solutions", dest="solutions", action="store_false", help="leave solutions out"
        )
    opening.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )
    opening.add_argument("--port", type=int, default=8888, help="the first port to try")
    add("check", help="say whether this machine is ready for class").set_defaults(run=check)
    fetching = add("fetch", help="download the optional data ahead of time")
    fetching.set_defaults(run=fetch_all)
    choices = f"default: {', '.join(USUAL_DATA)}; glove is fetched only when named"
    fetching.add_argument("names", nargs="*", type=_data_name, help=choices)
    return parser


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in ("start", "copy", "check", "fetch", "-h", "--help"):
        arguments = ["start", *arguments]
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may hold letters that the locale lacks
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    options = vars(_parser().parse_args(arguments))
    try:
        return options.pop("run")(**options) or 0
    except OSError as problem:
        print(f"embedding-lab: {problem}", file=sys.stderr)
        return 1
