import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vaultgen.obsidian.properties import PropertiesError, join_note, parse_properties, split_note


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("---\na: 1\n---\nBody\n", ("a: 1\n", "Body\n")),
        ("\ufeff--- \r\na: 1\r\n---\r\n\r\nBody\r\n", ("a: 1\n", "\nBody\n")),
        ("---\n---", ("", "")),
        ("Body\n\n---\na\n---\n", (None, "Body\n\n---\na\n---\n")),
        ("---\nnever closed\n", (None, "---\nnever closed\n")),
    ],
)
def test_split_note(text, parts):
    assert split_note(text) == parts


def test_values_are_read_as_obsidian_reads_them():
    raw = "a: no\nb: 12:30\nc: 2027-01-09\nd: 1e-5\ne: 010\nf: false\ng:\n"
    assert list(parse_properties(raw).values()) == [
        *("no", "12:30", "2027-01-09", 1e-5, 10, False, None)
    ]


@pytest.mark.parametrize("raw", ["a: [1", "- a", "text", "a: 1\na: 2", "a: !!python/name:os.x"])
def test_bad_properties_are_refused(raw):
    with pytest.raises(PropertiesError):
        parse_properties(raw)


def test_properties_are_written_as_obsidian_writes_them():
    long = "word " * 40 + "end"
    properties = {"tags": ["a", "no"], "model": "[[SVM]]", "due": "2027-01-09", "x": None}
    assert join_note({**properties, "long": long}, "Body\n") == (
        f'---\ntags:\n  - a\n  - "no"\nmodel: "[[SVM]]"\ndue: 2027-01-09\nx:\nlong: {long}\n'
        "---\nBody\n"
    )


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.text(min_size=1), SCALARS | st.lists(SCALARS), min_size=1, max_size=4))
def test_round_trip(properties):
    raw, body = split_note(join_note(properties, "Body"))
    assert (parse_properties(raw), body) == (properties, "Body")
