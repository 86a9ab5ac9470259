"""`vaultgen build`: reads the settings, plans the whole vault, and then writes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.commands.fill import fill
from vaultgen.commands.problem_note import show_problems
from vaultgen.commands.report import BuildReport
from vaultgen.errors import InputError
from vaultgen.jobs.handover import keeping_workers, start_ahead
from vaultgen.settings import Settings
from vaultgen.settings.choices import NO_CHOICES, Choices, with_choices
from vaultgen.settings.config import default_text, parse_settings, read_text
from vaultgen.settings.params import ParamEdit, with_params
from vaultgen.sync.current import is_current
from vaultgen.sync.inputs import Inputs, read_inputs
from vaultgen.sync.lost_settings import refuse_if_settings_are_lost
from vaultgen.sync.state import State, read_state

if TYPE_CHECKING:
    from vaultgen.planning.planner import Planned
    from vaultgen.sync.plan import Plan

Write = Callable[["Plan"], None]
# Like `plan_vault`. It may `Write` the notes while the figures are still being drawn.
Planner = Callable[[Settings, Inputs, str | None, Write], "Planned"]


def build(vault: Path, choices: Choices = NO_CHOICES) -> BuildReport:
    """Creates the vault, or brings it up to date, and then fills its blocks and live values."""
    with keeping_workers():
        report = update_vault(vault, choices, retry=True)
        show_problems(vault, problems=())  # With none, the note that `--watch` left is removed.
        # The notes say what their data and settings were, but not which code computed them.
        return report.with_fill(fill(vault, renew=report.changes is not None, nested=False))


def update_vault(
    vault: Path, choices: Choices, *, retry: bool, planner: Planner | None = None
) -> BuildReport:
    """Builds the vault. With `retry`, models that failed last time are fitted again."""
    refuse_if_settings_are_lost(vault)
    settings, new_text = read_chosen_settings(vault, choices)
    state, will_train = read_state(vault), True
    if state and new_text is None:
        inputs = read_inputs(vault, settings)
        if _nothing_to_do(settings, state, inputs, retry):
            return BuildReport(vault, state.problems, state.warnings)
        will_train = not inputs.trains_like(state.inputs)
    if will_train:
        start_ahead("sklearn.ensemble")

    # Imported only now, since that takes longer than all of the above.
    from vaultgen.sync.lock import build_lock
    from vaultgen.sync.params import ParamsChangedError

    with build_lock(vault):
        while True:
            with suppress(ParamsChangedError):  # Start again, with the newer edit.
                return _plan_and_write(vault, choices, planner or _plan_whole, new=state is None)


def _plan_whole(settings: Settings, inputs: Inputs, text: str | None, _: Write) -> "Planned":
    from vaultgen.planning.planner import plan_vault

    return plan_vault(settings, inputs, text)


def _plan_and_write(vault: Path, choices: Choices, planner: Planner, *, new: bool) -> BuildReport:
    from vaultgen.loading.api import has_texts
    from vaultgen.sync.apply import apply
    from vaultgen.sync.params import ParamsChangedError, keep_overruled, read_shown
    from vaultgen.sync.report import SyncReport

    # Read again, as another build may have held the lock.
    refuse_if_settings_are_lost(vault)
    saved_text, properties = read_text(vault), read_shown(vault)
    settings, new_text = read_chosen_settings(vault, choices)
    if saved_text is None and not settings.data.built_in and has_texts(settings):
        new_text = with_choices(default_text(table=True, texts=True), vault, choices)
        settings = parse_settings(new_text, vault)
    overruled: list[tuple[ParamEdit, str]] = []
    if properties.edits:
        new_text, overruled = with_params(new_text or saved_text or "", vault, properties.edits)
        settings = parse_settings(new_text, vault)

    changes = SyncReport()

    def write(plan: "Plan") -> None:
        if properties.edits and read_text(vault) not in (saved_text, new_text):
            raise ParamsChangedError  # The edits have to go into the text that was saved meanwhile.
        for edit, reason in overruled:
            keep_overruled(vault, edit, reason)
        apply(vault, replace(plan, params_seen=properties.params), changes)

    inputs = read_inputs(vault, settings)
    with _blaming_edits(properties.edits):
        plan, recomputed, headline = planner(settings, inputs, new_text, write)
    write(plan)
    changes.notices += [f"{edit}, but {reason}." for edit, reason in overruled]
    problems = (*plan.problems, *changes.problems)
    return BuildReport(vault, problems, plan.warnings, recomputed, changes, new, headline)


def read_chosen_settings(vault: Path, choices: Choices) -> tuple[Settings, str | None]:
    """The settings with the command line's choices, and their text if it has to be saved."""
    saved = read_text(vault)
    text = with_choices(default_text() if saved is None else saved, vault, choices)
    if saved is None and parse_settings(text, vault).on_table:
        text = with_choices(default_text(table=True), vault, choices)
    return parse_settings(text, vault), None if text == saved else text


def _nothing_to_do(settings: Settings, state: State, inputs: Inputs, retry: bool) -> bool:
    # The cause of a failed fit may have passed. And the state does not record the libraries that
    # a user's Python imports, so only the cache can tell whether one of those has changed.
    if retry and (state.problems or settings.other_packages()):
        return False
    return is_current(settings.vault, inputs)


@contextmanager
def _blaming_edits(edits: Sequence[ParamEdit]) -> Iterator[None]:
    """Rewords an error about a model to name the edited property, which is not in the file yet."""
    try:
        yield
    except InputError as error:
        for model in {edit.model for edit in edits}:
            _, found, fault = str(error).partition(f"[models.{model}]: ")
            if found:
                own = [edit for edit in edits if edit.model == model]
                named = [
                    edit for edit in own if f"`{edit.key}`" in fault or f"'{edit.key}'" in fault
                ]
                made = "; ".join(map(str, named or own))
                raise InputError(
                    f"{made}. With that, [models.{model}] is refused: {fault}"
                ) from None
        raise
