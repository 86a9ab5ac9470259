"""Notes that are written in this process, and checked for what any note must pass."""

import pandas as pd
from support.reading import remains, unreproduced, wrong_arithmetic
from support.tables import save
from support.writing import settings_text, written

ONE_MODEL = "[models.dummy]\nestimator = 'sklearn.dummy.DummyClassifier'\n"


def checked_notes(topics, vault, source, settings):
    """The topics' notes, by title. `source` may be a table whose target is `label`."""
    if isinstance(source, pd.DataFrame):
        source, settings = save(vault, source).name, f"target = 'label'\n{settings}"
    notes = written(topics, vault, source, settings)
    for note in notes.values():
        assert remains(note.body) + wrong_arithmetic(note.body) == []
    return notes


def checked(topic, vault, source, settings=ONE_MODEL):
    (note,) = checked_notes([topic], vault, source, settings).values()
    return note


def unreproduced_in(note, vault, settings):
    """For a note that `checked` wrote on a table."""
    text = settings_text("table.csv", f"target = 'label'\n{settings}")
    (vault / "vaultgen.toml").write_text(text, encoding="utf-8")
    return unreproduced(note.body + "\n", vault)


def gives(note, **verdicts):
    assert {name: note.draft.verdicts[name] for name in verdicts} == verdicts
