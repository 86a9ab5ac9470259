"""A report from Python reads like the command's summary."""

from pprint import pformat

from support.sites import PRIVATE, write_files

import vaultgen
from vaultgen.cli import main

TREE = """
data.source = "iris"
course.lessons = []
models.stump = { estimator = "sklearn.tree.DecisionTreeClassifier", params = { max_depth = 1 } }
"""


def test_a_builds_report_counts_its_jobs_and_does_not_list_them(tmp_path):
    report = vaultgen.build(write_files(tmp_path, {"vaultgen.toml": TREE}))
    assert len(report.recomputed) > len(report.lines())
    assert str(report) == repr(report) == pformat(report) == "\n".join(report.lines())


def test_the_reports_of_fill_and_export_are_what_their_commands_print(tmp_path, capsys):
    vault = write_files(tmp_path / "vault", {"Home.md": "[[Red\x1b[31m]]", "Diary.md": PRIVATE})
    main(["fill", str(vault)])
    main(["export", str(vault), str(tmp_path / "site")])
    shown = f"{vaultgen.fill(vault)!r}\n{vaultgen.export(vault, tmp_path / 'site')!r}\n"
    assert shown == capsys.readouterr().out
    assert "Red [31m" in shown
