"""The steps that need a note's whole element tree: excerpts, captions and directions."""

import re
from copy import deepcopy
from itertools import pairwise
from xml.etree.ElementTree import Element

from vaultgen.site.dialect.elements import HEADINGS

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def excerpt(parent: Element, index: int) -> list[Element]:
    """A copy of the block at this place or, for a heading, of its whole section."""
    element, end = parent[index], index + 1
    if element.tag == "li":
        alone = Element(parent.tag, parent.attrib, start=str(int(parent.get("start", 1)) + index))
        alone.append(deepcopy(element))
        return [alone]
    if element.tag in HEADINGS:
        closers = HEADINGS[: HEADINGS.index(element.tag) + 1]
        while end < len(parent) and parent[end].tag not in closers:
            end += 1
    return deepcopy(parent[index:end])


def attach_captions(root: Element) -> None:
    """A lone embed and the paragraph in italics after it become a figure with a caption."""
    for parent in list(root.iter()):
        for picture, caption in pairwise(list(parent)):
            if picture.get("class") == "p alone" and _is_caption(caption):
                picture.tag, caption.tag = "figure", "figcaption"
                del picture.attrib["class"]
                parent.remove(caption)
                picture.append(caption)


def free_directions(root: Element) -> None:
    """For a note with Arabic or Hebrew: lets lists, tables and quotes follow their first word."""
    for each in root.iter():
        if each.tag in ("ul", "ol", "blockquote") or each.get("class") in ("table", "callout"):
            each.set("dir", "auto")


def _is_caption(element: Element) -> bool:
    only_child = len(element) == 1 and not (element.text or element[0].tail)
    return element.tag == "p" and only_child and element[0].tag == "em"
