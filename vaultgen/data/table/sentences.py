"""Tells a column of sentences from one of names, addresses or a survey's fixed answers."""

import re

import numpy as np
import pandas as pd

from vaultgen.data.preprocessing import MAX_LEVELS
from vaultgen.data.words import words_of

_SAMPLE = 500
_SHORT, _LONG = 4, 14  # Words. Without spaces, each character makes about two.
# Names and addresses are told by their capitals, which some scripts lack, and else by the heading.
_PERSONAL = re.compile(
    r"\b(names?|address|adress?e|anschrift|direcci[oó]n|indirizzo|endereço|адрес|фио|имя)\b"
    r"|地址|住址|住所|姓名|氏名|名前|주소|이름|اسم|عنوان|नाम|पता|שם|כתובת"
)


def are_sentences(name: str, values: pd.Series, rows: int) -> bool:
    """Whether a column's different texts, which fill so many rows, are to be read by word."""
    varied = len(values) > rows / 2 or len(values) > max(MAX_LEVELS, rows / 5)
    if not varied or _PERSONAL.search(name.replace("_", " ").casefold()):
        return False
    texts = values.iloc[:: -(-len(values) // _SAMPLE)].tolist()
    # Ids, web addresses and paths have many parts, but no spaces.
    spaced = np.mean([" " in text or not text.isascii() for text in texts])
    length = np.mean([sum(not word[0].isdigit() for word in words_of(text)) for text in texts])
    initials = [word[0] for text in texts for word in text.split() if word[0].isalpha()]
    capitals = sum(map(str.isupper, initials)) / max(1, len(initials))
    return bool(spaced > 0.5 and length >= (_LONG if capitals > 0.5 else _SHORT))
