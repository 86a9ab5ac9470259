"""Small vaults and their exports, read back as element trees."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import TreeBuilder

from support.files import snapshot

from vaultgen.commands.check import check
from vaultgen.site.export import ExportReport, export

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>'
FIGURE = (  # Like a generated one: white, or black in a dark theme.
    '<svg xmlns="http://www.w3.org/2000/svg" width="690" height="300" viewBox="0 0 69 30">'
    "<style>@media (prefers-color-scheme:dark){rect{fill:#000}}</style>"
    '<rect width="69" height="30" fill="#fff"/></svg><!-- vaultgen: no private rows -->'
)
POINTS = {  # The data of an interactive figure.
    **{"kind": "neighbours", "features": ["x", "y"], "classes": ["zebra"], "colours": ["#000"]},
    **{"points": [[0, 1]], "labels": [0], "scale": [1, 1], "query": [0, 0], "k": 1},
}
PRIVATE = "---\npublish: false\n---\n"

_VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parse_html(html):
    parser = _Parser()
    parser.feed(f"<root>{html}</root>")
    return parser.tree.close()


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def texts(element, path):
    return [text_of(found) for found in element.iterfind(path)]


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def dead_links(site):
    """Every href and src in the site that leads to no file or no anchor, or is not relative."""
    pages = {file: parse_html(file.read_text(encoding="utf-8")) for file in site.rglob("*.html")}
    anchors = {file: {e.get("id") for e in page.iter()} for file, page in pages.items()}
    dead = []
    for file, page in pages.items():
        for link in filter(None, (e.get("href") or e.get("src") for e in page.iter())):
            url = urlsplit(link)
            if url.scheme:
                continue
            target = (file.parent / unquote(url.path)).resolve() if url.path else file
            lost = url.fragment and unquote(url.fragment) not in anchors.get(target, [url.fragment])
            if lost or not target.is_file() or not target.is_relative_to(site):
                dead.append((file.name, link))
    return dead


@dataclass
class Exported:
    folder: Path
    report: ExportReport

    def page(self, address="index.html"):
        return parse_html((self.folder / address).read_text(encoding="utf-8"))

    def article(self, address="index.html"):
        return self.page(address).find(".//article")

    def hrefs(self, address="index.html"):
        return [link.get("href") for link in self.article(address).iter("a")]

    def mentions(self, word):
        """The files whose name or content holds the word."""
        word = word.lower()
        files = snapshot(self.folder).items()
        return [name for name, data in files if word in name or word.encode() in data.lower()]


def assert_check_agrees(vault, report):
    """On the files that are published. Only `check` follows a symbolic link."""
    left_out = {file.path for file in report.withheld}
    left_out |= report.unreadable.keys()
    if (vault / "vaultgen.toml").exists() or any(file.is_symlink() for file in vault.iterdir()):
        return
    if any(b"vaultgen_id" in content for content in snapshot(vault).values()):
        return  # `check` refuses generated notes that have lost their settings.
    checked = [line for line in check(vault).problems if line.partition(":")[0] not in left_out]
    assert checked == [line for line in report.problems if re.match(r"[^:]+:\d+: ", line)]


def export_vault(vault, site):
    """Exports a vault that is there already. No export may hold a dead link."""
    exported = Exported(site.resolve(), export(vault, site))
    assert dead_links(exported.folder) == []
    return exported


def export_files(tmp_path, files, name="vault"):
    """Writes a vault and exports it. Its problems must be those of `check`."""
    site = export_vault(write_files(tmp_path / name, files), tmp_path / "site")
    assert_check_agrees(tmp_path / name, site.report)
    return site


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )
