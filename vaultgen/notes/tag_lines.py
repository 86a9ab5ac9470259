"""How every template, ours or a user's, treats a line that holds only a tag."""

import re

from jinja2.ext import Extension

_TAG_LINE = re.compile(
    r"^\{% raw %\}\n(?P<raw>.*?)\{% endraw %\}"
    r"|^[ \t]*(?P<tag>\{[%#](?:(?![%#]\}).)*(?<!-)[%#]\})[ \t]*\n",
    re.MULTILINE | re.DOTALL,
)


class TagLines(Extension):
    """A line that holds only a tag leaves no trace. Jinja's own trimming eats other breaks too."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _TAG_LINE.sub(_without_break, source)


def _without_break(line: re.Match[str]) -> str:
    """The break moves into a comment, which keeps the line numbers of errors right."""
    if line["raw"] is not None:
        return "{#\n#}{% raw %}" + line["raw"] + "{% endraw %}"
    return line["tag"] + "{#\n#}"
