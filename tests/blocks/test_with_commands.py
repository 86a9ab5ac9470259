"""Blocks under `build`, `check`, `--watch` and `export`, and the examples of the repository."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.live_notes import block, figures, read, save, values

import vaultgen
from vaultgen.commands.check import check
from vaultgen.commands.watch import WatchLoop
from vaultgen.commands.watched_fill import WatchedFill
from vaultgen.environment.watcher import Watcher

EXAMPLES = Path(__file__).parents[2] / "examples"
SETTINGS = """seed = 42
[data]
source = "iris"
[course]
lessons = []
[models.knn]
params = { n_neighbors = 7 }
"""
TRY_IT = "Try It Yourself.md"


def replace(path, old, new):
    assert old in read(path)
    path.write_bytes(read(path).replace(old, new, 1).encode())


@pytest.mark.slow
def test_blocks_templates_and_sentences_share_their_numbers(tmp_path):
    settings = save(tmp_path, SETTINGS, "vaultgen.toml")
    names = ["accuracy | rate", "cv_score | rate", "fold_scores[1] | rate", "params.n_neighbors"]
    sentence = " ".join("{{NAME." + name + "}}" for name in names) + " {{BINARY.recall | pct}}\n"
    of_vault = sentence.replace("NAME", "models.knn").replace("BINARY", "binary")
    save(tmp_path, of_vault, "Template.md.j2")
    plain = save(tmp_path, of_vault + "{{ranking[0].title}} {{data.training_rows}}", "Sub/Plain.md")
    own = save(tmp_path, block("name: b") + re.sub("NAME|BINARY", "b", sentence))
    replace(settings, "[course]", '[evaluation]\nmodel = "knn"\n[course]')
    for k in "7", "21":
        replace(settings, "= 7", f"= {k}")
        assert {problem.split(":")[0] for problem in check(tmp_path).problems} >= {
            "Note.md",
            "Sub/Plain.md",
        }
        assert vaultgen.build(tmp_path).problems == ()
        expected = read(tmp_path / "Template.md").splitlines()[-1].split()
        assert expected[3] == k
        assert list(values(read(own)).values()) == expected
        assert list(values(read(plain)).values()) == [*expected, "K Nearest Neighbors", "112"]
        assert check(tmp_path).problems == []


@pytest.mark.slow
def test_a_block_in_a_generated_note_survives_rebuilds(tmp_path):
    settings = save(tmp_path, SETTINGS, "vaultgen.toml")
    vaultgen.build(tmp_path)
    home = tmp_path / "Home.md"
    mine = block("name: b\nmodel: [knn, dummy]") + "\nMine: {{b[0].params.n_neighbors}}.\n\n"
    replace(home, "## Reading order", f"{mine}## Reading order")
    for k in "7", "21":
        replace(settings, "= 7", f"= {k}")
        assert vaultgen.build(tmp_path).problems == ()
        assert values(read(home)) == {"b[0].params.n_neighbors": k}
        assert read(home).count("[!example]") == 1 and "Your version" not in read(home)
        assert vaultgen.build(tmp_path).lines() == ["The vault is up to date."]
        assert check(tmp_path).problems == []


def test_try_it_yourself_is_filled_and_takes_edits(vault_copy):
    note = vault_copy / TRY_IT
    assert "[[Try It Yourself]]" in read(vault_copy / "Home.md").partition("\n## ")[0]
    assert read(note).count("> [!example]") == 3
    replace(note, "n_neighbors: 15", "n_neighbors: 1")
    assert [problem.split(":")[0] for problem in check(vault_copy).problems] == [TRY_IT]
    report = vaultgen.build(vault_copy)
    assert report.changes is None and report.problems == ()
    assert values(read(note))["flowers.params.n_neighbors"] == "1"
    assert "Your version" not in read(note)
    assert vaultgen.build(vault_copy).lines() == ["The vault is up to date."]
    assert check(vault_copy).problems == []


@pytest.mark.slow
def test_try_it_yourself_goes_with_the_course_unless_it_was_edited(vault_copy):
    with (vault_copy / "vaultgen.toml").open("a") as settings:
        settings.write("\n[course]\nlessons = []\n")
    assert vaultgen.build(vault_copy).problems == ()
    assert not (vault_copy / TRY_IT).exists() and figures(vault_copy / "Figures/Blocks") == []


@pytest.mark.parametrize("command", ["build", "fill", "check"])
def test_with_nothing_to_do_no_library_is_loaded(vault_copy, command):
    script = "import sys; from vaultgen.cli import main; print(main(sys.argv[1:]), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, command, vault_copy], capture_output=True)
    status, *modules = done.stdout.decode().splitlines()[-1].split()
    assert status == "0" and not {"numpy", "sklearn"} & set(modules)
    if command == "build":  # Once it has seen the copy's notes, it needs no parser either.
        assert b"markdown_it" not in subprocess.check_output(done.args)


@pytest.mark.slow
def test_watching_follows_a_block_and_its_file(tmp_path):
    rows = "label,score\n" + "".join(f"{at % 2},0.{at % 2 * 5 + 2}\n" for at in range(20))
    answers = save(tmp_path, rows, "answers.csv")
    note = save(tmp_path, block("name: b\npredictions: answers.csv") + "\n{{b.fp}}\n")
    with Watcher(tmp_path) as watcher, WatchedFill(tmp_path) as task:
        loop = WatchLoop(tmp_path, task, watcher, lambda lines: None)

        def shown():
            while loop.update():
                pass
            return values(read(note))["b.fp"]

        assert shown() == "0"
        replace(answers, "0,0.2", "0,0.9")
        assert shown() == "1"
        replace(note, "name: b", "name: b\npositive: 0")
        assert shown() == "10"


def test_the_site_folds_the_fence_and_keeps_rows_and_errors_private(tmp_path):
    vault, site = tmp_path / "vault", tmp_path / "site"
    rows = "".join(f"{at % 13 + at % 2 * 4},{at * 7 % 19},{'ab'[at % 2]}\n" for at in range(80))
    save(vault, f"x,y,label\n{rows}", "rows.csv")
    save(vault, f"x,secretword,label\n{rows}", "other.csv")
    keys = "name: b\ndata: rows.csv\nshow: [boundary, confusion, distances, Euclidean distance]"
    text = block(keys) + "\n## At {{b.tp}}\n\n" + block("data: other.csv\ntarget: none of them")
    note = save(vault, text)
    assert len(vaultgen.fill(vault).problems) == 1 and "secretword" in read(note)
    assert "D_2 =" not in read(note) and "standard deviations apart" not in read(note)

    report = vaultgen.export(vault, site)
    assert report.problems == report.notices == []
    withheld = {Path(each.path).name.split("-")[0] for each in report.withheld}
    assert withheld == {"boundary", "distances", "neighbours", "Note.md"}
    (page,) = (read(path) for path in site.rglob("*.html") if "block-source" in read(path))
    assert page.count('<details class="block-source">') == 2 and 'id="at"' in page
    assert f">{values(read(note))['b.tp']}</span>" in page and "could not be computed" in page
    assert not [path for path in site.rglob("*.*") if b"secretword" in path.read_bytes()]
    (private,) = vault.rglob("boundary-*.svg")
    (public,) = site.rglob(private.name)
    assert read(public).count("<use") < 30 < read(private).count("<use")


@pytest.mark.parametrize("page", ["README.md", "docs/live-notes.md"])
def test_the_manuals_first_block(tmp_path, page):
    text = read(EXAMPLES.parent / page)
    note = save(tmp_path, re.search(r"````markdown\n(.*?)````\n", text, re.S)[1])
    assert vaultgen.fill(tmp_path).problems == ()
    assert figures(tmp_path) and re.search(r">\d+\.\d%</span> of the test", read(note))


def test_the_page_on_classic_models(tmp_path):
    note = Path(shutil.copy(EXAMPLES / "Classic Models.md", tmp_path))
    assert vaultgen.fill(tmp_path).problems == ()
    assert "{{" not in read(note) and len(figures(tmp_path)) >= 8


def test_the_lecture_recap_on_the_small_digits(tmp_path):
    note = save(
        tmp_path, read(EXAMPLES / "Lecture Recap.md").replace("data: mnist", "data: digits")
    )
    assert vaultgen.fill(tmp_path).problems == ()
    assert "{{" not in read(note) and len(figures(tmp_path)) == 4


@pytest.mark.slow
def test_the_lecture_recap_shows_the_reference_values(tmp_path):
    note = Path(shutil.copy(EXAMPLES / "Lecture Recap.md", tmp_path))
    assert vaultgen.fill(tmp_path).problems == ()
    assert values(read(note)) == {
        "five.fold_scores | rate(5)": "0.95035, 0.96035 and 0.96040",
        **{"five.tn": "53,892", "five.fp": "687", "five.fn": "1,891", "five.tp": "3,530"},
        **{"five.precision": "0.8371", "five.recall": "0.6512", "five.f1": "0.7325"},
        **{"five.binary.roc_auc": "0.9605", "five.binary.average_precision": "0.8100"},
    }
    assert read(note).count("| 0.90965 |") == 4
    assert r"\frac{3{,}530}{3{,}530 + 687} \approx 0.8371" in read(note)
    assert "threshold to 3370.02: recall is then 0.4800" in read(note)
