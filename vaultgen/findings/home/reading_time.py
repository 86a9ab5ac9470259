"""How long a lesson takes to read."""

import re

_WORDS_A_MINUTE = 180  # Slow, since a lesson is studied. A formula counts as its pieces of LaTeX.
_MINUTES_A_FIGURE = 0.3
_FOLDED = re.compile(r"^> \[!\w+\]-.*(\n>.*)*", re.M)


def minutes(body: str) -> int:
    """For a first reading, which leaves the folded callouts shut."""
    shown = _FOLDED.sub("", body)
    words = sum(any(map(str.isalnum, piece)) for piece in shown.split())
    return max(1, round(words / _WORDS_A_MINUTE + shown.count("![[") * _MINUTES_A_FIGURE))
