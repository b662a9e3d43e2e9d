"""Rewrite constraints.txt from pyproject.toml: python3 -m tools.pin [--upgrade]

Versions that still fit are kept. Arguments go to `uv pip compile`.
"""

import sys

import start


def main(arguments: list[str]) -> int:
    start.install_uv()
    resolved = start.uv(
        *("pip", "compile", "pyproject.toml", "--all-extras", "--group=dev", "--group=install"),
        *("--universal", "--python-version={}.{}".format(*min(start.SUPPORTED))),
        *("--quiet", "--no-annotate", "--custom-compile-command=python3 -m tools.pin"),
        *("--output-file", start.TESTED.name, *arguments),
    )
    return int(not resolved)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
