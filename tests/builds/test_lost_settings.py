"""A folder that holds generated notes and no settings is never taken for a new vault."""

import shutil

import pytest
from support.files import snapshot
from support.sites import write_files

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.check import check

ADVICE = "Sync all other types"
SETTINGS = '[data]\nsource = "iris"\n[course]\nlessons = []\n[models.lda]\n'
STAMPED = "---\nvaultgen_id: model/knn\nvaultgen_hash: h0\n---\nText.\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    vault = write_files(tmp_path_factory.mktemp("built"), {"vaultgen.toml": SETTINGS})
    vaultgen.build(vault)
    return vault


@pytest.fixture(params=[["vaultgen.toml"], ["vaultgen.toml", ".*"]], ids=["state", "no state"])
def synced(request, built, tmp_path):
    left_out = shutil.ignore_patterns(*request.param)
    return shutil.copytree(built, tmp_path / "vault", ignore=left_out)


@pytest.mark.parametrize(
    "command",
    [
        "build",
        "build --data wine",
        "build --watch",
        "serve --build --port 0",
        "predict rows.csv",
        "check",
    ],
)
def test_each_command_refuses_it(synced, capsys, command):
    before, (name, *options) = snapshot(synced), command.split()
    assert main([name, str(synced), *options]) == 2
    assert ADVICE in capsys.readouterr().err
    assert snapshot(synced) == before


def test_each_function_refuses_it(synced):
    before = snapshot(synced)
    for function in vaultgen.build, vaultgen.load, lambda vault: vaultgen.model(vault, "lda"):
        with pytest.raises(vaultgen.InputError, match=ADVICE):
            function(synced)
    assert snapshot(synced) == before


def test_it_is_built_once_the_settings_arrive(synced, built):
    write_files(synced, {"vaultgen.toml": SETTINGS})
    assert vaultgen.build(synced).problems == ()
    assert snapshot(synced / "Models") == snapshot(built / "Models")


def test_one_renamed_note_is_enough(tmp_path):
    with pytest.raises(vaultgen.InputError, match=r"such as a/Mine\.md"):
        vaultgen.build(write_files(tmp_path, {"a/Mine.md": STAMPED}))


@pytest.mark.parametrize(
    "files",
    [
        {"Mine.md": "A note about `vaultgen_id: x`."},
        {"ML/vaultgen.toml": "", "ML/KNN.md": STAMPED, "Moved.md": STAMPED},
    ],
)
def test_a_users_own_vault_is_not_refused(tmp_path, files):
    assert check(write_files(tmp_path, files)).problems == []
