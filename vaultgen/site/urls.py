"""Addresses that work from `file://`, on any host and on any file system."""

import posixpath
import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

_SEPARATORS = re.compile(r"[\s\x00-/:-@\[-`{-\x7f]+")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST = 60  # characters of up to four bytes each, within a file name's 255


def slug(text: str) -> str:
    """Lower-case words joined by hyphens. Letters of every script stay."""
    words = _SEPARATORS.sub("-", unicodedata.normalize("NFC", text).lower())
    return words.strip("-")[:_LONGEST] or "untitled"


def slug_path(path: str) -> str:
    parts = map(slug, path.split("/"))
    return "/".join(part + "-" if _WINDOWS_DEVICE.fullmatch(part) else part for part in parts)


class UniqueNames:
    """Hands out unique names, by adding a number to one that is taken."""

    def __init__(self) -> None:
        self._taken: dict[str, int] = {}  # Each with the last number that was added to it.

    def claim(self, stem: str, suffix: str = "") -> str:
        name = wanted = stem + suffix
        while name in self._taken:
            self._taken[wanted] += 1
            name = f"{stem}-{self._taken[wanted]}{suffix}"
        self._taken[name] = 1
        return name


def href(address: str, page: str) -> str:
    """The link from one address of the site to another."""
    return _from_folder(address, posixpath.dirname(page))


@lru_cache(maxsize=1 << 16)
def _from_folder(address: str, folder: str) -> str:
    here, there = folder.split("/") if folder else [], address.split("/")
    while here and here[0] == there[0]:
        here, there = here[1:], there[1:]
    return "../" * len(here) + quote("/".join(there))
