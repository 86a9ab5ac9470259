import os

import numpy as np
import pytest

from vaultgen.jobs.store import Absent, Damaged, Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path, limit=25_000)


@pytest.mark.parametrize("size", [0, 7, 300_000])
def test_arrays_come_back_whole(store, size):
    value = {"flat": np.arange(size), "turned": np.eye(3, 4).T, "text": "猫"}
    store.put("key", value)
    np.testing.assert_equal(store.get("key"), value)


def test_what_was_never_put_is_absent(store):
    with pytest.raises(Absent):
        store.get("key")


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-20], lambda b: b[:400] + b"\xff" + b[401:]]
)
def test_damage_is_noticed(store, damage):
    store.put("key", np.zeros(100))
    path = store.folder / "key"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(Damaged):
        store.get("key")


def test_an_entry_under_another_name_is_damaged(store):
    store.put("one", 1)
    (store.folder / "one").rename(store.folder / "two")
    with pytest.raises(Damaged):
        store.get("two")


def test_the_limit_drops_what_has_gone_unused_longest(store):
    for age, key in enumerate("abc"):
        store.put(key, bytes(10_000))
        os.utime(store.folder / key, (age, age))
    store.get("a")
    store.trim()
    assert sorted(path.name for path in store.folder.iterdir()) == ["a", "c"]
