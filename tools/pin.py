"""Rewrite constraints.txt from pyproject.toml: python3 -m tools.pin [--upgrade]

Versions that still fit are kept. Arguments go to `uv pip compile`.
"""

import sys

import start

# uv reads one of TensorFlow's wheels for all, but they ask for different versions of this.
OVERRIDES = """\
h5py>=3.11,<3.15 ; python_version < '3.14'
h5py~=3.15.1 ; python_version >= '3.14'
"""


def main(arguments: list[str]) -> int:
    start.install_uv()
    resolved = start.uv(
        *("pip", "compile", "pyproject.toml", "--all-extras"),
        *("--group=dev", "--group=install", "--group=compile"),
        *("--universal", f"--python-version={start.SUPPORTED[0]}"),
        *("--quiet", "--no-annotate", "--custom-compile-command=python3 -m tools.pin"),
        *("--overrides", "-", "--output-file", start.TESTED.name, *arguments),
        stdin=OVERRIDES,
    )
    return int(not resolved)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
