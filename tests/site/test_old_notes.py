"""A vault that an earlier version built leaks nothing, even if it is not built again."""

import pytest
from support.sites import export_files, text_of

from vaultgen.errors import InputError

HOME = "---\nvaultgen_id: Home.md\n---\n"
SMALL = "One class has too few rows to be scored reliably: “zebra” "


@pytest.mark.parametrize(
    ("note_id", "body"),
    [
        ("Home.md", "> [!failure] Not every model could be fitted\n> - [[Home]]: Error: zebra"),
        ("model/a", "> [!failure] A\n> It could not answer once fitted: ``a `zebra` zebra``"),
        ("model/a", "Two features, and it cannot be: `zebra`."),
        ("results/a", "*It was asked again, and that failed: `zebra`.*"),
        ("results/a", "> - `k = 1` is left out: `zebra`"),
        ("results/a", "> - `k = 1` could not be tried within folds 1 and 2: `zebra`"),
        ("results/a", "> [!warning] The fit did not converge\n> It said:\n>\n> - `zebra`"),
    ],
)
def test_an_error_that_an_earlier_version_wrote_into_a_note_is_left_out(tmp_path, note_id, body):
    site = export_files(
        tmp_path, {"Home.md": f"---\nvaultgen_id: {note_id}\n---\n{body}\n\n`last`"}
    )
    assert site.mentions("zebra") == []
    assert text_of(site.article()).endswith("last")
    assert [each.reason for each in site.report.withheld] == ["only the error messages in it"]


@pytest.mark.parametrize(
    "finding",
    [
        f"{SMALL}(1 row, none in the test set).",
        f"{SMALL}(4 rows).",
        "Only test.csv has “zebra” among its labels, and no model can give such an answer.",
    ],
)
def test_a_rare_label_stops_the_export_unless_rows_are_published(tmp_path, finding):
    with pytest.raises(InputError, match=r"Home\.md shows a label.*vaultgen build"):
        export_files(tmp_path, {"Home.md": HOME + finding})
    assert not (tmp_path / "site").exists()
    assert export_files(tmp_path, {"vaultgen.toml": "data.publish_rows = true"}).mentions("zebra")


def test_a_label_of_five_rows_stops_nothing(tmp_path):
    assert export_files(tmp_path, {"Home.md": f"{HOME}{SMALL}(5 rows)."}).mentions("zebra")
