"""Finds the links that a fill has broken. Those are the user's text, so it cannot mend them."""

from collections.abc import Collection
from functools import cache
from urllib.parse import unquote

from vaultgen.blocks.folder import Folder
from vaultgen.obsidian.broken import Outline, find_broken, read_outline
from vaultgen.obsidian.links import Resolver
from vaultgen.obsidian.text import fold
from vaultgen.sync.listing import name_of


def links_to_old_headings(folder: Folder, notes: Collection[str]) -> list[str]:
    """A problem for each link that misses a heading of these notes because of a live value."""
    paths = {folder.listing.rooted(p): p for p in folder.listing.files if p.endswith(".md")}
    names = [name_of(note).removesuffix(".md") for note in notes]

    @cache
    def outline(rooted: str) -> Outline | None:
        """Only notes that name one of them are parsed, since a vault may have thousands."""
        text = (folder.read(paths[rooted]) or b"").decode(errors="replace")
        searched = fold(unquote(f"{rooted} {text}"))
        return read_outline(rooted, text) if any(name in searched for name in names) else None

    broken = find_broken(paths, Resolver(paths).resolve, outline)
    return [
        f"{paths[link.path]}:{link.line}: {link.message}" for link in broken if link.by_live_value
    ]
