"""Plants marked words in a user's texts and file names, and looks for each in the site.

It knows nothing of how the export decides: it reads the bytes and the name of every file.
"""

import json

import pytest
from support.samples import messages, save_pictures, save_texts
from support.sites import export_vault, write_files

import vaultgen

pytestmark = pytest.mark.slow

# Each stands in spam alone, and often, so that it would head any list of weights.
RARE = {"zqonce": 1, "zqtwice": 2, "zqfour": 4, "龘": 4, "गुप्तशब्द": 4}
SETTINGS = "[data]\nsource = '{}'\nfolds = 3\nrepeats = 1\n[models.logistic]\n[models.sgd]\n"
BLOCK = "```vaultgen\nname: own\nmodel: sgd\nshow: [scores, confusion, importance]\n```\n"


def planted():
    table = messages(120)
    spam = iter(table.index[table["label"] == "spam"])
    for word, rows in RARE.items():
        for _ in range(rows):
            table.loc[next(spam), "message"] = f"{word} {word} {word} you and {word}, {rows + _}"
    for _ in range(6):  # Copies of one message are still one message.
        table.loc[next(spam), "message"] = "zqcopied zqcopied to you"
    table.loc[next(spam), "message"] = "zqmistaken lunch at home with mum tomorrow"
    return table


def everything_in(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return b"".join(str(file.relative_to(folder)).encode() + file.read_bytes() for file in files)


def found(texts, folder):
    """Those that any file holds, as they are or as JSON escapes them."""
    content = everything_in(folder).lower()
    forms = {text: (text.lower(), json.dumps(text.lower())[1:-1]) for text in texts}
    return {text for text in texts if any(form.encode() in content for form in forms[text])}


def test_the_site_holds_no_text_and_no_rare_word(tmp_path):
    vault, table = tmp_path / "vault", planted()
    folder = save_texts(vault / "mail", table, "-zqfile.md")
    settings = SETTINGS.format("mail") + "[models.multinomial]\n[models.knn]\n[models.forest]"
    write_files(vault, {"vaultgen.toml": settings, "Mine.md": f"{BLOCK}\n![[000-zqfile]]"})
    assert vaultgen.build(vault).problems == ()
    site = export_vault(vault, tmp_path / "site")
    assert site.report.problems == []
    (site.folder / "mine.html").unlink()  # Its author wrote a file's name there.

    secrets = [*RARE, "zqcopied", "zqmistaken", *table["message"]]
    assert found(secrets, site.folder) == set()
    assert found(["-zqfile.md"], site.folder) == set()
    assert found(secrets, folder) == set(secrets)
    assert found(["zqmistaken", "-zqfile.md"], vault / "Rows") == {"zqmistaken", "-zqfile.md"}
    findings = (vault / "Findings.md").read_text(encoding="utf-8")
    assert "winner" in next(line for line in findings.splitlines() if line.startswith("| spam |"))


def test_the_site_holds_no_picture_and_no_file_name(tmp_path):
    vault = tmp_path / "vault"
    for file in list(save_pictures(vault / "shapes", 24).glob("*/*")):
        file.rename(file.with_stem(f"zqfile{file.stem}"))
    next(vault.glob("shapes/bar/*")).rename(vault / "shapes/ring/zqfile.png")
    write_files(vault, {"vaultgen.toml": SETTINGS.format("shapes"), "Mine.md": BLOCK})
    assert vaultgen.build(vault).problems == ()
    site = export_vault(vault, tmp_path / "site").folder
    assert found(["zqfile"], vault / "Rows")
    assert not found(["zqfile"], site)
    drawn = {"sample-images", "binary-examples", "error-confident", "image-as-row"}
    assert drawn <= {file.stem for file in vault.glob("Figures/*")}
    assert not drawn & {file.stem for file in site.rglob("*.svg")}
