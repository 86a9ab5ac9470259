"""How a command's report is shown: alike in a terminal, by `print` and in a notebook."""


class Summary:
    """The base of a report that shows as its `lines`. A dataclass must say `repr=False`."""

    __slots__ = ()

    def lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return printable("\n".join(self.lines()))


def printable(text: str) -> str:
    """The text without control characters, by which a user's file could steer the terminal."""
    return "".join(sign if sign.isprintable() or sign == "\n" else " " for sign in text)
