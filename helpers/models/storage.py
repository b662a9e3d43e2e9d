"""The saved classifier: a NumPy .npz archive of the weights and one JSON header. No pickle."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from helpers.models.settings import NgramSettings, Settings

VERSION = 1
KINDS = {"embedding": Settings, "ngrams": NgramSettings}
FACTS = ("words", "labels", "label_names", "short_length")


def write(
    path: Path, settings: Settings | NgramSettings, facts: dict[str, Any], weights: list[np.ndarray]
) -> None:
    kind = "embedding" if isinstance(settings, Settings) else "ngrams"
    header = json.dumps({"version": VERSION, "kind": kind, "settings": asdict(settings), **facts})
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renaming is atomic, so a crash or a full disk leaves any older file whole.
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("wb") as file:
            np.savez(file, *weights, header=np.frombuffer(header.encode(), np.uint8))
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def read(path: Path) -> Iterator[tuple[Settings | NgramSettings, dict[str, Any], list[np.ndarray]]]:
    """Settings, facts and weights. An error while the caller uses them also counts as damage."""
    with path.open("rb") as file:
        try:
            archive = np.load(file, allow_pickle=False)
            header = json.loads(archive["header"].tobytes())
            if header["version"] <= VERSION:
                weights = [archive[f"arr_{i}"] for i in range(len(archive) - 1)]
                settings = KINDS[header["kind"]](**header["settings"])
                yield settings, {name: header[name] for name in FACTS}, weights
                return
        except Exception as error:  # zip, NumPy, JSON and Keras each have errors of their own
            raise ValueError(f"{path} is damaged, or is not a saved classifier.") from error
    raise ValueError(
        f"{path} has format version {header['version']}, and this Embedding Lab reads up to "
        f"version {VERSION}. Upgrade Embedding Lab to open it."
    )
