from support.curriculum import TOPICS

DEFINED = {each.function: each for topic in TOPICS.values() for each in topic.formulas.values()}


def test_every_formula_is_taught_once_and_listed_once(default_notes):
    assert len({formula.title for formula in DEFINED.values()}) == len(DEFINED) > 25
    for formula in DEFINED.values():
        showing = [
            p
            for p, text in default_notes.items()
            if f"\n{formula.latex}\n" in text.replace("\n> ", "\n")
        ]
        assert len(showing) == 2, (formula.title, showing)
        assert "Reference/Formula Sheet.md" in showing
