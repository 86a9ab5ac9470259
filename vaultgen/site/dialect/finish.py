"""The steps that need a note's whole element tree: excerpts, footnotes and captions."""

from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from vaultgen.site.dialect.elements import HEADINGS


def excerpt(root: Element, anchor: str) -> list[Element]:
    """The block with this anchor or, for a heading, its whole section."""
    for parent in root.iter():
        for index, element in enumerate(parent):
            if element.get("id") != anchor:
                continue
            if element.tag == "li":
                parent[:] = [element]
                parent.set("start", str(int(parent.get("start", 1)) + index))
                return [parent]
            if element.tag not in HEADINGS:
                return [element]
            end = index + 1
            while end < len(parent) and not (
                parent[end].tag in HEADINGS and parent[end].tag <= element.tag
            ):
                end += 1
            return parent[index:end]
    return []


def number_footnotes(root: Element, definitions: dict[str, Element]) -> None:
    """Numbers the footnotes in reading order and lists those that are used."""
    notes = Element("ol", {"class": "footnotes"})
    numbers: dict[Element, int] = {}
    marks = list(root.iter("sup"))
    for mark in marks:  # grows, since a footnote may cite another
        label = mark.attrib.pop("footnote", None)
        if label is None:
            continue
        note = definitions.get(label.lower()) if label else _lift_inline_note(mark)
        if note is None:
            mark.tag, mark.text = "span", f"[^{label}]"
            continue
        if note not in numbers:
            numbers[note] = len(numbers) + 1
            marks += note.iter("sup")
            notes.append(note)
            note.set("id", f"fn_{numbers[note]}")
            mark.set("id", f"ref_{numbers[note]}")
            end = note[-1] if len(note) and note[-1].tag == "p" else note
            _jump(end, f"ref_{numbers[note]}", "↩\ufe0e").set("aria-label", "Back to the text")
        _jump(mark, f"fn_{numbers[note]}", str(numbers[note]))
    if numbers:
        root.append(notes)


def attach_captions(root: Element) -> None:
    """A lone embed and the paragraph in italics after it become a figure with a caption."""
    for parent in list(root.iter()):
        for picture, caption in pairwise(list(parent)):
            if picture.get("class") == "p" and _holds_only(picture, "img") and _is_caption(caption):
                picture.tag, caption.tag = "figure", "figcaption"
                del picture.attrib["class"]
                parent.remove(caption)
                picture.append(caption)


def _is_caption(element: Element) -> bool:
    return element.tag == "p" and _holds_only(element, "em")


def _holds_only(element: Element, tag: str) -> bool:
    return len(element) == 1 and element[0].tag == tag and not (element.text or element[0].tail)


def _lift_inline_note(mark: Element) -> Element:
    note = Element("li")
    text = SubElement(note, "p")
    text.text, text[:] = mark.text, list(mark)
    mark.text, mark[:] = None, []
    return note


def _jump(parent: Element, anchor: str, text: str) -> Element:
    link = SubElement(parent, "a", {"data-jump": anchor})
    link.text = text
    return link
