"""A learner's file -> its text, within the size limits."""

import gzip
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

MIN_ROWS, MAX_ROWS, MAX_BYTES = 10, 1_000_000, 250_000_000
# What programs save today. With rarer encodings to choose from, common ones are mistaken.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)]
ENCODINGS += ["gb18030", "big5hkscs", "euc_jis_2004", "koi8-r", "iso8859-2", "mac-roman"]


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """The file's text, with \\n as its line end, and the name of its encoding."""
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_size(size=len(data))
    encoding = (
        encoding
        or os.environ.get("EMBEDDING_LAB_ENCODING")
        or chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    )
    if not encoding or "\0" in (text := data.decode(encoding)):
        raise ValueError(f"{path.name} is binary or in another encoding. Save it as UTF-8 text.")
    # Files that were joined end to end have byte-order marks in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"), encoding


@contextmanager
def existing(name: str | Path) -> Iterator[Path]:
    """The path, for a block in which a library's error becomes a ValueError that names the file."""
    path = Path(name).expanduser()
    try:
        check_size(size=path.stat().st_size)
        yield path
    except FileNotFoundError:
        raise FileNotFoundError(f"There is no file or folder at {path.absolute()}.") from None
    except Exception as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if type(error) is ValueError and frame.f_globals["__name__"].startswith("helpers."):
            raise  # one of our own messages
        raise ValueError(f"{path.name} cannot be read: {error}") from error


def check_size(rows: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        limit = f"{MAX_ROWS:,} rows" if rows > MAX_ROWS else f"{MAX_BYTES // 10**6} MB"
        raise ValueError(f"The data is over the limit of {limit}. Use a sample of it.")
