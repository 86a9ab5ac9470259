"""Reads a vault, and keeps only what may be published. No later step sees a private note's text."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from vaultgen.errors import InputError
from vaultgen.obsidian.broken import DOCUMENTS, Outline, find_broken, note_outline, read_outline
from vaultgen.obsidian.links import Resolver
from vaultgen.obsidian.parse import Parsed, parse_note
from vaultgen.obsidian.properties import PropertiesError, parse_properties, split_note
from vaultgen.obsidian.rows import ROWS_FOLDER
from vaultgen.obsidian.templates import template_test
from vaultgen.site.block_errors import omit_block_errors
from vaultgen.site.copies import NUMBERED_COPY, numbered_copies, why_copy
from vaultgen.site.data_folders import DATA_FOLDER, files_in, folders_of_blocks, folders_of_settings
from vaultgen.site.folder import MANIFEST
from vaultgen.site.old_notes import names_rare_label, omit_old_errors
from vaultgen.site.privacy import NOT_OPTED_IN, Privacy, Properties, misplaced_switch, note_id
from vaultgen.site.quotes import omit_quotations
from vaultgen.site.report import ExportReport, Withheld
from vaultgen.site.texts import Texts

# The formats that Obsidian itself shows. Any other file may be data, settings or code.
MEDIA = {
    **dict.fromkeys((".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"), "img"),
    **dict.fromkeys((".3gp", ".flac", ".m4a", ".mp3", ".ogg", ".wav"), "audio"),
    **dict.fromkeys((".mkv", ".mov", ".mp4", ".ogv", ".webm"), "video"),
    ".pdf": "pdf",
}
BOARDS = (".canvas", ".base")
_ONLY_UNPUBLISHED = "only unpublished notes use it"
_PICTURES = (".svg", ".png", ".light.svg", ".light.png", ".dark.svg", ".dark.png")


@dataclass(frozen=True, slots=True)
class PublicNote:
    """A note that is published, without what it quotes from those that are not."""

    path: str
    properties: Properties  # without the generator's bookkeeping
    parsed: Parsed


@dataclass(slots=True)
class Vault:
    """What an export knows of a vault. A *board* is a Canvas or a Base."""

    root: Path
    files: frozenset[str]
    resolver: Resolver
    privacy: Privacy
    barred: frozenset[str] = frozenset()  # never published, whatever they or the settings say
    notes: dict[str, PublicNote] = field(default_factory=dict)
    boards: dict[str, str] = field(default_factory=dict)  # published canvases and bases, as text
    drawings: dict[str, str | None] = field(default_factory=dict)  # Excalidraw's, with a picture
    ids: dict[str, str] = field(default_factory=dict)  # of the published notes that are generated

    def resolve(self, target: str, source: str) -> str | None:
        return self.resolver.resolve(target, source)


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


def read_vault(root: Path, report: ExportReport, reader: Texts) -> Vault:
    """Reads the vault at `root`, and adds what it withholds or cannot read to `report`."""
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
    if not any(suffix(path) in DOCUMENTS for path in files):
        raise InputError(f"{root} holds no notes. Give the folder of an Obsidian vault.")
    root = root.resolve()
    texts, barred = _read_unbarred(root, files, reader, report)
    privacy = Privacy(root, texts.values(), reader)
    vault = Vault(root, frozenset(files), Resolver(files, root), privacy, frozenset(barred))
    vault.drawings = {p: _picture(vault, p) for p in files if suffix(p) == ".excalidraw"}
    templates = dict.fromkeys(filter(template_test(root), texts))
    report.withheld += [Withheld(path, "it is in the templates folder") for path in templates]
    notes = dict(_read_properties({p: texts[p] for p in texts if p not in templates}, report))
    ids = {path: note_id(each) for path, each in notes.items() if note_id(each)}
    for path in numbered_copies(ids):
        del notes[path]
        report.withheld.append(Withheld(path, NUMBERED_COPY))
    for path, properties in notes.items():
        if _is_public(vault, path, texts[path], properties, report):
            _add_note(vault, path, texts[path], properties, report)
    vault.ids = {path: ids[path] for path in vault.notes if path in ids}

    @cache
    def outline(path: str) -> Outline | None:
        if path in vault.notes:
            return note_outline(vault.notes[path].parsed)
        return read_outline(path, texts[path]) if path in texts else None

    # Links are checked in the whole text, as `check` does, before any quotation is left out.
    broken = list(find_broken(vault.notes, vault.resolve, outline))
    if _omit_quotations(vault, {*ids.values()} - {*vault.ids.values()}, report):
        outline.cache_clear()
    _screen_old_notes(vault, report)
    _withhold_unused_rows(vault, ids, outline, report)
    _add_boards(vault, texts, outline, report)
    broken += find_broken(vault.boards, vault.resolve, outline)
    report.problems += map(str, sorted(broken, key=lambda link: link.path))
    return vault


def _is_link(entry: os.DirEntry[str]) -> bool:
    # A Windows junction is not a symbolic link, but leads elsewhere just the same.
    folder = Path(entry.path) if entry.is_dir() else None
    return entry.is_symlink() or bool(
        folder and folder.resolve() != folder.parent.resolve() / folder.name
    )


def _read_unbarred(
    root: Path, files: list[str], reader: Texts, report: ExportReport
) -> tuple[dict[str, str], set[str]]:
    """The texts of the documents, and the files that are barred: copies, and folders of data."""
    folders = set(folders_of_settings(root, files))
    barred = files_in(folders, files)
    copies = {path: why for path in files if path not in barred and (why := why_copy(path))}
    barred |= copies.keys()
    texts = dict(_read_texts(root, [path for path in files if path not in barred], reader, report))
    folders.update(folders_of_blocks(files, texts))
    barred |= files_in(folders, files)
    report.withheld += [Withheld(*copy) for copy in copies.items()]
    report.withheld += [Withheld(f"{folder}/", DATA_FOLDER) for folder in sorted(folders)]
    return {path: text for path, text in texts.items() if path not in barred}, barred


def _read_texts(
    root: Path, files: list[str], reader: Texts, report: ExportReport
) -> Iterator[tuple[str, str]]:
    for path in files:
        if suffix(path) in DOCUMENTS:
            try:
                text = reader.read(root / path)
            except UnicodeDecodeError:
                text = "\0"
            if "\0" in text:
                report.add_unreadable(path, "it is not UTF-8 text. Save it as UTF-8.")
            else:
                yield path, text


def _read_properties(
    texts: Mapping[str, str], report: ExportReport
) -> Iterator[tuple[str, Properties]]:
    for path, text in texts.items():
        try:
            if suffix(path) == ".md":
                yield path, parse_properties(split_note(text)[0], to_show=True)
        except PropertiesError as error:
            advice = "Put {{…}} in quotes" if "{{" in text else "Correct them"
            report.add_unreadable(path, f"its properties do not parse ({error}). {advice}.")


def _is_public(
    vault: Vault, path: str, text: str, properties: Properties, report: ExportReport
) -> bool:
    """Whether a note is published. If not, the report says why."""
    reason = vault.privacy.why_withhold(path, properties)
    if reason in (None, NOT_OPTED_IN) and (line := misplaced_switch(text)):
        report.add_unreadable(
            path,
            f"line {line} seems to say whether it is private. Properties go at the very top, "
            "between two --- lines, as in `publish: false`; an example goes in backticks.",
        )
        return False
    if reason:
        report.withheld.append(Withheld(path, reason))
    return not reason


def _add_note(
    vault: Vault, path: str, text: str, properties: Properties, report: ExportReport
) -> None:
    if "excalidraw-plugin" in properties:
        vault.drawings[path] = _picture(vault, path.removesuffix(".md"))
    else:
        shown = {key: value for key, value in properties.items() if not key.startswith("vaultgen")}
        vault.notes[path] = note = PublicNote(path, shown, parse_note(text))
        report.notices += [f"{path}:{line}: {why}" for line, why in note.parsed.warnings.items()]
        if omit_block_errors(note.parsed):
            report.withheld.append(Withheld(path, "only the error messages of its blocks"))


def _picture(vault: Vault, drawing: str) -> str | None:
    """The picture that the Excalidraw plugin saved beside a drawing, if there is one."""
    stems = drawing, drawing.removesuffix(".excalidraw")
    return next((s + end for s in stems for end in _PICTURES if s + end in vault.files), None)


def _omit_quotations(vault: Vault, withheld_ids: set[str], report: ExportReport) -> bool:
    """Takes what is quoted from unpublished notes out of the others. Says if there was any."""
    # A lesson that was renamed outside Obsidian is still linked by the title in its id.
    titles = {posixpath.basename(each).removesuffix(".md") for each in withheld_ids}

    def is_published(source: str, path: str) -> bool | None:
        if source in titles:
            return False
        file = vault.resolve(source, path)
        return None if file is None else file in vault.notes or suffix(file) != ".md"

    omitted = False
    for path, own_id in vault.ids.items():
        note = vault.notes[path].parsed
        if sources := omit_quotations(own_id, note, partial(is_published, path=path)):
            reason = f"only what it quotes from {', '.join(sources)}"
            report.withheld.append(Withheld(path, reason))
            omitted = True
    return omitted


def _screen_old_notes(vault: Vault, report: ExportReport) -> None:
    """Omits the errors that an earlier version wrote into notes, and refuses its rare labels."""
    for path, own_id in vault.ids.items():
        note = vault.notes[path].parsed
        if omit_old_errors(own_id, note):
            report.withheld.append(Withheld(path, "only the error messages in it"))
        if names_rare_label(note) and not vault.privacy.allows_rows(path):
            raise InputError(
                f"{path} shows a label so rare that it could identify a row, as an earlier version "
                "of vaultgen wrote it. Run `vaultgen build`, which hides it, and export again."
            )


def _withhold_unused_rows(
    vault: Vault,
    ids: Mapping[str, str],
    outline: Callable[[str], Outline | None],
    report: ExportReport,
) -> None:
    """Withholds the notes in `Rows/` that only unpublished notes embed."""

    def targets(paths: Iterable[str]) -> set[str | None]:
        outlines = ((path, found) for path in paths if (found := outline(path)))
        return {vault.resolve(r.target, path) for path, each in outlines for r in each.references}

    if rows := {path for path, each in vault.ids.items() if each.startswith(f"{ROWS_FOLDER}/")}:
        unused = targets(ids.keys() - vault.notes.keys()) - targets(vault.notes)
        for path in sorted(rows & unused):
            del vault.notes[path], vault.ids[path]
            report.withheld.append(Withheld(path, _ONLY_UNPUBLISHED))


def _add_boards(
    vault: Vault,
    texts: Mapping[str, str],
    outline: Callable[[str], Outline | None],
    report: ExportReport,
) -> None:
    """Adds the Canvases and Bases, except those that only unpublished files use.

    They have no properties by which they could say that they are private.
    """
    boards = {path: text for path, text in texts.items() if suffix(path) in BOARDS}
    uses = {
        path: {vault.resolve(reference.target, path) for reference in found.references}
        for path, text in texts.items()
        if any(kind in text.lower() for kind in BOARDS) and (found := outline(path))
    }
    shown = {target for path in uses.keys() & vault.notes.keys() for target in uses[path]}
    private = [path for path in uses if path not in vault.notes and path not in boards]
    for user in private:  # grows, since a private canvas may hold another
        for path in sorted(boards.keys() & (uses.get(user, set()) - shown)):
            del boards[path]
            private.append(path)
            report.withheld.append(Withheld(path, _ONLY_UNPUBLISHED))
    for path in sorted(boards.keys() - shown) if vault.privacy.opt_in else ():
        del boards[path]
        report.withheld.append(Withheld(path, "no note that says dg-publish: true uses it"))
    vault.boards = boards
