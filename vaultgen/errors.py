"""The line between a user's mistake, shown as a message, and a bug, shown as a traceback."""

from collections.abc import Iterable


class InputError(Exception):
    """Bad input. The message names the file, the place and the remedy; nothing was written."""


class ErrorText(str):
    """The message of a model's exception or warning. It can quote cells, paths or secrets.

    A template prints it only through the `errors` filter, into a note that is not published.
    """


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known word or, if none is near, with all of them."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean `{by_folded[nearest[0]]}`?"
    return "Choose from: " + ", ".join(f"`{name}`" for name in by_folded.values()) + "."


def described(error: Exception) -> str:
    """For a command that goes on running. Only a fault of vaultgen's own needs its traceback."""
    import traceback

    expected = isinstance(error, InputError | OSError)
    return str(error) if expected else "".join(traceback.format_exception(error)).rstrip()
