"""The site offers a generated notebook as it was generated, and no other notebook."""

import shutil

import pytest
from support.sites import export_vault, write_files
from support.textbook import plan, with_files

from vaultgen.sync.apply import apply

LAB, SOLVED = "Labs/First Lab.ipynb", "Labs/First Lab (solved).ipynb"
HOME = "[[First Lab.ipynb|Begin]] ![[First Lab (solved).ipynb]] [[Mine.ipynb]] ![[Mine.ipynb]]\n"


def build(vault, lab="gaps", settings=""):
    files = {LAB: f'["{lab}"]\n'.encode(), SOLVED: b'["the key"]\n'}
    apply(vault, with_files(plan(), files))
    write_files(vault, {"Home.md": HOME, "Labs/Mine.ipynb": "secret", "vaultgen.toml": settings})


def exported(vault, tmp_path):
    site = export_vault(vault, tmp_path / "site")
    assert site.mentions("secret") == []
    return site


def downloads(site, page="index.html"):
    links = site.article(page).iterfind(".//a[@download]")
    files = {a.get("download"): site.folder / a.get("href").partition("?")[0] for a in links}
    return {name: file.read_text() for name, file in files.items()}


@pytest.mark.parametrize("folder", ["", "Course"])
def test_the_newest_untouched_lab_is_offered_in_place_of_the_work(tmp_path, folder):
    vault = tmp_path / "vault"
    build(vault / folder)
    write_files(vault / folder, {LAB: "secret work", SOLVED: "secret outputs"})
    build(vault / folder, "new gaps")
    write_files(vault, {"Home.md": HOME})
    site = exported(vault, tmp_path)
    assert downloads(site) == {
        "First Lab.ipynb": '["new gaps"]\n',
        "First Lab (solved).ipynb": '["the key"]\n',
    }
    withheld = [file.path.rpartition("/")[2] for file in site.report.withheld]
    assert [name for name in withheld if name.endswith(".ipynb")] == ["Mine.ipynb"]


def test_a_solved_lab_stays_off_with_the_solutions(tmp_path):
    build(tmp_path / "vault", settings="[course]\nsolutions = false\n")
    shutil.copy(tmp_path / "vault" / SOLVED, tmp_path / "vault" / LAB)
    site = exported(tmp_path / "vault", tmp_path)
    assert downloads(site) == {"First Lab.ipynb": '["gaps"]\n'}
    assert site.mentions("the key") == []
    assert SOLVED in [file.path for file in site.report.withheld]


def test_without_the_record_nothing_is_offered(tmp_path):
    build(tmp_path / "vault")
    shutil.rmtree(tmp_path / "vault/.vaultgen")
    site = exported(tmp_path / "vault", tmp_path)
    assert downloads(site) == {}
    assert LAB in [file.path for file in site.report.withheld]
