"""`solutions = false` goes by the settings at the export, and by each file's own id."""

import shutil

import pytest
from support.sites import SVG, export_files, write_files

from vaultgen.site.export import plan_site
from vaultgen.site.privacy import Privacy

FIGURE = SVG.replace("/>", "><text>zebra</text></svg>") + "<!-- vaultgen: no private rows -->"
FILES = {
    "Home.md": "[[Copy]] ![[Copy]] ![[Copy#^b]] ![[renamed.svg]] ![[All.base]]",
    "Mine/Copy.md": "---\nvaultgen_id: solutions/models\npublish: true\n---\nA zebra. ^b",
    "Tagged.md": "---\ntags: [machine_learning/solutions]\ndescription: zebra\n---\nA zebra.",
    "renamed.svg": f"{FIGURE}<!-- vaultgen_id: Figures/solutions-roc.svg vaultgen_hash: h1 -->",
    "All.base": "views:\n  - type: table\n    order: [file.path, description]",
}


@pytest.mark.parametrize(
    "settings",
    [
        "[course]\nsolutions = false",
        "course.solutions = 'no'",
        "[course]\nSolution = false",
        "[models.knn]\nsolutions = false",
        "[course\nsolutions = true",
        None,
    ],
)
def test_solutions_are_nowhere_in_the_site_unless_the_settings_clearly_allow_it(tmp_path, settings):
    site = export_files(tmp_path, FILES | ({"vaultgen.toml": settings} if settings else {}))
    assert site.mentions("zebra") == []
    assert site.mentions("This figure shows a solution")
    assert site.report.problems == []
    withheld = {each.path for each in site.report.withheld}
    assert withheld == {"Mine/Copy.md", "Tagged.md", "renamed.svg"}


def test_a_vault_that_has_lost_its_settings_publishes_no_solution(tmp_path, default_vault):
    """As Obsidian Sync delivers it: with neither the settings nor any hidden folder."""
    unsynced = shutil.ignore_patterns(".*", "*.toml")
    site = plan_site(shutil.copytree(default_vault, tmp_path / "vault", ignore=unsynced))
    assert [address for address in site.files if "solution" in address or "solved" in address] == []
    assert b"data-answers" not in site.files["exercises/models-exercises.html"]
    reasons = {each.path: each.reason for each in site.report.withheld}
    assert "no readable vaultgen.toml" in reasons["Exercises/Models Solutions.md"]


@pytest.mark.parametrize("settings", ["", "[course]\nsolutions = true", "# solutions = false"])
def test_solutions_are_published_by_default(tmp_path, settings):
    site = export_files(tmp_path, FILES | {"vaultgen.toml": settings})
    assert site.report.withheld == []
    assert site.mentions("zebra")


def test_a_solved_lab_is_known_by_its_name_or_its_id(tmp_path):
    privacy = Privacy(write_files(tmp_path, {"vaultgen.toml": "course.solutions = false"}), ())
    assert privacy.why_withhold_file("Labs/A (solved).ipynb", b"{}")
    assert privacy.why_withhold_file("B.ipynb", b'{"vaultgen_id": "Labs/A+%28solved%29.ipynb"}')
    assert not privacy.why_withhold_file("B.ipynb", b'{"vaultgen_id": "Labs/A.ipynb"}')
