"""The style sheet and scripts that every site gets."""

from importlib.resources import files
from pathlib import Path

from vaultgen.site.folder import Content

# The sources are small files with one job each; a page loads them joined, in this order.
_BUNDLES = {
    "site.css": ("theme", "layout", "prose", "callouts", "boards", "figures", "print"),
    "theme.js": ("theme",),
    "site.js": ("dom", "panzoom", "navigation", "reading", "previews", "search", "graph", "boards"),
    "math.js": ("math",),
    "figures.js": ("plot", "threshold", "neighbours", "figures"),
}
_TEMPLATES = files("vaultgen.templates") / "site"


def mathjax_script() -> Path:
    """MathJax with all of its TeX input and SVG output: one file that loads nothing else."""
    return Path(str(files("mathjax") / "static" / "mathjax" / "es5" / "tex-svg-full.js"))


def source(name: str) -> bytes:
    """A style sheet or script by file name."""
    text = (_TEMPLATES / Path(name).suffix[1:] / name).read_text(encoding="utf-8")
    return text.encode()


def assets(*, math: bool) -> dict[str, Content]:
    site: dict[str, Content] = {
        f"assets/{name}": b"\n".join(source(part + Path(name).suffix) for part in parts)
        for name, parts in _BUNDLES.items()
    }
    site["assets/icon.svg"] = (_TEMPLATES / "icon.svg").read_bytes()
    site[".nojekyll"] = b""  # GitHub Pages then serves the files as they are
    if math:
        site["assets/mathjax.js"] = mathjax_script()
        site["assets/mathjax-license.txt"] = mathjax_script().parents[1] / "LICENSE"
    return site
