"""A slip in a lesson's declaration or template is named, and does not pass in silence."""

from collections import Counter

import pytest
from jinja2 import DictLoader, TemplateRuntimeError
from support.curriculum import TOPICS

from vaultgen.course.order import CHAPTERS
from vaultgen.jobs.store import Store
from vaultgen.notes.note import Draft
from vaultgen.notes.render import Renderer

DESCRIBED = '{% set description = "It." %}'


def test_each_lesson_is_in_the_chapter_of_its_folder():
    by_folder = {chapter.lower().replace(" ", "_"): chapter for chapter in CHAPTERS}
    for name, topic in TOPICS.items():
        assert topic.chapter == by_folder.get(name.partition("/")[0], topic.chapter), name


def test_no_two_cards_share_a_cell_and_every_edge_ends_at_a_note():
    cells = Counter((topic.chapter, topic.card) for topic in TOPICS.values() if topic.card)
    assert [cell for cell, topics in cells.items() if topics > 1] == []
    ends = {title for topic in TOPICS.values() for title in (*topic.edges_in, *topic.edges_out)}
    assert ends <= {topic.title for topic in TOPICS.values()}


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("No description.", "needs {% set description"),
        (DESCRIBED + '{{ formula("recal") }}', "no formula 'recal'.*recall"),
        (DESCRIBED + '{{ "A caption." | figure("absent", "alt") }}', "no figure 'absent'"),
        (DESCRIBED + '{{ "Why?\\nBecause." | question }}', "blank line"),
    ],
)
def test_a_slip_in_a_template_is_explained(tmp_path, template, message):
    renderer = Renderer(Store(tmp_path, 10**9), {}, {"link": str, "reproduce": str})
    renderer._environment.loader = DictLoader({"slip.md.j2": template})
    with pytest.raises(TemplateRuntimeError, match=message):
        renderer.render(TOPICS["evaluation/precision_recall"].note(Draft(template="slip")))
