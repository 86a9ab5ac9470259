"""A figure goes out once for each theme, and both copies obey the rules of privacy."""

from support.files import snapshot
from support.sites import FIGURE, SVG, export_files

from vaultgen.obsidian.rows import Mark, marked
from vaultgen.plots.svg import draw_svg


def pictures(site):
    files = snapshot(site.folder).items()
    return {name: data for name, data in files if name.endswith(".svg") and "assets" not in name}


def test_no_copy_of_a_drawn_figure_asks_for_the_theme(tmp_path):
    drawn = marked(draw_svg(lambda figure: None, ()), Mark(private=False))
    copies = pictures(export_files(tmp_path, {"Home.md": "![[f.svg]]", "f.svg": drawn}))
    assert copies.keys() == {"f.svg", "f.dark.svg"}
    assert copies["f.svg"] != copies["f.dark.svg"]
    assert not any(b"prefers-color-scheme" in copy for copy in copies.values())


def test_both_copies_are_made_from_what_may_be_published(tmp_path):
    rows = FIGURE.partition("<!--")[0].replace("<rect", "<text>zebra</text><rect").encode()
    files = {"Home.md": "![[a.svg]] ![[b.svg]] ![[own.svg]]", "own.svg": SVG}
    files |= {"a.svg": marked(rows, Mark(True, FIGURE.encode())), "b.svg": marked(rows, Mark(True))}
    site = export_files(tmp_path, files)
    assert pictures(site).keys() == {"a.svg", "a.dark.svg", "own.svg"}
    assert site.mentions("zebra") == []
