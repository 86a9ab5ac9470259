"""Reads a vault and decides what may be published. No later step sees a private note's text."""

import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from vaultgen.errors import InputError
from vaultgen.obsidian.links import Resolver, find_links
from vaultgen.obsidian.properties import PropertiesError, parse_properties, split_note
from vaultgen.site.dialect.comments import unclosed_comment_line
from vaultgen.site.folder import MANIFEST
from vaultgen.site.report import ExportReport, Withheld

# The formats that Obsidian itself shows. Any other file may be data, settings or code.
MEDIA = {
    **dict.fromkeys((".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"), "img"),
    **dict.fromkeys((".3gp", ".flac", ".m4a", ".mp3", ".ogg", ".wav"), "audio"),
    **dict.fromkeys((".mkv", ".mov", ".mp4", ".ogv", ".webm"), "video"),
    ".pdf": "pdf",
}
BOARDS = (".canvas", ".base")

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_PUBLIC_VALUES = {
    "publish": _YES,
    "published": _YES,
    "dg-publish": _YES,
    "draft": _NO,
    "private": _NO,
}
_STRAY_SWITCH = re.compile(
    rf"\s*(?:-{{2,}}.*\n(?:(?!---|```).*\n)*?)?\W*(?:{'|'.join(_PUBLIC_VALUES)})\W*:"
    r"\W*(?:true|false|yes|no)\W*$",
    re.I | re.M,
)


@dataclass(frozen=True, slots=True)
class Note:
    path: str
    properties: Mapping[str, object]  # without the generator's bookkeeping
    body: str
    first_line: int  # of the body, in the file


@dataclass(slots=True)
class Vault:
    root: Path
    files: frozenset[str]
    resolver: Resolver
    notes: dict[str, Note] = field(default_factory=dict)  # the published ones
    boards: dict[str, str] = field(default_factory=dict)  # published canvases and bases, as text

    def resolve(self, target: str, source: str) -> str | None:
        """Also follows `ML/Models/X` when `ML`, a folder of a bigger vault, is exported alone."""
        found = self.resolver.resolve(target, source)
        parts = tuple(target.lstrip("/").split("/"))
        for length in range(1, len(parts)):
            if found is None and parts[:length] == self.root.parts[-length:]:
                found = self.resolver.resolve("/" + "/".join(parts[length:]), source)
        return found


def suffix(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def walk(folder: Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Files and symbolic links by vault path, without hidden ones and exported sites."""
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    if prefix and any(entry.name == MANIFEST for entry in entries):
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if _is_link(entry) or entry.is_file():
            yield prefix + entry.name, entry
        elif entry.is_dir():
            yield from walk(Path(entry.path), f"{prefix}{entry.name}/")


def read_vault(root: Path, report: ExportReport) -> Vault:
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Give the folder that holds the notes.")
    files = []
    for path, entry in walk(root):
        if (legible := path.encode(errors="replace").decode()) != path:
            report.add_unreadable(legible, "its name is not UTF-8. Rename it.")
        elif _is_link(entry):
            report.withheld.append(Withheld(path, "symbolic links are not followed"))
        else:
            files.append(path)
    if not any(suffix(path) in (".md", *BOARDS) for path in files):
        raise InputError(f"{root} holds no notes. Give the folder of an Obsidian vault.")
    vault = Vault(root.resolve(), frozenset(files), Resolver(files))
    texts = dict(_read_texts(root, files, report))
    for path, text in texts.items():
        if suffix(path) == ".md" and (note := _public_note(path, text, report)):
            vault.notes[path] = note
    _add_boards(vault, texts, report)
    return vault


def _is_link(entry: os.DirEntry[str]) -> bool:
    # A Windows junction is not a symbolic link, but leads elsewhere just the same.
    folder = Path(entry.path) if entry.is_dir() else None
    return entry.is_symlink() or bool(
        folder and folder.resolve() != folder.parent.resolve() / folder.name
    )


def _read_texts(root: Path, files: list[str], report: ExportReport) -> Iterator[tuple[str, str]]:
    for path in files:
        if suffix(path) in (".md", *BOARDS):
            try:
                text = (root / path).read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                text = "\0"
            if "\0" in text:
                report.add_unreadable(path, "it is not UTF-8 text. Save it as UTF-8.")
            else:
                yield path, text


def _public_note(path: str, text: str, report: ExportReport) -> Note | None:
    raw, body = split_note(text)
    try:
        properties = parse_properties(raw)
    except PropertiesError as error:
        report.add_unreadable(path, f"its properties do not parse ({error}). Correct them.")
        return None
    if reason := _reason_to_withhold(properties):
        report.withheld.append(Withheld(path, reason))
        return None
    if _STRAY_SWITCH.match(body):
        report.add_unreadable(
            path, "it seems to say whether it is private. Put that between two --- lines, first."
        )
        return None
    first_line = text.count("\n") - body.count("\n") + 1
    if line := unclosed_comment_line(body):
        place = f"{path}:{first_line + line - 1}"
        report.notices.append(f"{place}: a comment is never closed, so the rest is left out")
    shown = {key: value for key, value in properties.items() if not key.startswith("vaultgen")}
    return Note(path, shown, body, first_line)


def _reason_to_withhold(properties: Mapping[str, object]) -> str | None:
    for key, value in properties.items():
        public = _PUBLIC_VALUES.get(key.strip().lower())
        word = str(value).strip().lower() if isinstance(value, str | bool) else None
        if public and word not in public:
            clear = word in _YES + _NO
            return f"{key}: {word}" if clear else f"{key} is neither true nor false"
    return None


def _add_boards(vault: Vault, texts: Mapping[str, str], report: ExportReport) -> None:
    """A canvas or base has no properties. It is private if only private files use it."""
    boards = {path: text for path, text in texts.items() if suffix(path) in BOARDS}
    uses = {
        path: {vault.resolve(target, path) for target in _targets(path, text)}
        for path, text in texts.items()
        if any(kind in text.lower() for kind in BOARDS)
    }
    shown = {target for path in uses.keys() & vault.notes.keys() for target in uses[path]}
    private = [path for path in uses if path not in vault.notes and path not in boards]
    for user in private:  # grows, since a private canvas may hold another
        for path in sorted(boards.keys() & (uses.get(user, set()) - shown)):
            del boards[path]
            private.append(path)
            report.withheld.append(Withheld(path, "only unpublished notes use it"))
    vault.boards = boards


def _targets(path: str, text: str) -> Iterator[str]:
    if suffix(path) != ".canvas":
        yield from (link.target for link in find_links(text))
        return
    with suppress(ValueError, AttributeError, TypeError):  # reported if the canvas is shown
        for node in json.loads(text).get("nodes", []):
            yield str(node.get("file", ""))
            yield from (link.target for link in find_links(node.get("text", "")))
