"""Where the course is running, and how TensorFlow should behave there."""

import math
import os
from pathlib import Path

import joblib
import pyarrow  # noqa: F401  (on conda-forge, its regexes crash if TensorFlow loads first)

# The notebooks: inside the package once it is installed, and beside it in a checkout.
_PACKAGE = Path(__file__).resolve().parent
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "notebooks"


def cpu_share() -> int:
    """The cores this user may use: the container's quota, or JupyterHub's limit if lower."""
    cores = joblib.cpu_count()
    return max(1, min(cores, math.ceil(float(os.environ.get("CPU_LIMIT") or cores))))


def configure_tensorflow() -> None:
    """Ask for a quiet TensorFlow on the user's share of the CPU. Values already set are kept."""
    os.environ["KERAS_BACKEND"] = "tensorflow"  # except this one: the course runs on no other
    for name, value in {
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "TF_ENABLE_ONEDNN_OPTS": "0",  # its notice ignores the log level
        "CUDA_VISIBLE_DEVICES": "-1",  # on a GPU the same seed would not give the same result
        "TF_NUM_INTRAOP_THREADS": "1",  # these arrays are too small to be worth splitting
        "TF_NUM_INTEROP_THREADS": str(cpu_share()),
    }.items():
        os.environ.setdefault(name, value)


def install_advice(requirement: str, *options: str) -> str:
    """%pip installs where the kernel runs. A terminal's pip may belong to another Python."""
    command = " ".join(["%pip install", *options, f'"{requirement}"'])
    return f"Run this in a notebook cell, then restart the kernel: {command}"


def on_kaggle() -> bool:
    return "KAGGLE_KERNEL_RUN_TYPE" in os.environ


def on_colab() -> bool:
    return "COLAB_RELEASE_TAG" in os.environ and not on_kaggle()  # Kaggle sets both
