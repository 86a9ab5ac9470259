"""A note is the user's file: only our callouts and spans change, and no typed word is lost."""

import json
import random
import re
import shutil
from urllib.parse import quote

import pytest
from support.live_notes import (
    SPAN,
    block,
    figures,
    number_for,
    pretend,
    quick_fill,
    read,
    save,
    values,
)

import vaultgen
from vaultgen.blocks import last_fill, live_note
from vaultgen.blocks.guard import changes_only_output
from vaultgen.commands.check import check
from vaultgen.obsidian.blocks import walk
from vaultgen.obsidian.live import differ_only_in_output, is_output
from vaultgen.obsidian.parse import parse_note

BLOCK = block("name: a\nseed: 1")
NOTE = f"Before.\n\n{BLOCK}\nIt gets {{{{a.accuracy | pct}}}} right.\n"
ONE, TWO = number_for(1), number_for(2)


def edit(note, old, new):
    assert old in read(note)
    note.write_bytes(read(note).replace(old, new, 1).encode())


def settle(folder):
    """Fills, and checks that nothing is then left to do."""
    report = quick_fill(folder)
    assert quick_fill(folder, compute=None).written == []
    assert check(folder).problems == list(report.problems)
    return report


def test_a_block_gets_a_callout_and_braces_become_a_span(tmp_path):
    note = save(tmp_path, NOTE)
    assert "out of date" in check(tmp_path).problems[0]
    assert settle(tmp_path).written == ["Note.md"]
    assert read(note).startswith(f"Before.\n\n{BLOCK}\n> [!example] A model <span")
    span = f'<span class="vaultgen" title="a.accuracy | pct">{ONE}</span>'
    assert read(note).endswith(f".svg)\n\nIt gets {span} right.\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Figures", "Note.md"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("start", "last"), [("", ""), ("\ufeff", "end")])
def test_line_ends_a_byte_order_mark_and_spaces_stay(tmp_path, end, start, last):
    head = f"{start}---\nb:   '{{{{a.f1}}}}'  \n---\n" if end != "\r" else start
    typed = f"{head}Two spaces  \n\t\n{{{{a.f1}}}} \n\n{BLOCK}".replace("\n", end)
    typed = typed if last else typed.removesuffix(end)
    note = save(tmp_path, typed)
    assert settle(tmp_path).problems == ()
    text = read(note)
    assert SPAN.sub("{{a.f1}}", text).startswith(typed)
    assert set(re.findall(r"\r\n|\r|\n", text)) == {end}
    assert text.endswith(end) == bool(last)
    assert values(text) == {"a.f1": ONE}


@pytest.mark.parametrize(
    "typed",
    [
        "- item\n  ```vaultgen\n  seed: 1\n  ```\n- next\n",
        "1. ```vaultgen\n   seed: 1\n   ```\n2. next\n",
        "- a\n\t- b\n\t  ```vaultgen\n\t  seed: 1\n\t  ```\n\t- next\n",
        "> ```vaultgen\n> seed: 1\n> ```\n> next\n",
        "> [!note] Mine\n> ```vaultgen\n> seed: 1\n> ```\n> next\n",
        "~~~vaultgen\nseed: 1\n~~~\nnext\n",
        "`````Vaultgen\nseed: 1\n`````\n> next\n",
        "```vaultgen\nseed: 1 # %% why %%\n```\nnext",
    ],
)
def test_the_callout_stands_beside_its_fence_and_takes_in_nothing(tmp_path, typed):
    note = save(tmp_path, typed)
    assert settle(tmp_path).problems == ()
    edit(note, "seed: 1", "seed: 2")
    assert settle(tmp_path).problems == ()
    parsed = parse_note(read(note))
    families = [parsed.blocks, *(each.children for each in walk(parsed.blocks))]
    (family,) = (each for each in families if any(map(is_output, each)))
    at = next(at for at, each in enumerate(family) if is_output(each))
    assert family[at - 1].kind == "fence"
    inside = parsed.text[slice(*parsed.lines.extent(family[at]))]
    assert TWO in inside and "next" not in inside and ONE not in read(note)


@pytest.mark.parametrize(
    "typed",
    [
        f"````markdown\n{BLOCK}{{{{a.f1}}}}\n````\n",
        f"%%\n{BLOCK}\n{{{{a.f1}}}}\n%%\n",
        "<!-- {{a.f1}} --> %% {{a.f1}} %%",
        "`{{a.f1}}` and $x^{{a.f1}}$ and <code>{{a.f1}}</code>",
        "$$\n{{a.f1}}\n$$",
        "    {{a.f1}}",
        r"\{{a.f1}} [[Note|{{a.f1}}]] [x](https://example.com/{{a.f1}}) <b title='{{a.f1}}'>b</b>",
        "{{date}} {{date:YYYY}} {{title}} {{other.f1}} {{ab.f1}} {{models.knn.f1}} {{c1::cloze}}",
    ],
)
def test_what_is_not_ours_is_left_alone(tmp_path, typed):
    note = save(tmp_path, f"{BLOCK}\nText.\n\n{typed}")
    assert settle(tmp_path).problems == ()
    assert read(note).endswith(f"\n\nText.\n\n{typed}")


def test_values_stand_in_headings_lists_links_and_cells(tmp_path):
    table = "| {{a.v | pct}} | b |\n| --- | --- |\n| {{a.w | pct}} | {{a.x \\| pct}} |\n"
    note = save(tmp_path, f"# At {{{{a.y}}}}\n- [{{{{ a.z }}}}](Note.md)\n\n{table}\n{BLOCK}")
    assert settle(tmp_path).problems == ()
    assert values(read(note)) == dict.fromkeys(
        ["a.y", "a.z", "a.v | pct", "a.w | pct", "a.x | pct"], ONE
    )
    rows = [each for each in walk(parse_note(read(note)).blocks) if each.kind == "row"]
    assert [row.text.count("|") for row in rows[:2]] == [3, 3]


def test_a_link_that_a_value_in_a_heading_breaks_is_named_with_the_cause(tmp_path):
    vault = tmp_path / "vault"
    note = save(vault, f"{BLOCK}\n# Top\n## Gets {{{{a.f1}}}} right ^id\n", "My Note.md")
    save(vault, "[[My Note#Gets {{a.f1}} right]] [[My Note#^id]] [[My Note#Top]]", "Other.md")

    def problems():
        found = list(quick_fill(vault).problems)
        assert found == check(vault).problems == vaultgen.export(vault, tmp_path / "site").problems
        return found

    (problem,) = problems()
    line = read(note).count("\n")
    assert f"the heading at My Note.md:{line} holds a live value" in problem
    heading = re.search("## (.*) \\^id", read(note))[1]  # As Obsidian would write it in a link.
    save(vault, f"[[My Note#{heading}]]\n[x](My%20Note.md#Top#{quote(heading)})", "Other.md")
    assert problems() == []
    edit(note, "seed: 1", "seed: 2")
    assert ["holds a live value" in problem for problem in problems()] == [True, True]
    save(vault, "[[My Note#Gets it wrong]]", "Other.md")
    assert 'has no heading "Gets it wrong"' in check(vault).problems[0]


def test_a_remark_stays_in_its_callout_until_that_changes(tmp_path):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    edit(note, ".svg)\n", ".svg)\n> ask about this  \n")
    edit(note, "[!example]", "[!example]-")
    assert settle(tmp_path).written == []
    edit(note, "seed: 1", "seed: 2")
    settle(tmp_path)
    assert "was regenerated\n> ask about this  \n\nIt gets" in read(note)
    assert "[!example]- A model" in read(note) and ONE not in read(note)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It scores", "It truly scores"),
        ("] A model", "] A truly model"),
        (f">{ONE}</span>", f">truly {ONE}</span>"),
        ("> | Score", "\ntruly\n\n> | Score"),
    ],
)
def test_typed_words_are_kept_and_the_output_is_renewed(tmp_path, old, new):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    edit(note, old, new)
    edit(note, "seed: 1", "seed: 2")
    settle(tmp_path)
    assert read(note).count("truly") == 1
    assert [line for line in read(note).split("\n") if ONE in line and "truly" not in line] == []
    assert values(read(note)) == {"a.accuracy | pct": TWO}


@pytest.mark.parametrize("expression", ["a.f1", "a.title"])
def test_a_number_that_was_typed_over_a_value_is_kept_below_it(tmp_path, expression):
    note = save(tmp_path, f"{BLOCK}\nIt gets {{{{{expression}}}}}.\n")
    settle(tmp_path)
    right = read(note)
    edit(note, f">{values(right)[expression]}</span>", ">99%</span>")
    settle(tmp_path)
    assert read(note).startswith(right) and read(note).endswith(f"> `{expression}`: 99%\n")


@pytest.mark.parametrize(
    ("old", "new"),
    [(r"(?m)^>.*\n", ""), (r"(?s)```.*svg\)", ""), (r"(?s)```.*```", ""), ("name: a", "name: b")],
)
def test_a_typed_number_outlives_its_block_and_callout(tmp_path, old, new):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    edit(note, f">{ONE}</span>", ">99%</span>")
    save(tmp_path, re.sub(old, new, read(note)))
    settle(tmp_path)
    assert read(note).endswith("> `a.accuracy | pct`: 99%\n")


def test_a_typed_number_is_kept_though_another_value_shows_it(tmp_path):
    note = save(tmp_path, block("name: b\nseed: 2") + "\n{{b.f1}}\n\n" + NOTE)
    settle(tmp_path)
    edit(note, f">{ONE}</span>", f">{TWO}</span>")
    settle(tmp_path)
    assert read(note).endswith(f"> `a.accuracy | pct`: {TWO}\n")


@pytest.mark.parametrize(
    ("old", "new"), [("a.accuracy", "a.f1"), ("name: a", "name: b"), (r"(?s)```.*```", "")]
)
def test_a_number_of_ours_is_not_taken_for_a_typed_one(tmp_path, old, new):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    save(tmp_path, re.sub(old, new, read(note)).replace("seed: 1", "seed: 2"))
    settle(tmp_path)
    assert ONE not in read(note) and "Your version" not in read(note)


def test_a_typed_number_is_an_edit_to_a_generated_note(tmp_path):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    assert differ_only_in_output(NOTE, read(note))
    edit(note, f">{ONE}</span>", ">99%</span>")
    assert not differ_only_in_output(NOTE, read(note))


def test_a_deleted_callout_comes_back_as_it_was(tmp_path):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    right = read(note)
    save(tmp_path, re.sub(r"\n(>.*\n)+", "", right))
    assert settle(tmp_path).written == ["Note.md"] and read(note) == right


@pytest.mark.parametrize(
    ("keys", "advice"),
    [("name: knn5", "Did you mean knn5?"), ("name: KNN", "mean KNN?"), ("seed: 1", "`name: knn`")],
)
def test_braces_that_just_miss_a_block_stay_and_are_reported(tmp_path, keys, advice):
    note = save(tmp_path, block(keys) + "\n{{knn.f1}} {{date}}\n")
    (problem,) = settle(tmp_path).problems
    assert advice in problem and read(note).endswith("\n{{knn.f1}} {{date}}\n")


def test_what_a_formatter_changes_is_no_edit(tmp_path):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    edit(note, "| --- | ---: |", "| -------- | -----: |")
    edit(note, "(Figures/Blocks/", "(")
    note.write_bytes(note.read_bytes().replace(b"\n", b"\r\n"))
    assert settle(tmp_path).written == []


def test_without_its_block_the_output_goes_and_values_are_marked(tmp_path):
    note = save(tmp_path, f"{NOTE}{{{{a.title}}}}\n".replace("right.\n", "right."))
    settle(tmp_path)
    edit(note, f"{BLOCK}\n", "")
    found = check(tmp_path).problems
    assert len(settle(tmp_path).problems) == 2 and len(set(found)) == len(found)
    assert set(values(read(note)).values()) == {"⚠ no block is named a"}
    assert SPAN.sub("", read(note)) == "Before.\n\nIt gets  right.\n"
    assert figures(tmp_path) == []
    edit(note, "Before.\n", BLOCK)
    assert settle(tmp_path).problems == ()
    assert "Your version" not in read(note)


def test_copies_and_renamed_notes_need_no_state(tmp_path):
    vault = tmp_path / "vault"
    note = save(vault, NOTE)
    settle(vault)
    shutil.copy(note, vault / "Copy.md")
    note = note.rename(vault / "Renamed.md")
    vault = shutil.copytree(vault, tmp_path / "clone")
    assert settle(vault).written == []
    edit(vault / "Copy.md", "seed: 1", "seed: 2")
    assert settle(vault).written == ["Copy.md"]
    assert len(figures(vault)) == 2
    (vault / "Renamed.md").unlink()
    settle(vault)
    assert [name in read(vault / "Copy.md") for name in figures(vault)] == [True]


def test_a_figure_that_is_deleted_comes_back(tmp_path):
    note = save(tmp_path, NOTE, "Deep/Er/Note.md")
    settle(tmp_path)
    shutil.rmtree(tmp_path / "Figures")
    settle(tmp_path)
    assert (note.parent / re.search(r"\]\((.*)\)", read(note))[1]).is_file()


def test_only_our_own_unedited_and_unused_figures_are_removed(tmp_path):
    note = save(tmp_path, "".join(block(f"seed: {seed}") for seed in range(3)))
    settle(tmp_path)
    edited, embedded, unused = sorted((tmp_path / "Figures/Blocks").iterdir())
    edited.write_text("<svg>mine</svg>")
    other = save(tmp_path, f"![[{embedded.name}]]", "Other.md")
    theirs = save(tmp_path, "<svg/>", "Figures/Blocks/roc-0123456789.svg")
    note.unlink()
    assert quick_fill(tmp_path).removed == [f"Figures/Blocks/{unused.name}"]
    other.write_text("No more.")
    quick_fill(tmp_path)
    assert figures(tmp_path) == sorted([edited.name, theirs.name])


def test_an_upgrade_computes_again_and_writes_only_what_differs(tmp_path, monkeypatch):
    save(tmp_path, NOTE)
    settle(tmp_path)
    monkeypatch.setattr(last_fill, "version", lambda name: "99")
    asked = []
    assert quick_fill(tmp_path, lambda work: asked.extend(work) or pretend(work)).written == []
    assert len(asked) == 1


def test_a_save_during_the_work_is_not_overwritten(tmp_path):
    note = save(tmp_path, NOTE)

    def typing(work):
        if "meanwhile" not in read(note):
            save(tmp_path, NOTE.replace("seed: 1", "seed: 2") + "meanwhile\n")
        return pretend(work)

    assert quick_fill(tmp_path, typing).problems == ()
    assert read(note).endswith("meanwhile\n") and ONE not in read(note)
    assert values(read(note)) == {"a.accuracy | pct": TWO}


def test_templates_and_notes_outside_the_vault_are_skipped(tmp_path):
    vault, outside = tmp_path / "vault", save(tmp_path, NOTE, "elsewhere/Note.md")
    save(vault, json.dumps({"folder": "My Templates"}), ".obsidian/templates.json")
    plugin = ".obsidian/plugins/templater-obsidian/data.json"
    save(vault, json.dumps({"templates_folder": "tp/"}), plugin)
    notes = [outside, save(vault, NOTE, "My Templates/A.md"), save(vault, NOTE, "tp/B.md")]
    (vault / "Linked.md").symlink_to(outside)
    (vault / "linked").symlink_to(outside.parent)
    assert quick_fill(vault).written == []
    assert [read(note) for note in notes] == [NOTE] * 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"```vaultgen\nseed: 1\n\nMy text.\n", "never closed"),
        (NOTE.encode() + b"{{a.f1}} " * 1000, "1,000 live values, the limit"),
        (NOTE.encode() + b"caf\xe9", "not UTF-8"),
        (f"{NOTE}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n".encode(), "conflict markers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_note_that_cannot_be_filled_is_named_and_left(tmp_path, content, words):
    (tmp_path / "Note.md").write_bytes(content)
    (problem,) = quick_fill(tmp_path).problems
    assert words in problem and (tmp_path / "Note.md").read_bytes() == content


@pytest.mark.parametrize(
    ("old", "new"),
    [("Before.", "Before. "), ("Before.\n\n", "Before.\n"), ("right.\n", "right."),
     ("Before.\n", "Before.\r\n"), ("It gets", "More.\nIt gets"), ("> mine\n", "")],
)  # fmt: skip
def test_the_guard_stops_any_other_change(tmp_path, monkeypatch, old, new):
    note = save(tmp_path, NOTE)
    settle(tmp_path)
    edit(note, ".svg)\n", ".svg)\n> mine\n")
    edit(note, "seed: 1", "seed: 2")
    before, honest = read(note), live_note.rewritten
    monkeypatch.setattr(live_note, "rewritten", lambda *a: honest(*a).replace(old, new))
    assert "would change your own text" in quick_fill(tmp_path).problems[0]
    assert read(note) == before


def test_the_guard_misses_no_word_typed_in_a_span():
    span = '<span class="vaultgen" title="a.f1">{}</span>\n'
    assert changes_only_output("{{a.f1}}\n", span.format("0.6"))
    for typed in ("0.5 mine", "6.0"):
        assert not changes_only_output(span.format(typed), span.format("0.6"))


PIECES = [
    "A sentence with {{a.f1}} and {{b.title}}.\n",
    "- item {{b.recall | pct}}\n- other\n",
    "| x | y |\n| --- | --- |\n| {{a.f1 | pct}} | 2 |\n",
    "## Heading {{a.tp}}\n",
    "> [!tip] Mine\n> with {{a.tn}}\n",
    "Plain words.  \n",
]


def random_edit(text, dice, serial):
    """Types a word or a number, changes or deletes a block, or copies, deletes or moves a part."""
    word = f"zq{serial}w"
    lines, parts = text.split("\n"), text.split("\n\n")
    in_fence = [line.startswith(("```", "name:", "seed:")) for line in lines]
    at = dice.choice([at for at, inside in enumerate(in_fence) if not inside])
    match dice.randrange(12):
        case 0:
            lines[at] += f" {word}"
        case 1:
            lines.insert(at, dice.choice(["> ", ""]) + word + dice.choice(["", "\n"]))
        case 2 if spans := list(SPAN.finditer(text)):
            end = dice.choice(spans).end(2)
            return f"{text[:end]} {word}{text[end:]}"
        case 3 | 4 if seeds := list(re.finditer(r"seed: (\d)", text)):
            found = dice.choice(seeds)
            return f"{text[: found.start(1)]}{dice.randint(1, 9)}{text[found.end(1) :]}"
        case 5 | 6 if spans := list(SPAN.finditer(text)):
            start, end = dice.choice(spans).span(2)
            return f"{text[:start]}{serial}.25%{text[end:]}"
        case 7 if names := list(re.finditer(r"name: (\w)", text)):
            start, end = dice.choice(names).span(1)
            return f"{text[:start]}{dice.choice('abc')}{text[end:]}"
        case 8 if blocks := list(re.finditer(r"(```vaultgen[^`]*```\n)\n(>.*\n)+", text)):
            found = dice.choice(blocks)
            return text[: found.start()] + dice.choice(["", found[1]]) + text[found.end() :]
        case 9:
            return block(f"name: {dice.choice('ab')}\nseed: 3") + f"\n{text}"
        case _:
            whole = [at for at, part in enumerate(parts[:-1]) if not part.startswith("> [!war")]
            part = parts[at := dice.choice(whole or [0])]
            if dice.random() < 0.6 and len(parts) > 4:
                del parts[at]
            if dice.random() < 0.7 and (not part.startswith(">") or part.startswith("> [!")):
                starts = [at for at, each in enumerate(parts) if not each.startswith(">")]
                parts.insert(dice.choice(starts or [0]), part)
            return "\n\n".join(parts)
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_lose_no_word_and_leave_no_stale_value(tmp_path, seed):
    dice = random.Random(seed)
    pieces = [block("name: a\nseed: 1"), block("name: b\nseed: 2"), *PIECES]
    dice.shuffle(pieces)
    note = save(tmp_path, "\n".join(pieces))
    settle(tmp_path)
    for turn in range(15):
        typed = read(note)
        for step in range(dice.randint(1, 6)):
            typed = random_edit(typed, dice, f"{turn + 10}{step}")
        save(tmp_path, typed)
        assert not any("left as it is" in problem for problem in settle(tmp_path).problems)
        text = read(note)
        words = re.compile(r"zq\d{3}w|\d{3}\.25%")
        assert set(words.findall(typed)) <= set(words.findall(text))

        current = live_note.NoteText(text)
        seeds = {}
        for fence in current.fences:
            name, own = re.match(r"name: (\w)\nseed: (\d)", fence.text).groups()
            shown = "".join(current.lines[at] for at in fence.callout.generated)
            assert set(re.findall(r"0\.\d777", shown)) <= {number_for(own)}
            seeds.setdefault(name, own)
        assert len(current.callouts) == len(current.fences)
        for value in (value for value in current.values if value.text is not None):
            known = seeds.get(value.root)
            assert value.text.endswith(number_for(known) if known else f"named {value.root}")
