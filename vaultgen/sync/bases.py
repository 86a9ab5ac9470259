"""Narrows a generated Base to the notes that this vault's builds keep up to date."""

import json
import posixpath
from collections.abc import Mapping

from vaultgen.obsidian.properties import dump_yaml, parse_properties
from vaultgen.sync.listing import CONFLICT_SIGNS, Listing, is_outside
from vaultgen.sync.stamps import ID_KEY, MODEL, Stamp


def narrow_base(
    content: bytes, listing: Listing, places: Mapping[str, str], copies: Mapping[str, str]
) -> bytes:
    """Adds filters that leave out copies, and the notes of an outer vault.

    `places` gives each generated file's path by its id, and `copies` each copy's id. The filters
    name what to leave out, not what to show, so a note that is renamed stays listed.
    """
    limits: list[object] = []
    if listing.folder:
        inside = f"file.inFolder({_quoted(listing.folder)})"
        strays = [_is_at(listing.rooted(p)) for p in sorted(places.values()) if is_outside(p)]
        limits.append({"or": [inside, *strays]} if strays else inside)
    # The names that sync tools give their copies are left out even before a build has seen them.
    unwanted = [f"file.path.lower().contains({_quoted(sign)})" for sign in CONFLICT_SIGNS]
    for id_, path in sorted(places.items()):
        second = f"{posixpath.basename(path).removesuffix('.md')} 2.md"
        if id_.startswith(MODEL) and not any(place.endswith(second) for place in places.values()):
            # A later model may get that title. The site does not know ids.
            same = f"!{ID_KEY} || {ID_KEY} == {_quoted(Stamp(id_, '').fields()[ID_KEY])}"
            unwanted.append(f"file.path.endsWith({_quoted(second)}) && ({same})")
    for path in sorted(path for path, id_ in copies.items() if id_.startswith(MODEL)):
        # The site's paths start at the exported folder, and Obsidian's at its vault.
        unwanted += map(_is_at, dict.fromkeys([listing.rooted(path), path]))
    limits.append({"not": unwanted})
    base = parse_properties(content.decode())
    base["filters"] = {"and": [base["filters"], *limits] if "filters" in base else limits}
    return dump_yaml(base).encode()


def _is_at(path: str) -> str:
    return f"file.path == {_quoted(path)}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
