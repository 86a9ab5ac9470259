import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from support.sites import PRIVATE, SVG, write_files

from vaultgen.environment.watcher import Watcher
from vaultgen.errors import InputError
from vaultgen.site.preview import BuildNews, Preview
from vaultgen.site.serve import serve, serving


def get(url, path, **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def status(url):
    return json.loads(get(url, "/.preview.json")[1])


@pytest.fixture
def served(tmp_path):
    files = {"Home.md": "first ![[é.svg]]", "é.svg": SVG, "A.md": PRIVATE, "data.csv": "1"}
    preview = Preview(write_files(tmp_path, files))
    preview.refresh()
    with serving(preview, 0) as url:
        yield preview, url


def test_only_the_site_is_served_and_only_on_loopback(served):
    _, url = served
    assert url.startswith("http://127.0.0.1:")
    assert "/.preview.js" in get(url, "/?peek=")[1]
    assert get(url, "/%C3%A9.svg") == (200, SVG)
    for path in ("/a.html", "/A.md", "/data.csv", "/../data.csv"):
        assert get(url, path)[0] == 404
    assert get(url, "/", Host="example.org")[0] == 403


def test_an_edit_gives_a_new_version_and_no_edit_none(served):
    preview, url = served
    before = status(url)["version"]
    preview.refresh()
    assert status(url)["version"] == before
    write_files(preview.vault, {"Home.md": "second [[Gone]]"})
    preview.refresh()
    assert status(url)["version"] != before
    assert status(url)["remarks"] == ['Home.md:1: [[Gone]]: there is no note or file "Gone"']
    assert "second" in get(url, "/")[1]


@pytest.mark.parametrize("broken", ["---\ntags: [a\n---\nsecond", "second\n\npublish: false"])
def test_a_broken_note_keeps_its_last_good_page_and_the_rest_goes_on(served, broken):
    preview, url = served
    for other in ("one", "two"):
        write_files(preview.vault, {"Home.md": broken, "B.md": f"Edit {other}"})
        preview.refresh()
        assert "Home.md: not published, because" in status(url)["error"]
        assert "first" in get(url, "/")[1]
        assert f"Edit {other}" in get(url, "/b.html")[1]
    write_files(preview.vault, {"Home.md": "third"})
    preview.refresh()
    assert status(url)["error"] == ""
    assert "third" in get(url, "/")[1]


@pytest.mark.parametrize(
    ("typo", "error"),
    [("course.solutions = ture", ""), ("course.solution = 1", "vaultgen.toml:1: unknown key")],
)
def test_a_typo_in_the_settings_keeps_the_solutions_as_they_were(served, typo, error):
    preview, url = served

    def solutions_after(settings, error=""):
        write_files(preview.vault, {"vaultgen.toml": settings})
        preview.tell(BuildNews(error=error))
        return get(url, "/solved.html")[0]

    write_files(preview.vault, {"Solved.md": "---\nvaultgen_id: solutions/models\n---\n"})
    assert (solutions_after(""), solutions_after(typo, error)) == (200, 200)
    assert "vaultgen.toml" in status(url)["error"]
    assert (solutions_after("course.solutions = false"), solutions_after(typo, error)) == (404, 404)


def test_a_former_address_leads_to_the_page_however_it_moved(served):
    preview, url = served
    vault, model = preview.vault, "---\nvaultgen_id: model/a\n---\n"

    def leads_to(path):
        preview.refresh()
        return preview.state.moved.get(path) if get(url, f"/{path}")[0] == 302 else None

    write_files(vault, {"One.md": model, "Mine.md": "mine"})
    assert leads_to("one.html") is None
    for old, new in ("One", "Two"), ("Two", "Ünd"):
        (vault / f"{old}.md").unlink()
        preview.refresh()
        write_files(vault, {f"{new}.md": model + new})
        assert leads_to("one.html") == leads_to(f"{old.lower()}.html") == f"{new.lower()}.html"
    (vault / "Mine.md").rename(vault / "Ours.md")
    assert leads_to("mine.html") == "ours.html"
    write_files(vault, {"Ours.md": "---\npermalink: about\n---\n"})
    assert leads_to("mine.html") == leads_to("ours.html") == "about.html"
    write_files(vault, {"Ours.md": PRIVATE, "One.md": "another"})
    assert leads_to("mine.html") is leads_to("one.html") is None


def test_the_terminal_names_a_withheld_note_once(tmp_path, capsys):
    preview = Preview(write_files(tmp_path, {"Home.md": "first", "A.md": PRIVATE}))
    preview.refresh()
    write_files(tmp_path, {"B.md": PRIVATE})
    preview.refresh()
    told = capsys.readouterr().err
    assert (told.count("A.md"), told.count("B.md")) == (1, 1)


def test_a_page_asked_for_before_the_first_export_says_so(tmp_path):
    with serving(Preview(tmp_path), 0) as url:
        code, page = get(url, "/")
    assert code == 404
    assert "as soon as it is ready" in page
    assert "/.preview.js" in page


def test_a_busy_port_and_a_missing_vault_are_bad_input(served, tmp_path, capsys):
    with pytest.raises(InputError, match="another --port"):
        serve(tmp_path, Watcher(tmp_path), port=urlsplit(served[1]).port)
    with pytest.raises(InputError, match="no site to serve"):
        serve(tmp_path / "missing", Watcher(tmp_path), port=0)
    assert capsys.readouterr().err.count("is not a folder") == 1


def test_an_edit_renders_only_the_note_that_changed(tmp_path):
    preview = Preview(write_files(tmp_path, {"Home.md": "![[A#^b]]", "A.md": "first ^b"}))
    preview.refresh()
    home = preview.state.site.catalog.home.document
    write_files(tmp_path, {"A.md": "second ^b"})
    preview.refresh()
    assert preview.state.site.catalog.home.document is home
    assert b"second" in preview.state.site.files["index.html"]
