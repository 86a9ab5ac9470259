"""The steps that need a note's whole element tree: excerpts, captions and directions."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from vaultgen.site.dialect.elements import HEADINGS

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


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


def attach_captions(root: Element) -> None:
    """A lone embed and the paragraph in italics after it become a figure with a caption."""
    for parent in list(root.iter()):
        for picture, caption in pairwise(list(parent)):
            if picture.get("class") == "p alone" and _is_caption(caption):
                picture.tag, caption.tag = "figure", "figcaption"
                del picture.attrib["class"]
                parent.remove(caption)
                picture.append(caption)


def free_directions(root: Element, text: str) -> None:
    """In a note with Arabic or Hebrew, lets lists, tables and quotes follow their first word."""
    for element in root.iter() if _RIGHT_TO_LEFT.search(text) else ():
        if element.tag in ("ul", "ol", "blockquote") or element.get("class") in (
            "table",
            "callout",
        ):
            element.set("dir", "auto")


def _is_caption(element: Element) -> bool:
    only_child = len(element) == 1 and not (element.text or element[0].tail)
    return element.tag == "p" and only_child and element[0].tag == "em"
