"""The heads: what turns a text's vectors into one vector. To add one, write a file and list it."""

from helpers.models.heads.average import Average
from helpers.models.heads.base import Head
from helpers.models.heads.convolution import Convolution
from helpers.models.heads.flatten import Flatten
from helpers.models.heads.gru import GRU

HEADS: dict[str, type[Head]] = {
    "average": Average,
    "flatten": Flatten,
    "convolution": Convolution,
    "gru": GRU,
}
