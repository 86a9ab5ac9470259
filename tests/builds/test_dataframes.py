"""`vaultgen.build(data=...)`: a DataFrame is kept in the vault, with its types as given."""

import numpy as np
import pandas as pd
import pytest
from support.files import snapshot
from support.sites import export_vault
from support.tables import as_frame, plain, read, report, save

import vaultgen
from vaultgen.data.audit import Role
from vaultgen.data.table.frames import as_parquet, name_in_file
from vaultgen.settings.config import read_settings

SMALL = "[course]\nlessons = []\n[models.logistic]\n"


def test_types_are_taken_as_given(tmp_path):
    def cycle(*cells):
        return pd.Series([cells[at % len(cells)] for at in range(60)])

    frame = plain(
        60,
        digits=cycle("1", "2", "10"),
        answer=cycle("NA", "null", "yes", "Yes", None),
        grade=cycle(1, 2, 3).astype("category"),
        band=pd.cut(cycle(1, 5, 9), [0, 4, 10]),
        zip=cycle(10115, 20095, 80331),
        count=cycle(1, None, 3).astype("Int64"),
        mixed=cycle(1, "two", 3.5),
        flag=cycle(True, False, False),
        day=pd.date_range("2024-01-01", periods=60, tz="UTC"),
    ).set_axis(np.arange(60)[::-1])
    source = read(tmp_path, as_parquet(frame))
    roles = {name: report(source, name).role for name in frame.columns[3:]}
    assert roles == dict.fromkeys(roles, Role.CATEGORY) | {
        "zip": Role.NUMBER,
        "count": Role.NUMBER,
        "day": Role.DATE,
    }
    assert as_frame(source)["answer"][:4].tolist() == ["NA", "null", "yes", "Yes"]
    assert (report(source, "answer").gaps, report(source, "count").gaps) == (12, 20)


def test_numbered_columns_are_named_as_pandas_names_them():
    assert name_in_file(pd.DataFrame(np.eye(3)), 2) == "column 3"


def test_a_refused_frame_leaves_nothing(tmp_path):
    with pytest.raises(vaultgen.InputError, match="Did you mean `label`"):
        vaultgen.build(tmp_path / "vault", data=plain(), target="lable")
    with pytest.raises(vaultgen.InputError, match="must be a pandas DataFrame"):
        vaultgen.build(tmp_path / "vault", data=np.eye(3))
    assert not (tmp_path / "vault").exists()


def test_a_users_own_file_is_not_replaced(tmp_path):
    before = save(tmp_path, plain(), "dataframe.parquet").read_bytes()
    with pytest.raises(vaultgen.InputError, match="a file of your own"):
        vaultgen.build(tmp_path, data=plain(50))
    assert (tmp_path / "dataframe.parquet").read_bytes() == before


@pytest.mark.slow
def test_the_frame_is_kept_for_later_builds_and_never_published(tmp_path):
    vault = tmp_path / "vault"
    vault.mkdir()
    save(vault, SMALL, "vaultgen.toml")
    frame = plain(60, (False, True)).rename(columns={"label": "churn"})
    assert vaultgen.build(vault, data=frame, target="churn", positive=False).problems == ()
    assert read_settings(vault).data.source == "dataframe.parquet"
    assert vaultgen.load(vault).positive == "False"

    before = snapshot(vault)
    assert not vaultgen.build(vault).changes
    assert not vaultgen.build(vault, data=frame).changes
    assert snapshot(vault) == before
    kept = (vault / "dataframe.parquet").read_bytes()
    with pytest.raises(vaultgen.InputError, match="no such column"):
        vaultgen.build(vault, data=plain())
    assert (vault / "dataframe.parquet").read_bytes() == kept

    save(vault, "![[dataframe.parquet]] [[dataframe.parquet]]", "Mine.md")
    site = export_vault(vault, tmp_path / "site").folder
    assert not [file for file in site.rglob("*.*") if file.read_bytes().startswith(b"PAR1")]
