"""Writes the notes of a few topics in this process, without drawing or touching a vault."""

import asyncio
import warnings
from pathlib import Path

from support.curriculum import TOPICS

from vaultgen.evaluation.core import Study
from vaultgen.jobs.keys import key_of
from vaultgen.jobs.store import Store
from vaultgen.planning.compose import renderer_for
from vaultgen.planning.contents import arrange
from vaultgen.settings.config import parse_settings

_RESULTS = {}


class InlineScheduler:
    """Runs each job at once, and remembers its result for the whole test session."""

    def run(self, function, *arguments, seconds=0, alone=False, draws=False):
        key, future = key_of(function, arguments).name, asyncio.get_running_loop().create_future()
        try:
            if key not in _RESULTS:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    _RESULTS[key] = function(*arguments)
            future.set_result(_RESULTS[key])
        except Exception as error:
            future.set_exception(error)
        return future


def ask(question, vault, source="digits", settings=""):
    """Gives `await question(study)`. `settings` is TOML that follows the [data] table's source."""
    parsed = parse_settings(f"[data]\nsource = '{source}'\n{settings}", Path(vault))

    async def answer():
        return await question(await Study.open(parsed, InlineScheduler()))

    return asyncio.run(answer())


async def drafted(names, study):
    """The notes of topics, by their folders' names, before the templates run."""
    wanted = [
        topic
        for name, topic in TOPICS.items()
        if ("models" if topic.estimator else name.rpartition("/")[2]) in names
        or (topic.stands_alone and name.rpartition("/")[2] in names)
    ]
    topics = arrange(wanted, study).topics if "models" in names else wanted
    unasked = [topic for name, topic in TOPICS.items() if name.rpartition("/")[2] not in names]
    topics = [topic for topic in topics if not (topic.stands_alone and topic in unasked)]
    return [topic.note(await topic.draft(study)) for topic in topics]


def rendered(notes, study, vault):
    renderer = renderer_for(study, Store(Path(vault) / ".compiled", 10**9))
    for note in notes:
        renderer.render(note)
    return {note.title: note for note in notes}


def written(names, vault, source="digits", settings=""):
    """The topics' notes, by title. Tests assert a note's `draft.verdicts`, not its wording."""

    async def write(study):
        return rendered(await drafted(names, study), study, vault)

    return ask(write, vault, source, settings)


def write_notes(names, vault, source="digits", settings=""):
    return {title: note.body for title, note in written(names, vault, source, settings).items()}
