"""Recognises backups and sync tools' conflict copies by their names. None is ever published.

Such a copy holds an earlier or a rival text, and a switch that is set in the original misses it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

BACKUP = "it is a backup. To publish it, rename it"
CONFLICT_COPY = "it is a sync tool's conflict copy. To publish it, rename it"
NUMBERED_COPY = "it is a copy of a generated note. To publish it, give it a name of its own"

_BACKUP = re.compile(
    r" \(your version(?: \d+)?\)"  # A build's.
    r"|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\."  # git mergetool's.
)
_CONFLICT_COPY = re.compile(
    r"""
    [(\[][^/]*(?:  # In brackets: Dropbox, Nextcloud, Obsidian Sync, pCloud, Seafile, Proton Drive.
        conflicted\ copy | (?:case|sync|edit|encoding|whitespace)\ conflict | sfconflict
        | konflikt[^/]*kopi | c[oó]pi[ae][^/]*confli | conflict(?:erende\ )?kopie
        | 競合コピー | 冲突副本 | 衝突的?複本 | 충돌된\ 사본 | конфликтующая\ копия
    )[^/]*[)\]]
    | [(\[]conflict(?:ed)?(?:\ \d[^/]*)?[)\]]
    | [._]conflict-\d{8} | \.sync-conflict-  # ownCloud and Syncthing.
    | \.conflict\d*\.  # Resilio and rclone.
    | \d_(?:case|upload|download)?conflict(?:_\d+)?\.  # Synology.
    """,
    re.I | re.X,
)
_ADDED = r"(?: \d+| ?\(\d+\)| copy(?: \d+)?| ?-[^/]+)\.md"


def why_copy(path: str) -> str | None:
    """The reason to withhold a file, if its name or its folder's is that of a copy."""
    if _BACKUP.search(path):
        return BACKUP
    return CONFLICT_COPY if _CONFLICT_COPY.search(path) else None


def numbered_copies(ids: Mapping[str, str]) -> Iterator[str]:
    """The paths of generated notes that stand beside their original, under a longer name.

    iCloud and OneDrive only add a number or a computer's name, so it takes the id to tell.
    """
    stems = defaultdict(list)
    for path, note_id in ids.items():
        stems[note_id].append(posixpath.splitext(path)[0])
    for path, note_id in ids.items():
        if any(re.fullmatch(re.escape(stem) + _ADDED, path) for stem in stems[note_id]):
            yield path
