"""A folder of data inside the vault is never published, whatever embeds it."""

import pytest
from support.sites import export_vault, write_files

from vaultgen.commands.check import check

NAMED = {
    "settings": {"vaultgen.toml": '[data]\nsource = "Data/mail"\npublish_rows = true'},
    "broken settings": {"vaultgen.toml": "seed = = 1\n[data]\nsource = './Data/mail/'"},
    "inner settings": {"ML/vaultgen.toml": 'data.source = "../Data/mail"'},
    "block": {"Try.md": "```vaultgen\ndata: mail\n```"},
    "block with a link": {"Sub/Try.md": '> ```vaultgen\n> data: "[[../data/Mail]]"\n> ```'},
    "nothing": {"vaultgen.toml": '[data]\nsource = "digits"\n# source = "Data/mail"'},
}


@pytest.mark.parametrize("by", NAMED)
def test_no_file_of_it_reaches_the_site(tmp_path, by):
    files = {
        "Data/mail/ham/one.md": "---\npublish: true\n---\nzqsecret",
        "Data/mail/spam/two.png": "zqpixels",
        "Data/About.md": "Shown",
        "Home.md": "![[one]] [[one]] ![[two.png]] [[two.png]] ![](Data/mail/spam/two.png)",
    }
    write_files(tmp_path / "vault", files | NAMED[by])
    site = export_vault(tmp_path / "vault", tmp_path / "site")
    content = b"".join(file.read_bytes() for file in site.folder.rglob("*") if file.is_file())
    assert [word in content for word in (b"zqsecret", b"zqpixels")] == [by == "nothing"] * 2
    assert b"Shown" in content
    assert site.report.problems == []


def test_check_does_not_follow_what_looks_like_a_link_in_a_text(tmp_path):
    write_files(tmp_path, {"Data/mail/ham/one.md": "[[Absent]]", "Mine.md": "[[Gone]]"})
    write_files(tmp_path, NAMED["settings"])
    assert [each.split(":")[0] for each in check(tmp_path).problems][1:] == ["Mine.md"]
