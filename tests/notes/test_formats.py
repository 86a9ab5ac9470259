import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from vaultgen.errors import ErrorText
from vaultgen.notes import formats
from vaultgen.notes.reflow import reflow
from vaultgen.obsidian.links import find_links
from vaultgen.obsidian.text import escape, one_line

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = st.text("ab1 .)\\`*_$|[]#^~=%:<>&!-+/\n猫", min_size=1, max_size=10).filter(str.strip)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(AWKWARD)
def test_escaped_text_stays_text(text):
    shown, plain = escape(text), html.escape(one_line(text), quote=False)
    assert MARKDOWN.render(shown) == f"<p>{plain}</p>\n"
    assert f"<td><strong>x{plain}x</strong></td>" in MARKDOWN.render(f"|h|\n|-|\n| **x{shown}x** |")
    assert not find_links(shown)
    assert not any(mark in shown for mark in ("%%", "==", "$$", "::"))


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (formats.rate(-0.00001), "0.0000"),
        (formats.pct(0.9), "90%"),
        (formats.pct(0.99987), "99.99%"),
        (formats.num(3370.0195), "3,370"),
        (formats.num(0.012345, 3), "0.0123"),
        (formats.count(1, "row"), "1 row"),
        (formats.count(1200, "class", "classes"), "1,200 classes"),
        (formats.tex(2.5e-7), r"2.5 \times 10^{-7}"),
        (formats.tex("a_$"), r"{\text{a}\_\unicode{x24}}"),
        (formats.series(["a", "b|", 3]), r"a, b\| and 3"),
    ],
)
def test_formats(printed, expected):
    assert printed == expected


def test_reflow_joins_prose_and_nothing_else():
    kept = "$$\nx\n= 1\n$$\n\n| a |\n| - |\n\n```python\na\n\nb\n```"
    wrapped = f"One\n5. two\n^id\n\n\n- an\n  item\n- another\n\n{kept}\n"
    assert reflow(wrapped) == f"One 5. two ^id\n\n- an item\n- another\n\n{kept}"
    assert reflow("The best k is\n1. It overfits.") == "The best k is 1. It overfits."


def test_a_template_cannot_print_an_error_message_by_accident():
    message = ErrorText("could not convert 'a cell'")
    printed = formats.show(message), formats.code(message), formats.series([message])
    assert printed == ("(message withheld)", "`(message withheld)`", "(message withheld)")
