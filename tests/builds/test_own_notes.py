"""Users' own `.md.j2` notes."""

import asyncio
import json
import re

import pytest
from support.docs import examples
from support.files import CHECKOUT, snapshot
from support.reading import properties
from support.writing import ask

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.check import check
from vaultgen.errors import InputError
from vaultgen.notes import user_notes
from vaultgen.notes.user_notes import UserNotes
from vaultgen.notes.values import user_values

ONE_MODEL = "[models.lda]"


def rendered(vault, template, settings=ONE_MODEL, name="Mine.md"):
    path = vault / f"{name}.j2"
    path.write_text(template, encoding="utf-8")
    notes = UserNotes(vault, [path])

    def render(context):
        return notes.render(lambda: user_values(context, []), ["Home.md"])

    return ask(render, vault, "iris", settings)[name]


def test_the_documented_examples_become_notes_beside_their_templates(vault_copy, default_notes):
    (vault_copy / "Mine").mkdir()
    (vault_copy / "Mine/Report.md.j2").write_text(
        examples("docs/own-notes.md", "jinja")[0], encoding="utf-8"
    )
    (vault_copy / "Short.md.j2").write_text(
        examples(vault_copy / "Home.md", "jinja")[0], encoding="utf-8"
    )
    assert vaultgen.build(vault_copy).problems == ()

    report = (vault_copy / "Mine/Report.md").read_text(encoding="utf-8")
    knn = properties(default_notes["Models/K Nearest Neighbors.md"])
    assert (
        f"| [[K Nearest Neighbors]] | {knn['cv_accuracy']:.4f} | {knn['accuracy']:.4f} |" in report
    )
    assert "![[roc-curve.svg|" in report
    assert r"\frac{TP}{TP + FN}" in report
    assert re.search(
        r"The best model is \[\[.+\]\], at \d",
        (vault_copy / "Short.md").read_text(encoding="utf-8"),
    )
    assert check(vault_copy).problems == []


def test_every_documented_name_exists(tmp_path):
    page = (CHECKOUT / "docs/own-notes.md").read_text(encoding="utf-8")
    owners = {"data": "data", "models.NAME": "models.lda", "binary": "binary"}
    for documented, owner in owners.items():
        row = next(line for line in page.split("\n") if line.startswith(f"| `{documented}` |"))
        names = re.findall(r"`\.(\w+)`", row)
        assert len(names) > 5
        assert "undefined" not in rendered(
            tmp_path, " ".join(f"{{{{ {owner}.{name} }}}}" for name in names)
        )


def test_a_template_gets_areas_intervals_thresholds_and_importances(tmp_path):
    template = """{% set m = models.lda %}{{ metric.name | tojson }}
{{ [m.interval[0], m.cv_score, m.interval[1], m.test_score, m.roc_auc, m.cv_roc_auc] | tojson }}
{{ [m.average_precision, m.cv_average_precision, m.threshold, m.beats_dummy, m.tied] | tojson }}
{% set top = m.importances[0] %}{{ [top.feature, top.fall, top.margin, top.matters] | tojson }}"""
    text = rendered(tmp_path, template, f"[evaluation]\ntarget_recall = 0.9\n{ONE_MODEL}")
    metric, scores, more, top = map(json.loads, text.strip().splitlines())
    assert metric == "balanced_accuracy"
    assert scores[0] < scores[1] <= scores[2]
    assert all(0.9 < each <= 1 for each in (*scores[1:], *more[:2]))
    assert (0 < more[2] < 1, *more[3:]) == (True, True, False)
    assert (top[0][:5], top[1] > top[2], top[3]) == ("petal", True, True)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("{{ models.lda.acuracy }}", "Did you mean `accuracy`?"),
        ("{{ models.lad.accuracy | rate }}", "Did you mean `lda`?"),
        ("{{ modles }}", "Did you mean `models`?"),
        ("{{ 1 | percent }}", "No filter named 'percent'"),
        ("{% if %}", "Expected an expression"),
        ("{{ figure('roc') }}", "there is no figure 'roc'"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ data.__class__.__mro__ }}", "is unsafe"),
        ("{{ table.__globals__.keys() }}", "is unsafe"),
        ("{% include 'vaultgen.toml' %}", "no loader"),
    ],
)
def test_a_mistake_names_the_template_and_the_line(tmp_path, mistake, said):
    with pytest.raises(InputError) as error:
        rendered(tmp_path, f"{{% if true %}}\nfine\n{{% endif %}}\n{mistake}\n")
    assert str(error.value).startswith(f"{tmp_path / 'Mine.md.j2'}, line 4: ")
    assert said in str(error.value)


def test_a_line_of_only_a_tag_leaves_no_trace_and_raw_text_stays(tmp_path):
    template = "a\n  {% if true %} \nb\n{% endif %}\n{% raw %}\n{% c %}\n{% endraw %}"
    assert rendered(tmp_path, template) == "a\nb\n{% c %}\n"


def test_a_template_cannot_replace_one_of_vaultgens_notes(tmp_path):
    with pytest.raises(InputError, match="Rename the template"):
        rendered(tmp_path, "Mine", name="home.md")


def test_a_failed_model_leaves_no_number_and_does_not_sink_the_build(tmp_path):
    broken = f'{ONE_MODEL}\n[models.nb]\nestimator = "sklearn.naive_bayes.MultinomialNB"'
    assert rendered(tmp_path, "{{ models.nb.accuracy | rate }}", broken) == "undefined"
    assert "could not be computed" in rendered(tmp_path, "{{ models.nb.accuracy * 2 }}", broken)
    with pytest.raises(InputError, match="Did you mean `accuracy`"):
        rendered(tmp_path, "{{ models.lda.acuracy }}", broken)
    assert "could not be computed" in rendered(tmp_path, "{{ ranking[1].title }}", broken)
    assert "could not be computed" in rendered(tmp_path, "{{ models.nb.confusion[0][0] }}", broken)


@pytest.mark.parametrize(
    "mistake", ["{{ none + 1 }}", "{{ data.classes[7] }}", "{{ models.None }}"]
)
def test_a_failed_model_excuses_no_other_mistake(tmp_path, mistake):
    broken = f'{ONE_MODEL}\n[models.nb]\nestimator = "sklearn.naive_bayes.MultinomialNB"'
    with pytest.raises(InputError, match="line 1"):
        rendered(tmp_path, mistake, broken)


def test_count_is_also_jinjas_own_filter(tmp_path):
    assert rendered(tmp_path, "{{ data.classes | count }}, {{ 2 | count('row') }}") == "3, 2 rows"


def nested(opening, closing, times, inside=""):
    return opening * times + inside + closing * times


TIME, MEMORY, DEPTH = "more than 0.5 seconds", "more than 200 MB", "nest deeper than the limit"
DOUBLING = "{% set n = namespace(s='x') %}{% for _ in range(99) %}{% set n.s = n.s ~ n.s %}"
EXCESSES = {
    "loops": (nested("{% for _ in range(100000) %}", "{% endfor %}", 2), TIME),
    "one long call": ("{{ 9 ** (9 ** 9) }}", TIME),
    "a long call while compiling": ("{% autoescape 9 ** (9 ** 9) %}{% endautoescape %}", TIME),
    "repetition": ("{{ 'x' * 10**9 }}", MEMORY),
    "more than any machine has": ("{{ 'x' * 10**18 }}", "more memory than the limit"),
    "a filter": ("{{ 'x' | center(10**9) }}", MEMORY),
    "doubling": (DOUBLING + "{% endfor %}", MEMORY),
    "brackets": ("{{ " + nested("(", ")", 500, "1") + " }}", DEPTH),
    "a chain": ("{{ 1" + " + 1" * 3000 + " }}", DEPTH),
    "blocks": (nested("{% for _ in [1] %}", "{% endfor %}", 30), "nested blocks"),
    "recursion": ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", DEPTH),
    "output": ("{% for _ in range(100000) %}" + "y" * 999 + "{% endfor %}", "5,000,000 bytes"),
}


@pytest.mark.parametrize(("excess", "said"), EXCESSES.values(), ids=EXCESSES)
def test_passing_a_limit_names_the_template_and_the_line(tmp_path, monkeypatch, excess, said):
    if said == TIME:
        monkeypatch.setattr(user_notes, "MAX_SECONDS", 0.5)
    monkeypatch.setattr(user_notes, "MAX_MEGABYTES", 200)
    with pytest.raises(InputError) as error:
        rendered(tmp_path, f"{{{{ 1 }}}}\nfine\n{excess}\n{{{{ 2 }}}}\n")
    assert str(error.value).startswith(f"{tmp_path / 'Mine.md.j2'}, line 3: ")
    assert said in str(error.value)


def test_the_documented_nesting_fits_and_a_branch_not_taken_costs_nothing(tmp_path):
    parts = [
        nested("{% for _ in [1] %}", "{% endfor %}", 15, "a"),
        nested("{% if true %}", "{% endif %}", 50, "b"),
        "{{ " + nested("(", ")", 50, "'c'") + " }}",
        "{% macro f(n) %}{{ f(n - 1) if n else 'd' }}{% endmacro %}{{ f(100) }}",
        "{% if false %}{{ 'x' * 10**9 }}{% endif %}",
    ]
    assert rendered(tmp_path, "".join(parts)) == "abcd"


def test_a_build_refuses_a_greedy_template_and_writes_nothing(vault_copy, capsys):
    (vault_copy / "Mine.md.j2").write_text("fine\n{{ 'x' * 10**9 }}\n")
    before = snapshot(vault_copy)
    assert main(["build", str(vault_copy)]) == 2
    assert "Mine.md.j2, line 2: it needs more than 500 MB" in capsys.readouterr().err
    assert snapshot(vault_copy) == before


def test_a_vault_without_templates_starts_no_process_and_asks_for_no_value(tmp_path, monkeypatch):
    monkeypatch.setattr(user_notes, "Guard", None)
    assert asyncio.run(UserNotes(tmp_path, []).render(None, [])) == {}
