import csv
import re

import pytest
from support.sites import PRIVATE, export_files

from vaultgen.obsidian.anki import DECK_FILE, anki_deck

CARDS = """From [[Recall]].

What is $a < b_1 * c_2 *$, for 3 "rows"?
?
It is **less**: see [[Other note|the other]]. Not <script>, nor \\$5.

From [[Gone]].

Which code?
?
```
a\tb
```
"""
PATHS = {"Recall": "Beyond Binary/Recall.md"}


def rows(deck):
    lines = [line for line in deck.decode().splitlines(True) if not line.startswith("#")]
    return list(csv.reader(lines, delimiter="\t"))


def test_a_card_is_html_with_ankis_math_and_its_chapters_tag():
    first, second = (row[1:] for row in rows(anki_deck(CARDS, PATHS.get)))
    assert first == [
        r'What is <span class="math inline">\(a &lt; b_1 * c_2 *\)</span>, for 3 &quot;rows&quot;?',
        "It is <strong>less</strong>: see the other. Not &lt;script&gt;, nor $5.",
        "classification::Beyond_Binary",
    ]
    assert second == ["Which code?", "<pre><code>a\tb\n</code></pre>", "classification"]


def test_an_id_outlasts_new_numbers_answers_titles_and_neighbours():
    def ids(text):
        return [row[0] for row in rows(anki_deck(text, PATHS.get))]

    changed = CARDS.replace("3", "1,024").replace("less", "more").replace("Recall", "Renamed")
    assert ids(f"New?\n?\nYes.\n\n{changed}")[1:] == ids(CARDS)
    assert len(set(ids(f"{CARDS}\n{changed}"))) == 4


@pytest.mark.parametrize("cards_are_private", [False, True])
def test_the_site_offers_only_the_cards_that_it_shows(tmp_path, cards_are_private):
    front = "---\nvaultgen_id: Reference/Flashcards.md\n" + "publish: false\n" * cards_are_private
    cards = "## Open\n\nFrom [[Open]].\n\nKept?\n?\nYes. %%zebra%%\n<!--SR:zebra-->\n\n"
    cards += "## Secret\n\nFrom [[Secret]].\n\nZebra?\n?\nzebra\n"
    files = {"Flashcards.md": f"{front}---\n{cards}", "Open.md": "", "Secret.md": PRIVATE}
    files |= {"Home.md": "[[Flashcards.anki.txt]] [[Mine.anki.txt]]", "vaultgen.toml": ""}
    site = export_files(tmp_path, files | {DECK_FILE: "zebra", "Mine.anki.txt": "zebra"})
    assert site.mentions("zebra") == []
    offered = [rows(deck.read_bytes()) for deck in site.folder.rglob("*anki.txt")]
    assert [row[1] for deck in offered for row in deck] == ["Kept?"] * (not cards_are_private)
    links = [a.get("download") for a in site.article().iter("a") if a.get("href")]
    assert links == ["Flashcards.anki.txt"] * (not cards_are_private)


@pytest.mark.slow
def test_anki_imports_every_card_and_a_second_import_keeps_the_schedule(
    default_vault, default_notes, tmp_path
):
    from anki.collection import Collection, ImportCsvRequest

    collection = Collection(str(tmp_path / "collection.anki2"))

    def imported(path):
        metadata = collection.get_csv_metadata(str(path), None)
        return collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata)).log

    deck = default_vault / DECK_FILE
    asked = default_notes["Reference/Flashcards.md"].count("\n?\n")
    assert len(imported(deck).new) == len(collection.find_cards("deck:Classification")) == asked
    assert len(collection.find_cards("tag:classification::Beyond_Binary")) == 21
    (card,) = map(collection.get_card, collection.find_cards('"Its lead is"'))
    assert r"\(55 - 45 = 10\)" in card.answer()
    assert not re.search(
        r"\$|\[\[", "".join(cell for row in rows(deck.read_bytes()) for cell in row)
    )
    collection.sched.set_due_date([card.id], "30")
    card.load()
    schedule = card.due, card.queue

    newer = tmp_path / "newer.txt"
    newer.write_bytes(deck.read_bytes().replace(b"On 10,000 samples two", b"On 20,000 samples two"))
    log = imported(newer)
    assert (len(log.new), len(log.updated), collection.card_count()) == (0, 1, asked)
    card.load()
    assert "20,000" in card.question()
    assert (card.due, card.queue) == schedule
    collection.close()
