"""Computes the parts of notes that are due, one after another and each within limits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vaultgen.blocks.computing.expressions import first_name, text_of
from vaultgen.blocks.computing.given import load_given
from vaultgen.blocks.computing.shows import output_of, sections_for
from vaultgen.blocks.computing.trained import load_trained
from vaultgen.blocks.folder import Folder
from vaultgen.blocks.live_note import LiveNote, Part, PartResult
from vaultgen.blocks.request import Request
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.evaluation.fitting.spec import BadModel
from vaultgen.jobs import loop
from vaultgen.jobs.limits import LimitPassed, within_limits
from vaultgen.jobs.pool import WorkerPool
from vaultgen.jobs.progress import ProgressBar
from vaultgen.jobs.run import Runner
from vaultgen.jobs.scheduler import Crashed, Preload, Scheduler, subject
from vaultgen.jobs.store import Store
from vaultgen.jobs.waiting import both, in_order
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.notes.context import Context
from vaultgen.notes.quotable import LazyRecord, vault_values

MAX_SECONDS = 300  # Of processor time, for one block.
MAX_MEGABYTES = 4000  # For one worker.

_PRELOAD = Preload(computing="sklearn.neighbors", drawing="matplotlib.figure")


class Work(NamedTuple):
    folder: Folder
    note: LiveNote
    part: Part


def compute_all(
    work: Sequence[Work],
    pool: WorkerPool | None = None,
    outdated: Callable[[], bool] = lambda: False,
) -> list[PartResult]:
    """A result for each piece of work. Raises Outdated as soon as `outdated` says so."""
    sources = {file for each in work for file in _request(each.part).files()}
    # A pool replaces its workers when a Python file is no longer among the sources.
    for settings in filter(None, (each.folder.settings(each.note.path) for each in work)):
        sources.update(settings.job_files())

    async def computed() -> list[PartResult]:
        results: list[PartResult] = []
        with ProgressBar() as progress:
            while len(results) < len(work):
                with Scheduler(Store.default(), progress, _PRELOAD, pool, sources) as scheduler:
                    for each in work[len(results) :]:
                        results.append(await _attempt(each, scheduler))
                        if scheduler.busy_workers():
                            break  # Ending the scheduler stops the jobs of a block that failed.
        return results

    return loop.run(loop.unless_outdated(outdated, computed()))


async def _attempt(work: Work, scheduler: Scheduler) -> PartResult:
    folder, note, part = work
    subject.set(note.path)
    try:
        if part.fence is None:  # The settings are no note, and have no limits.
            return await _quoted_from_settings(part, scheduler.run)
        block = _block(note, part, scheduler.run)
        return await within_limits(block, scheduler, MAX_SECONDS, MAX_MEGABYTES)
    except LimitPassed as error:
        return part.failed(f"It was stopped, as {error}. Try fewer or smaller models.")
    except (InputError, BadModel, FitFailed, Crashed) as error:
        return part.failed(folder.without_own_path(str(error)))
    except Exception as error:  # Whatever one block holds, the others go on.
        fault = folder.without_own_path(f"{type(error).__name__}: {error}")
        return part.failed(f"vaultgen did not expect these data or keys, and failed with {fault}")


async def _block(note: LiveNote, part: Part, run: Runner) -> PartResult:
    request = _request(part)
    assert request.spec, "a block has keys"
    sections = sections_for(request.spec)
    source = await (load_given if request.spec.predictions else load_trained)(request, run)
    records = source.values()
    root = records[0] if len(records) == 1 else tuple(records)
    (output, figures), texts = await both(
        output_of(source, sections, note.figure_link, list(map(first_name, part.expressions))),
        _texts(part, LazyRecord({value.root: root for value in part.values})),
    )
    return PartResult(output, texts, figures)


async def _quoted_from_settings(part: Part, run: Runner) -> PartResult:
    settings = _request(part).settings
    context = Context(settings, *await load_evaluation(settings, run))
    return PartResult(None, await _texts(part, vault_values(context)))


async def _texts(part: Part, roots: LazyRecord) -> dict[str, str]:
    texts = await in_order(*(text_of(expression, roots) for expression in part.expressions))
    return dict(zip(part.expressions, texts, strict=True))


def _request(part: Part) -> Request:
    assert part.request, "a part with a mistake is not computed"
    return part.request
