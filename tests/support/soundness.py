"""What must hold of a whole vault, on any data and with any models."""

from support import reading

from vaultgen.commands.check import check


def faults(vault, reproduce=True):
    """Broken links, template remains, wrong sums, and Reproduce blocks that print other numbers."""
    found = list(check(vault).problems)
    for path, note in reading.notes_of(vault).items():
        wrong = reading.remains(note) + reading.wrong_arithmetic(note)
        if reproduce and reading.reproduce_block(note):
            wrong += reading.unreproduced(note, vault)
        found += [f"{path}: {each}" for each in wrong]
    return found
