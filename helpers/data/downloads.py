"""Optional data: where it is kept, and checksummed downloads from its publishers."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pooch
from filelock import FileLock
from tqdm import tqdm

from helpers.runtime import on_kaggle


class DataUnavailable(OSError):
    """Data is missing or unusable. The message says how to get it."""

    def _render_traceback_(self) -> list[str]:
        """A notebook stops here, and shows these lines instead of a traceback."""
        return [str(self)]


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str | dict[str, str]  # for a folder, of each file in it
    megabytes: int
    names: tuple[str, ...]  # saved under the first; any of them counts as present
    loose: tuple[str, ...] = ()  # so does any folder that holds all of these
    mark: bytes = b""  # where those names are common, the first file must also contain this
    on_hub: bool = False  # Hugging Face's own client fetches it


MINILM_FOLDER = "all-MiniLM-L6-v2"
MINILM = f"sentence-transformers/{MINILM_FOLDER}"
MINILM_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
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
        ("ratings.csv", "movies.csv"),  # as in Kaggle's usual data set
    ),
    "banking77": Download(
        "https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/"
        "57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data",
        {
            "train.csv": "b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b",
            "test.csv": "d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d",
        },
        1,
        ("banking77",),
        ("train.csv", "test.csv"),
        b",card_arrival",
    ),
    "minilm": Download(
        f"https://huggingface.co/{MINILM}/resolve/{MINILM_REVISION}",
        {
            "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
            "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
        90,
        (MINILM_FOLDER,),
        on_hub=True,
    ),
    "glove": Download(
        "https://nlp.stanford.edu/data/glove.6B.zip",
        "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
        862,
        ("glove.6B.zip", "glove.6B.100d.txt"),
    ),
}


def data_folders() -> list[Path]:
    """The folder named by EMBEDDING_LAB_DATA, or else the user's own cache.

    A class's shared folder is read-only, so there the cache follows it, to take what it lacks.
    """
    own = pooch.os_cache("embedding-lab")
    named = Path(os.environ.get("EMBEDDING_LAB_DATA") or own).expanduser().absolute()
    existing = next((path for path in (named, *named.parents) if os.access(path, os.F_OK)), None)
    writable = existing and os.access(existing, os.W_OK) and existing.stat().st_mode & 0o222
    return [named] if writable else [named, own]


def writable_folder() -> Path:
    """Where downloads go."""
    return data_folders()[-1]


def find(*names: str, beside: tuple[str, ...] = (), mark: bytes = b"") -> Path | None:
    """The first of these files that is in a data folder, or attached to a Kaggle notebook.

    It counts only if the files in `beside` are next to it, and `mark` is in its first megabyte.
    """
    places = [folder / name for folder in data_folders() for name in names]
    if on_kaggle():
        attached = Path(os.environ.get("EMBEDDING_LAB_KAGGLE_INPUT", "/kaggle/input"))
        places += [path for name in names for path in sorted(attached.rglob(name))]
    for path in places:
        readable = all(os.access(file, os.R_OK) for file in [path, *map(path.with_name, beside)])
        if readable and (not mark or _contains(path, mark)):
            return path
    return None


def _contains(path: Path, mark: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return mark in file.read(10**6)


def locate(name: str) -> Path | None:
    """The path of one of DOWNLOADS, if it is here."""
    wanted = DOWNLOADS[name]
    firsts, files = list(wanted.loose[:1]), wanted.loose
    if isinstance(wanted.sha256, dict):  # a folder is known by its files, and not by its name
        files = tuple(wanted.sha256)
        firsts.insert(0, f"{wanted.names[0]}/{files[0]}")
    elif found := find(*wanted.names):
        return found
    loose = find(*firsts, beside=files, mark=wanted.mark)
    return loose.parent if loose else None


def fetch(name: str, progress_to: Any = None) -> Path:
    """The path of one of DOWNLOADS, downloaded if need be, with a bar on `progress_to`."""
    if found := locate(name):
        return found
    wanted = DOWNLOADS[name]
    path = writable_folder() / wanted.names[0]
    if isinstance(wanted.sha256, dict):
        folder = path
        files = [(f"{wanted.url}/{file}", sha, path / file) for file, sha in wanted.sha256.items()]
    else:
        folder, files = path.parent, [(wanted.url, wanted.sha256, path)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{name}.lock"), mode=0o666):  # other kernels wait here
            for url, sha256, file in files:
                if not file.exists():
                    with _checked(file, sha256) as arriving:
                        if wanted.on_hub:
                            _from_hub(arriving)
                        else:
                            _download(url, arriving, progress_to)
    except Exception as error:  # the hub's network errors share no base class
        source = " and ".join(url for url, _, _ in files)
        raise _failure(f"{path.name} ({wanted.megabytes} MB)", error, source, folder) from None
    return path


def fetch_minilm() -> Path:
    """The folder with MiniLM's weights and vocabulary."""
    return fetch("minilm")


@contextmanager
def _checked(path: Path, sha256: str) -> Iterator[Path]:
    """A place to download to. The file moves to `path` only once its checksum is right."""
    prefix = f".{path.name}.part-"
    for abandoned in path.parent.glob(f"{prefix}*"):  # left by a process that was killed
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=path.parent) as scratch:
        yield (arriving := Path(scratch, path.name))
        if pooch.file_hash(arriving) != sha256:
            raise ValueError("The SHA256 checksum is wrong.")
        arriving.chmod(0o644)  # temporary files are private, but a class shares this one
        arriving.replace(path)


def _download(url: str, path: Path, progress_to: Any) -> None:
    # The delay keeps the bar hidden unless a download really begins.
    bar = tqdm(desc=path.name, total=1, unit="B", unit_scale=True, file=progress_to, delay=0.2)
    with bar:
        pooch.HTTPDownloader(progressbar=bar, timeout=20)(url, str(path), None)


def _from_hub(path: Path) -> None:
    """The hub's own client knows of mirrors. Without token=False, Colab asks for its secrets."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    # A mirror may ask for an endless wait, but the client overflows past 24 days.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 10**6)
    # With no network this fails at once, where a download would retry, noisily, for 20 s.
    address = hf_hub_url(MINILM, path.name, revision=MINILM_REVISION)
    get_hf_file_metadata(address, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    hf_hub_download(MINILM, path.name, revision=MINILM_REVISION, token=False, local_dir=path.parent)


def _failure(what: str, error: Exception, source: str, folder: Path) -> DataUnavailable:
    advice = f"Try again, or get {source} another way and put that in {folder}."
    if on_kaggle():
        inside = f", in a folder named {MINILM_FOLDER}" if folder.name == MINILM_FOLDER else ""
        advice = f"Turn Internet on in the notebook's settings, or attach {source}{inside}."
    return DataUnavailable(f"Could not download {what}: {_cause(error)}. {advice}")


def _cause(error: Exception) -> str:
    if "SHA256" in str(error):
        return "its checksum is wrong, so it was thrown away"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):  # each HTTP library has its own class for it
        return (
            "the server's certificate could not be verified (it may have expired, this computer's "
            "date may be wrong, or the network may need a login)"
        )
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full, so free some space first"
    if isinstance(error, PermissionError | FileExistsError | NotADirectoryError):
        return "the folder cannot be written to"
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered with error {response.status_code}"
    if isinstance(error, OSError) or type(error).__module__.startswith(("httpx", "urllib3")):
        return "there is no network, or the connection was cut"
    return repr(error)
