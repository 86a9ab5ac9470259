"""Plants a marked word wherever a user's data can enter a vault, and looks for each in the site.

It knows nothing of how the export decides: it reads the bytes and the name of every file.
"""

import random
import shutil
import string

import pytest
from support.files import replace_in
from support.sites import export_vault, text_of, write_files

import vaultgen

pytestmark = pytest.mark.slow

IN_THE_TABLE = ["unreadable cell"]
IN_MESSAGES = ["error", "warning", "search error", "refit error", "error on two features"]
IN_FILES = ["backup", "figure backup", "conflict copy", "numbered copy", "private note", "comment"]
NOWHERE = ["id", "free text", "dropped column", "rare category"]  # No note need hold them.
NOWHERE += ["test file's label", "test file's category", "label set aside"]
NOWHERE += ["cell set aside", "rare label", "label of four rows"]
_letters = random.Random(0)
MARK = {
    place: "zq" + "".join(_letters.choices(string.ascii_lowercase, k=4))
    for place in IN_THE_TABLE + IN_MESSAGES + IN_FILES + NOWHERE + ["withheld lesson"]
}
SHEET = "Exercises/Models Exercises.md"

MODELS = f"""
import warnings
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB

class Fails(GaussianNB):
    def fit(self, X, y):
        raise ValueError("{MARK["error"]}", sorted(set(y)))

class Fussy(GaussianNB):
    def fit(self, X, y):
        if self.var_smoothing == 1:
            raise ValueError("{MARK["search error"]}")
        if X.shape[1] == 2:
            raise ValueError("{MARK["error on two features"]}")
        warnings.warn("{MARK["warning"]}", ConvergenceWarning)
        return super().fit(X, y)

class SmallBatches(GaussianNB):
    def predict(self, X):
        if len(X) > 70:
            raise ValueError("{MARK["refit error"]}")
        return super().predict(X)
"""
SETTINGS = """
[data]
source = "../train.csv"
test_source = "../test.csv"
target = "outcome"
drop = ["dropped"]
{data}
[course]
exercise_seed = {seed}
[models.logistic]
[models.knn]
preprocess = false
[models.fails]
estimator = "models.py:Fails"
[models.fussy]
estimator = "models.py:Fussy"
search.var_smoothing = [1e-9, 1]
[models.small]
estimator = "models.py:SmallBatches"
"""


def table(rows, seed, odd_labels, odd_category):
    dice = random.Random(seed)
    labels = [dice.choice(["well", "ill", "unsure"]) for _ in range(rows)] + odd_labels
    lines = ["weight,height,ward,id,remark,dropped,outcome"]
    for at, label in enumerate(labels):
        weight = MARK["unreadable cell"] if at == 7 else round(dice.gauss(len(label), 1), 3)
        weight = MARK["cell set aside"] if at == 9 else weight
        ward = odd_category if at < 2 else dice.choice(["east", "west"])
        cells = [weight, round(dice.gauss(len(label) % 3, 1), 3), ward, f"{MARK['id']}{seed}{at}"]
        cells += [
            f"{MARK['free text']}{at}",
            MARK["dropped column"] + "ab"[at % 2],
        ]
        lines.append(",".join(map(str, [*cells, label])))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Built twice, with edits between, and then changed without another build."""
    folder = tmp_path_factory.mktemp("planted")
    vault = folder / "vault"
    rare = [f"{MARK['rare label']} - call back", MARK["label set aside"]]
    rare += [MARK["label of four rows"]] * 4
    new = [MARK["test file's label"]]
    files = {
        "train.csv": table(150, 1, rare, MARK["rare category"]),
        "test.csv": table(40, 2, new, MARK["test file's category"]),
        "vault/models.py": MODELS,
        "vault/Mine.md.j2": "{{ models.fails.failure }} {{ data.classes }}",
        "vault/vaultgen.toml": SETTINGS.format(data="", seed=1),
    }
    write_files(folder, files)
    vaultgen.build(vault)

    replace_in(vault / SHEET, "## 2.", f"My answer is {MARK['backup']}.\n\n## 2.")
    figure = vault / "Figures/class-balance.svg"
    replace_in(figure, "</svg>", f"<text>{MARK['figure backup']}</text></svg>")
    data = 'names.well = "fine"'  # The figure changes, so the edited one becomes a backup.
    data += f'\nmissing.outcome = ["{MARK["label set aside"]}"]'
    data += f'\nmissing.weight = ["{MARK["cell set aside"]}"]'
    write_files(vault, {"vaultgen.toml": SETTINGS.format(data=data, seed=2)})
    report = vaultgen.build(vault)
    assert any(MARK["error"] in problem for problem in report.problems)

    findings = (vault / "Findings.md").read_text(encoding="utf-8")
    links = "![[class-balance (your version).svg]] ![[Diary]] ![[Findings 2]]"
    files = {
        "Findings.sync-conflict-20250304-101500-ABCDEFG.md": findings + MARK["conflict copy"],
        "Findings 2.md": findings + MARK["numbered copy"],
        "Diary.md": f"---\npublish: false\n---\n{MARK['private note']}",
        "Links.md": f"{links} %%{MARK['comment']}%%",
    }
    write_files(vault, files)
    # As if the lesson had always had the word, in all that the others quote from it.
    for words in (
        "The share of positives found against",
        "From [[ROC Curve]].\n\n",
        "from [[ROC Curve]]:",
    ):
        quoting = [n for n in vault.rglob("*.md") if words in n.read_text(encoding="utf-8")]
        assert quoting
        for note in quoting:
            replace_in(note, words, f"{words} {MARK['withheld lesson']} ")
    replace_in(vault / "Evaluation/ROC Curve.md", "---\n", "---\npublish: false\n")
    return vault


def places_found(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    content = b"".join(file.name.encode() + file.read_bytes() for file in files).lower()
    return {place for place, mark in MARK.items() if mark.encode() in content}


def test_no_planted_word_is_in_any_file_of_the_site(built, tmp_path):
    site = export_vault(built, tmp_path / "site")
    assert {place: site.mentions(MARK[place]) for place in places_found(site.folder)} == {}
    assert site.report.problems == []
    home = text_of(site.article())
    assert "could not be fitted" in home
    assert "5 rows with a label that fewer than 5 rows have were left out" in home


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("[data]", 'positive = "{}"'),
        ("[data]", 'names.{} = "other"'),
        ("[models.logistic]", "params.class_weight.{} = 2"),
        ("[models.logistic]", 'search.class_weight = ["balanced", {{ {} = 2 }}]'),
    ],
)
def test_no_setting_brings_a_rare_label_to_the_site(built, tmp_path, table, line):
    vault = shutil.copytree(built.parent, tmp_path / "copy") / "vault"
    setting = line.format(MARK["label of four rows"])
    replace_in(vault / "vaultgen.toml", table, f"{table}\n{setting}")
    with pytest.raises(vaultgen.InputError, match="A label needs 5 rows"):
        vaultgen.build(vault)
    assert places_found(export_vault(vault, tmp_path / "site").folder) == set()


def test_the_vault_keeps_the_messages_and_the_cells_in_rows(built):
    assert places_found(built / "Rows") >= {*IN_MESSAGES, *IN_THE_TABLE}


def test_messages_are_withheld_even_if_rows_are_published(built, tmp_path):
    vault = shutil.copytree(built.parent, tmp_path / "copy") / "vault"
    replace_in(vault / "vaultgen.toml", "[data]", "[data]\npublish_rows = true")
    vaultgen.build(vault)
    found = places_found(export_vault(vault, tmp_path / "site").folder)
    # A row that is shown, as a confident mistake is, shows its category too.
    assert {*IN_THE_TABLE} <= found <= {*IN_THE_TABLE, "rare category"}


def test_the_search_finds_every_word_once_the_files_lose_what_protects_them(built, tmp_path):
    """The control: the same files, with their switches, ids, comments and telling names gone."""
    vault = shutil.copytree(built, tmp_path / "vault")
    for at, file in enumerate([*vault.rglob("*.md"), *vault.glob("Figures/*version).svg")]):
        text = file.read_text(encoding="utf-8")
        body = text.split("---\n", 2)[2] if text.startswith("---\n") else text[-300:]
        write_files(vault, {f"Plain/{at}.md": body.replace("%%", "").replace("<", " ")})
    assert places_found(export_vault(vault, tmp_path / "site").folder) >= MARK.keys() - {*NOWHERE}
