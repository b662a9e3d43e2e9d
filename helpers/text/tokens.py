"""The rule that cuts a text into tokens. The scripts that the course hands out begin with it."""

import re
import unicodedata
from itertools import pairwise

import regex

LINE_BREAK = re.compile(r"(?i)<br\b>?|/>")  # each half of "<br />"
ENGLISH_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
# The rest is for other scripts. \p{L} is any letter, \p{M} an accent and \p{N} a digit.
INVISIBLE = regex.compile(r"(?V1)[\p{Default_Ignorable_Code_Point}--\u200b]")  # soft hyphens...
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
WORD = rf"{LETTER}+(?:\p{{M}}+{LETTER}*|'{LETTER}+)*"
EMOJI = r"\p{Regional_Indicator}{2}|[\p{So}\p{Extended_Pictographic}]"
RUN = rf"(?:[[\p{{L}}\p{{N}}]&&[{UNSPACED}]]\p{{M}}*)+"
PIECE = regex.compile(rf"(?V1)({WORD}|{EMOJI})|({RUN})")
CHARACTER = regex.compile(rf"[\p{{L}}\p{{N}}]\p{{M}}*|{EMOJI}")
MARKS = regex.compile(r"[\p{P}\p{Sc}\p{Sk}\p{Sm}]{1,3}")


def tidy(text: str) -> str:
    """Lower case, with one spelling for each letter, and nothing in it that cannot be seen."""
    text = INVISIBLE.sub("", LINE_BREAK.sub(" ", text)).lower()
    text = text.replace("i\u0307", "i")  # a Turkish İ comes out with a second dot
    return unicodedata.normalize("NFC", text).replace("’", "'")


def words(text: str) -> list[str]:
    """Words and emoji. Where spaces do not mark the words: each character, and each pair."""
    if text.isascii():
        return ENGLISH_WORD.findall(LINE_BREAK.sub(" ", text).lower())
    tokens = []
    for word, run in PIECE.findall(tidy(text)):
        if word:
            tokens.append(word)
        else:
            singles = CHARACTER.findall(run)
            tokens.append(singles[0])
            for previous, single in pairwise(singles):
                tokens += [previous + single, single]
    return tokens


def stems(text: str) -> list[str]:
    """Words, their first three and five letters (which other forms share), and punctuation."""
    tokens = []
    for chunk in LINE_BREAK.sub(" ", text).split():
        for word in words(chunk):
            tokens += [word, f"{word[:3]}-", f"{word[:5]}-"] if len(word) > 3 else [word]
        tokens += MARKS.findall(chunk)
    return tokens


def chunks(text: str) -> list[str]:
    """Whatever stands between spaces, punctuation and all."""
    return tidy(text).split()


def characters(text: str) -> list[str]:
    """Letters, digits and emoji, one by one."""
    return CHARACTER.findall(tidy(text))
