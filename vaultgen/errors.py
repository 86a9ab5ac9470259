"""The line between a user's mistake, shown as a message, and a bug, shown as a traceback."""


class InputError(Exception):
    """Bad input. The message names the file, the place and the remedy; nothing was written."""
