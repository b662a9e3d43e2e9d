"""Labelled rows -> training and validation rows."""

import numpy as np
import pandas as pd


def split_labelled(
    frame: pd.DataFrame, validation_share: float = 0.2, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Shuffled training and validation rows, with the same mix of labels and no text in both."""
    if not 0 < validation_share < 1:
        raise ValueError(f"validation_share is {validation_share}. Use a value between 0 and 1.")
    if not {"text", "label"} <= set(frame) or frame[["text", "label"]].isna().any(axis=None):
        raise ValueError("Every row needs a `text` and a `label`. Load them with read_labelled.")
    frame = frame.sample(frac=1, random_state=seed)
    # This describes the file, not its parts, and pandas would copy it at every later step.
    frame.attrs.pop("dropped", None)
    # Copies of one text form a group, which moves as a whole. scikit-learn's StratifiedGroupKFold
    # is slow with this many groups, and can leave a rare label out of training.
    keys = [" ".join(str(text).casefold().split()) for text in frame.text.tolist()]
    groups = pd.factorize(np.array(keys, dtype=object))[0]
    labels = pd.factorize(frame.label)[0]
    must_train = set(groups[np.unique(labels, return_index=True)[1]].tolist())
    room = np.maximum(1, np.round(np.bincount(labels) * validation_share)).tolist()
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    held_out = []
    for group in np.random.default_rng(seed).permutation(len(sizes)).tolist():
        label, size = labels[firsts[group]], int(sizes[group])
        if group not in must_train and size <= 2 * room[label]:  # it fits better than it misses
            held_out.append(group)
            room[label] -= size
    if not held_out:
        raise ValueError("There are too few different texts to hold any out. Add more rows.")
    held = np.isin(groups, held_out)
    return frame[~held].reset_index(drop=True), frame[held].reset_index(drop=True)
