"""Optional data: where it is kept, and checksummed downloads from its publishers."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pooch
from tqdm import tqdm

from helpers.runtime import on_kaggle


class DataUnavailable(OSError):
    """Data is missing or unusable. The message says how to get it."""


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    megabytes: int
    names: tuple[str, ...]  # saved under the first; any of them counts as present


DOWNLOADS = {
    "imdb-test": Download(
        "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz",
        "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe",
        84,
        ("aclImdb_v1.tar.gz", "aclImdb.tar.gz", "aclImdb"),
    ),
    "sentences": Download(
        "https://archive.ics.uci.edu/static/public/331/sentiment+labelled+sentences.zip",
        "afc26626d710899948693e1a61405dce197f57ffa719fa1130d346b4cc095343",
        1,
        ("sentiment+labelled+sentences.zip", "imdb_labelled.txt"),
    ),
    "movielens": Download(
        "https://files.grouplens.org/datasets/movielens/ml-latest-small.zip",
        "696d65a3dfceac7c45750ad32df2c259311949efec81f0f144fdfb91ebc9e436",
        1,
        ("ml-latest-small.zip", "ml-latest-small"),
    ),
    "glove": Download(
        "https://nlp.stanford.edu/data/glove.6B.zip",
        "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
        862,
        ("glove.6B.zip", "glove.6B.100d.txt"),
    ),
}
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def data_folders() -> list[Path]:
    """The folder named by EMBEDDING_LAB_DATA, if any, and then the user's own cache."""
    named = os.environ.get("EMBEDDING_LAB_DATA")
    return [*([Path(named).expanduser()] if named else []), pooch.os_cache("embedding-lab")]


def writable_folder() -> Path:
    """Where downloads go. A class's shared folder is read-only, so learners get their cache."""
    first, own = data_folders()[0], data_folders()[-1]
    existing = next(path for path in (first, *first.absolute().parents) if path.exists())
    return first if os.access(existing, os.W_OK) and existing.stat().st_mode & 0o222 else own


def find(*names: str) -> Path | None:
    """The first of these files that is in a data folder, or attached to a Kaggle notebook."""
    places = [folder / name for folder in data_folders() for name in names]
    if on_kaggle():
        attached = Path(os.environ.get("EMBEDDING_LAB_KAGGLE_INPUT", "/kaggle/input"))
        places += [path for name in names for path in sorted(attached.rglob(name))]
    return next((path for path in places if path.exists()), None)


def fetch(name: str, progress_to: Any = None) -> Path:
    """The path of one of DOWNLOADS, downloaded if need be, with a bar on `progress_to`."""
    wanted, folder = DOWNLOADS[name], writable_folder()
    if found := find(*wanted.names):
        return found
    pooch.get_logger().setLevel("WARNING")
    # The delay keeps the bar hidden unless a download really begins.
    bar = tqdm(desc=name, total=1, unit="B", unit_scale=True, file=progress_to, delay=0.2)
    try:  # pooch writes to a temporary file, and renames it only once the checksum is right
        downloader = pooch.HTTPDownloader(progressbar=bar, timeout=20)
        path = Path(pooch.retrieve(wanted.url, wanted.sha256, wanted.names[0], folder, None,
                                   downloader))  # fmt: skip
    except (OSError, ValueError) as error:
        raise DataUnavailable(
            f"Could not download {wanted.names[0]} ({wanted.megabytes} MB): {_cause(error)}. "
            f"Try again, or get {wanted.url} another way and put it in {folder}."
        ) from None
    finally:
        bar.close()
    path.chmod(0o644)  # temporary files are private, but a class shares this one
    return path


def fetch_minilm() -> Path:
    """The folder with MiniLM's weights and vocabulary, from the Hugging Face hub if need be."""
    name = MINILM.split("/")[1]
    if (found := find(f"{name}/model.safetensors")) and found.with_name("vocab.txt").exists():
        return found.parent
    from huggingface_hub import hf_hub_download

    folder = writable_folder() / name
    try:
        for file in ("vocab.txt", "model.safetensors"):
            Path(hf_hub_download(MINILM, file, local_dir=folder)).chmod(0o644)
    except Exception as error:  # the hub's network errors share no base class
        raise DataUnavailable(
            f"Could not download {name} (90 MB): {_cause(error)}. Try again, or get vocab.txt "
            f"and model.safetensors from https://huggingface.co/{MINILM} and put them in {folder}."
        ) from None
    return folder


def _cause(error: Exception) -> str:
    if "SHA256" in str(error):
        return "its checksum is wrong, so it was thrown away"
    if getattr(error, "errno", None) == errno.ENOSPC:
        return "the disk is full, so free some space first"
    if isinstance(error, PermissionError):
        return "the folder cannot be written to"
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered with error {response.status_code}"
    return "there is no network, or the connection was cut"
