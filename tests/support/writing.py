"""Writes the notes of a few topics in this process, without drawing or touching a vault."""

import asyncio
import warnings
from pathlib import Path

from support.curriculum import TOPICS

from vaultgen.jobs.keys import key_of
from vaultgen.jobs.store import Absent, Store
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.notes.context import Context
from vaultgen.planning.compose import renderer_for
from vaultgen.planning.contents import arrange
from vaultgen.settings.config import parse_settings

_RESULTS = {}


class InlineScheduler:
    """Runs each job at once, unless a build or an earlier test has its result."""

    def run(self, function, *arguments, seconds=0, draws=False):
        key, future = key_of(function, arguments).name, asyncio.get_running_loop().create_future()
        try:
            if key not in _RESULTS:
                _RESULTS[key] = _result(key, function, arguments)
            future.set_result(_RESULTS[key])
        except Exception as error:
            future.set_exception(error)
        return future


def _result(key, function, arguments):
    try:
        return Store.default().get(key)
    except Absent:
        with warnings.catch_warnings(action="ignore"):
            return function(*arguments)


def settings_text(source, settings):
    """The whole settings. To save time, a table has two rounds unless they name `repeats`."""
    few = str(source).endswith(".csv") and "repeats" not in settings
    return f"[data]\nsource = '{source}'\n" + "repeats = 2\n" * few + settings


def ask(question, vault, source="digits", settings=""):
    """Gives `await question(context)`. `settings` is TOML that follows the data's source."""
    parsed = parse_settings(settings_text(source, settings), Path(vault))

    async def answer():
        return await question(
            Context(parsed, *await load_evaluation(parsed, InlineScheduler().run))
        )

    return asyncio.run(answer())


async def drafted(names, context):
    """The notes of topics, by their folders' names, before the templates run."""
    wanted = [
        topic
        for name, topic in TOPICS.items()
        if ("models" if topic.estimator else name.rpartition("/")[2]) in names
        or (topic.stands_alone and name.rpartition("/")[2] in names)
    ]
    topics = (
        arrange(wanted, context.evaluation, context.settings).topics
        if "models" in names
        else wanted
    )
    unasked = [topic for name, topic in TOPICS.items() if name.rpartition("/")[2] not in names]
    topics = [topic for topic in topics if not (topic.stands_alone and topic in unasked)]
    return [topic.note(await topic.make_draft(context)) for topic in topics]


def rendered(notes, context, vault):
    renderer = renderer_for(context, Store.default())
    for note in notes:
        renderer.render(note)
    return {note.title: note for note in notes}


def written(names, vault, source="digits", settings=""):
    """The topics' notes, by title. Tests assert a note's `draft.verdicts`, not its wording."""

    async def write(context):
        return rendered(await drafted(names, context), context, vault)

    return ask(write, vault, source, settings)


def write_notes(names, vault, source="digits", settings=""):
    return {title: note.body for title, note in written(names, vault, source, settings).items()}
