"""The style sheet and scripts that every site gets.

Each has a hash of its content in its name, so a browser cannot mix those of two exports.
"""

import hashlib
import json
import re
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from vaultgen.site.folder import Content

# The sources are small files with one job each; a page loads them joined, in this order.
_BUNDLES = {
    "site.css": (
        *("theme", "layout", "prose", "callouts", "boards", "figures", "answers", "search"),
        *("print", "slides"),
    ),
    "theme.js": ("theme", "current"),
    "site.js": (
        *("dom", "panzoom", "navigation", "place", "reading", "enlarge", "overflow", "previews"),
        *("words", "query", "ranking", "search", "found", "graph", "boards", "slides"),
    ),
    "math.js": ("math",),
    "figures.js": (
        *("plot", "widget", "threshold", "neighbours", "fisher", "sigmoid", "rarity", "prior"),
        *("cut", "figures", "judge", "answers"),
    ),
}
_TEMPLATES = files("vaultgen.templates") / "site"
_TEX_COMMENT = re.compile(r"(?<!\\)%.*")
_DEFINITION = re.compile(
    r"^[ \t]*(?=\\(?:(?:re)?new(?:command|environment)|providecommand|def|let|Declare\w+)\b)", re.M
)


def mathjax_script() -> Path:
    """MathJax with all of its TeX input and SVG output: one file that loads nothing else."""
    return Path(str(files("mathjax") / "static" / "mathjax" / "es5" / "tex-svg-full.js"))


def source(name: str) -> bytes:
    """A style sheet or script by file name."""
    text = (_TEMPLATES / Path(name).suffix[1:] / name).read_text(encoding="utf-8")
    return text.encode()


def content_hash(content: Content) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()[:10]
    status = content.stat()
    return _file_hash(content, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _file_hash(file: Path, *status: int) -> str:
    """A file's hash, cached by its `status` so that a preview does not reread every video."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:10]


class Assets:
    """The shared files of a site, such as its scripts, each under an address with its hash."""

    def __init__(self) -> None:
        self.files: dict[str, Content] = {".nojekyll": b""}  # GitHub Pages then serves all as it is
        self.addresses: dict[str, str] = {}  # By plain name.
        for name in sorted(_BUNDLES.keys() - {"math.js"}):
            self.add(name, _bundle(name))
        self.add("icon.svg", (_TEMPLATES / "icon.svg").read_bytes())

    def add(self, name: str, content: Content) -> str:
        stem, _, kind = name.partition(".")
        self.addresses[name] = address = f"assets/{stem}.{content_hash(content)}.{kind}"
        self.files[address] = content
        return address

    def add_math(self, preamble: str) -> None:
        """Adds MathJax, with the macros that the TeX `preamble` defines.

        Each definition is passed on alone, so that a bad one spoils no other.
        """
        definitions = _DEFINITION.split(_TEX_COMMENT.sub("", preamble))[1:]
        macros = [text.strip().replace("\\providecommand", "\\newcommand") for text in definitions]
        self.add(
            "math.js", _bundle("math.js") + f"window.VaultMacros = {json.dumps(macros)};\n".encode()
        )
        self.add("mathjax.js", mathjax_script())
        self.files["assets/mathjax-license.txt"] = mathjax_script().parents[1] / "LICENSE"


def _bundle(name: str) -> bytes:
    return b"\n".join(source(part + Path(name).suffix) for part in _BUNDLES[name])
