"""The environment variables that TensorFlow reads once, when it is imported."""

import math
import os

import joblib


def cpu_share() -> int:
    """The cores this user may use: the container's quota, or JupyterHub's limit if lower."""
    cores = joblib.cpu_count()
    return max(1, min(cores, math.ceil(float(os.environ.get("CPU_LIMIT") or cores))))


def configure_tensorflow() -> None:
    """Ask for a quiet TensorFlow on the user's share of the CPU. Values already set are kept."""
    threads = str(cpu_share())
    for name, value in {
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "TF_ENABLE_ONEDNN_OPTS": "0",  # its notice ignores the log level
        "CUDA_VISIBLE_DEVICES": "-1",  # on a GPU the same seed would not give the same result
        "TF_NUM_INTRAOP_THREADS": threads,
        "TF_NUM_INTEROP_THREADS": threads,
    }.items():
        os.environ.setdefault(name, value)
