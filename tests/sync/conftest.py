import pytest
from support.textbook import build


@pytest.fixture
def vault(tmp_path):
    """The small vault of `support.textbook`, freshly built."""
    build(tmp_path / "vault")
    return tmp_path / "vault"
