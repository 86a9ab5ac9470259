import pytest
from support.browser import chromium, committed_vault, watched_page

from vaultgen.site.export import export


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def vault_site(tmp_path_factory):
    """The export of the committed vault, under a path that needs quoting."""
    site = tmp_path_factory.mktemp("export").resolve() / "my site"
    assert export(committed_vault(), site).problems == []
    return site


@pytest.fixture
def page(browser, vault_site):
    with watched_page(browser, vault_site.as_uri()) as watched:
        yield watched
