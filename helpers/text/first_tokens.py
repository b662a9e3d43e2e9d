"""The rule that classifiers saved in format 1 were trained with. It must never change."""

import unicodedata

import regex

LINE_BREAK = regex.compile(r"(?i)<br\b\s*/?>?")
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'[\p{L}\p{M}\p{N}]+)*")
CHARACTER = regex.compile(r"[\p{L}\p{N}]\p{M}*")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", LINE_BREAK.sub(" ", text).lower()).replace("’", "'")


def words(text: str) -> list[str]:
    return WORD.findall(tidy(text))


def characters(text: str) -> list[str]:
    return CHARACTER.findall(tidy(text))
