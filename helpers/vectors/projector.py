"""Files for TensorBoard's Embedding Projector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

CONFIG = 'embeddings {\n  tensor_name: "words"\n  tensor_path: "vecs.tsv"\n  metadata_path: "meta.tsv"\n}\n'  # noqa: E501


def export_projector(words: Sequence[str], vectors: np.ndarray, folder: str | Path) -> Path:
    """Write vecs.tsv, meta.tsv and projector_config.pbtxt. Rows past the last word are left out."""
    vectors = np.asarray(vectors, dtype=np.float32)
    if vectors.ndim != 2 or not vectors.size or not 0 < len(words) <= len(vectors):
        raise ValueError(
            f"Each word needs a row, but there are {len(words):,} words and the vectors have "
            f"shape {vectors.shape}."
        )
    vectors = vectors[: len(words)]
    if not np.isfinite(vectors).all():
        raise ValueError("The vectors hold NaN or infinity, which the projector cannot draw.")
    if vectors.shape[1] == 1:  # the projector needs two dimensions; zeros change no distance
        vectors = np.pad(vectors, [(0, 0), (0, 1)])
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "vecs.tsv").open("w", encoding="utf-8", newline="\n") as file:
        np.savetxt(file, vectors, fmt="%.9g", delimiter="\t")
    labels = "".join(f"{_label(str(word))}\n" for word in words)
    (folder / "meta.tsv").write_text(labels, encoding="utf-8", newline="\n")
    (folder / "projector_config.pbtxt").write_text(CONFIG, encoding="utf-8", newline="\n")
    return folder


def _label(word: str) -> str:
    """The format has no quoting: a tab adds a column, and a blank line shifts all later labels."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in word)
    return shown if shown.strip() else "[SPACE]" if word else "[PAD]"
