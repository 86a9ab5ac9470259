"""Markdown, names and settings as people's own vaults have them."""

import pytest
from support.sites import export_files, text_of, texts

from vaultgen.commands.check import check
from vaultgen.site.export import plan_site


def formulas(article):
    return [text_of(span) for span in article.iter("span") if "math" in span.get("class", "")]


@pytest.mark.parametrize(
    "tex", [r"\text{``on''} \neq \text{``off''}", r"\text{say `a'}", "f`(x)", r"\text{\`a}"]
)
@pytest.mark.parametrize(
    "form", ["${}$", "$${}$$", "$$\n{}\n$$", "So $$\n{}\n$$", "> $$\n> {}\n> $$"]
)
def test_a_backtick_does_not_break_a_formula(tmp_path, form, tex):
    formula = form.format(tex)
    site = export_files(tmp_path, {"Home.md": f"{formula} or\n{formula}\n\n`Code`.\n\n$$\ny\n$$"})
    assert formulas(site.article()) == [tex, tex, "y"]
    assert (texts(site.article(), ".//code"), site.report.problems) == (["Code"], [])


@pytest.mark.parametrize(
    "text",
    [
        "**Step:** $$\\begin{align}\na=1\n\n- b\n\\end{align}$$",
        "Step: $$\n\\begin{align} a=1\n\n\n- b \\end{align}\n$$",
        "1. Step: $$\\begin{align} a=1\n\n   - b \\end{align}$$",
        "> [!tip]\n> Step: $$\\begin{align} a=1\n>\n> - b \\end{align}$$",
    ],
)
def test_a_blank_line_does_not_break_a_formula(tmp_path, text):
    site = export_files(tmp_path, {"Home.md": f"{text}\n\nPlain.\n\n$$\ny\n$$"})
    assert formulas(site.article()) == [r"\begin{align} a=1 - b \end{align}", "y"]
    assert site.report.problems == []


@pytest.mark.parametrize(
    "text",
    [
        "Price: $$\n\nGood soup.\n\nPrice: $$",
        "It costs $5, or see `$HOME` and `a$b`.",
        "In a shell $$ is the process, written `$$`.",
        "$$ is the process:\n\n```sh\necho $$\n```",
        r"Look in $HOME\bin or $env:TEMP\int\x, for $5.",
        r"Write \frac{a}{b}, or `$\frac{a}{b}` in code.",
        r"A label: \$\\alpha\$, or \$\frac{a}{b}\$.",
        "It costs $5.\n\nThen \\frac{a}{b}.",
    ],
)
def test_dollars_in_prose_are_no_formula_and_no_problem(tmp_path, text):
    site = export_files(tmp_path, {"Home.md": text})
    assert (formulas(site.article()), site.report.problems) == ([], [])


@pytest.mark.parametrize(
    "text",
    ["$$\n\\frac{a}{b}\n\nNever closed.", r"So $ \alpha $ is.", "> $$\n> a <\n> x_{1}", r"$\sum x"],
)
def test_tex_that_is_left_raw_is_a_problem(tmp_path, text):
    (problem,) = export_files(tmp_path, {"Home.md": text}).report.problems
    assert problem.startswith("Home.md: its page shows raw TeX at “$")


@pytest.mark.parametrize(("sign", "tag"), [("**", "strong"), ("==", "mark"), ("~~", "del")])
def test_emphasis_needs_no_space_around_it(tmp_path, sign, tag):
    home = "X注意：X不要删除。先X提示X保存。\n\na X b X c".replace("X", sign)
    assert texts(export_files(tmp_path, {"Home.md": home}).article(), f".//{tag}") == [
        "注意：",
        "提示",
    ]


@pytest.mark.parametrize(("name", "link"), [("A b", "A\xa0b"), ("A\u202fb", "A b")])
def test_a_no_break_space_in_a_name_is_a_space(tmp_path, name, link):
    site = export_files(tmp_path, {f"{name}.md": "", "Home.md": f"[[{link}]]"})
    assert (site.hrefs(), site.report.problems) == (["a-b.html"], [])


def test_brackets_in_a_link_to_a_heading_are_no_problem(tmp_path):
    files = {"A.md": "## Using row[i] safely", "Home.md": "[[A#Using row [i ] safely|rows]]"}
    site = export_files(tmp_path, files)
    assert (text_of(site.article()), site.report.problems) == ("rows", [])


@pytest.mark.parametrize(
    ("file", "key"),
    [("templates.json", "folder"), ("plugins/templater-obsidian/data.json", "templates_folder")],
)
def test_templates_are_left_out_but_not_the_bases_beside_them(tmp_path, file, key):
    files = {
        f".obsidian/{file}": f'{{"{key}": "Notes/templates/"}}',
        "Notes/Templates/Day.md": "---\ncreated: {{date}}\n---\nzebra [[{{yesterday}}]]",
        "Notes/Templates/All.base": "",
        "Notes/Templates too.md": "![[All.base]]",
    }
    site = export_files(tmp_path, files)
    assert texts(site.article("notes/templates-too.html"), ".//td") == ["Templates too"]
    assert (
        site.report.problems == site.mentions("zebra") == check(tmp_path / "vault").problems == []
    )
    inner = plan_site(tmp_path / "vault" / "Notes").report
    assert (inner.problems, [each.path for each in inner.withheld]) == ([], ["Templates/Day.md"])


def test_numbers_in_properties_are_shown_as_written_and_still_count(tmp_path):
    written = ["01234", "1.10", "+4930", "1e3", "12345678901234567.5"]
    properties = "".join(f"p{at}: {text}\n" for at, text in enumerate(written))
    base = "```base\nfilters: p0 > 1000\nviews: [{order: [p0, p1]}]\n```"
    site = export_files(tmp_path, {"Home.md": f"---\ntitle: 007\n{properties}---\n{base}"})
    assert texts(site.page(), ".//dd") == written
    assert texts(site.page(), ".//td") == written[:2]
    assert texts(site.page(), ".//h1") == ["007"]


def test_the_navigation_puts_no_exercise_before_a_lesson_of_the_course(default_vault):
    catalog = plan_site(default_vault).catalog
    folders = [page.title for page in catalog.root.children if page.kind == "folder"]
    expected = ["Foundations", "Evaluation", "Models", "Beyond Binary", "Exercises"]
    assert [folder for folder in folders if folder in expected] == expected


def test_a_folder_of_the_users_own_stands_where_its_first_note_would(tmp_path):
    orders = {"B/One.md": 1, "B/Two.md": 9, "A/One.md": 2}
    export_files(tmp_path, {path: f"---\norder: {at}\n---\n" for path, at in orders.items()})
    assert [page.title for page in plan_site(tmp_path / "vault").catalog.root.children] == [
        "B",
        "A",
    ]
