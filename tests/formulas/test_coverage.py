import importlib
import pkgutil
from pathlib import Path

from vaultgen import formulas
from vaultgen.formulas.formula import Formula

DEFINED = {
    (module.name, name): value
    for module in pkgutil.iter_modules(formulas.__path__)
    for name, value in vars(importlib.import_module(f"vaultgen.formulas.{module.name}")).items()
    if isinstance(value, Formula) and value.function.__module__.endswith(f".{module.name}")
}


def test_every_formula_has_a_test_of_its_own():
    for module, name in DEFINED:
        tests = Path(__file__).with_name(f"test_{module}.py").read_text(encoding="utf-8")
        assert f"def test_{name}(" in tests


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
