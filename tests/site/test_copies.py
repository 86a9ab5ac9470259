"""No backup and no conflict copy is published."""

import pytest
from support.sites import SVG, export_files

COPIES = [
    "Models Exercises (your version)",
    "Note (your version 2)",
    "Note_LOCAL_4711",
    "Findings.sync-conflict-20250304-101500-ABCDEFG",
    "Note (conflicted copy)",
    "Note (laptop's conflicted copy 2025-03-04)",
    "Note (Conflicted copy phone 202503041015)",
    "Note (conflicted copy 2025-03-04 101500)",
    "Note (Case Conflict)",
    "Note (In Konflikt stehende Kopie von Laptop 2025-03-04)",
    "Note (Copie en conflit de portable 2025-03-04)",
    "Note_conflict-20250304-101500",
    "Note (SFConflict 2025-03-04-10-15-00)",
    "Note [conflicted 2]",
    "Note.conflict1",
    "Note_laptop_Mar-04-101500-2025_Conflict",
    "Folder (conflicted copy 2025-03-04)/Note",
]


@pytest.mark.parametrize("kind", [".md", ".canvas", ".base", ".svg", ".png", ".pdf"])
def test_a_copy_of_any_kind_is_withheld_and_named_even_if_a_page_uses_it(tmp_path, kind):
    names = [name + kind for name in COPIES]
    content = {".svg": SVG + "<!-- zebra -->", ".md": "---\npublish: true\n---\nzebra"}
    links = [f'<a href="{name}">x</a> <img src="{name}">' for name in names]
    files = {"Home.md": "\n\n".join(links), **dict.fromkeys(names, content.get(kind, "zebra"))}
    site = export_files(tmp_path, files)
    assert site.mentions("zebra") == []
    assert sorted(file.path for file in site.report.withheld) == sorted(names)
    assert (site.report.pages, site.report.attachments, site.report.problems) == (1, 0, [])


def test_notes_that_are_only_about_conflicts_and_versions_are_published(tmp_path):
    names = [
        "Conflict",
        "Merge conflict",
        "Marx (conflict theory)",
        "Your version",
        "Week",
        "Week 2",
    ]
    assert export_files(tmp_path, {f"{name}.md": "" for name in names}).report.withheld == []


def test_a_copy_with_only_a_number_or_a_computers_name_is_known_by_its_id(tmp_path):
    copy = "---\nvaultgen_id: Findings.md\n---\n"
    names = ["Findings 2.md", "Findings (1).md", "Findings-LAPTOP-7.md"]
    files = {"Findings.md": copy, "Findings for the board.md": copy}
    site = export_files(tmp_path, files | dict.fromkeys(names, copy + "zebra"))
    assert site.mentions("zebra") == []
    assert sorted(file.path for file in site.report.withheld) == sorted(names)
