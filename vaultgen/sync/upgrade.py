"""Keeps a model's results off the site when an upgrade moves them out of a withheld note.

In state format 1 a model's note held its results too. They now have a note of their own.
"""

from collections.abc import Mapping

from vaultgen.site.privacy import is_kept_private
from vaultgen.sync.disk import Disk
from vaultgen.sync.front import with_own_keys
from vaultgen.sync.notes import Note
from vaultgen.sync.stamps import MODEL, RESULTS, Stamp


def withhold_new_results(
    disk: Disk, id_: str, path: str, fresh: Note, places: Mapping[str, str]
) -> None:
    """Creates a model's results note with `publish: false`, if the model's own note is withheld.

    `places` gives each generated file's path by its id. A note that exists is left alone.
    """
    if not id_.startswith(RESULTS) or disk.read(path) is not None:
        return
    model_path = places.get(MODEL + id_.removeprefix(RESULTS))
    if model_path and is_kept_private(disk.peek(model_path).decode(errors="replace")):
        withheld = fresh._replace(front=with_own_keys(fresh.front, "publish: false\n"))
        disk.write(path, withheld.to_bytes(Stamp(id_, fresh.fingerprint())))
