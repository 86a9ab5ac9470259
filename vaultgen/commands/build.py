"""A build, from the settings to the vault."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.commands.problem_note import show_problems
from vaultgen.commands.report import BuildReport
from vaultgen.errors import InputError
from vaultgen.settings import LessonSettings, ModelSettings, Settings
from vaultgen.settings.choices import NO_CHOICES, Choices, with_choices
from vaultgen.settings.config import default_text, parse_settings, read_text
from vaultgen.settings.params import ParamEdit, with_params
from vaultgen.sync.current import is_current
from vaultgen.sync.inputs import Inputs, read_inputs
from vaultgen.sync.state import State, read_state

if TYPE_CHECKING:
    from vaultgen.planning.planner import Planned

Planner = Callable[[Settings, Inputs, str | None], "Planned"]


def build(vault: Path, choices: Choices = NO_CHOICES) -> BuildReport:
    report = build_with(None, vault, choices, retry=True)
    show_problems(vault)  # Any that `--watch` left are past.
    return report


def build_with(
    planner: Planner | None, vault: Path, choices: Choices, *, retry: bool
) -> BuildReport:
    """Without `retry`, the caller knows that what the vault's state cannot show is as it was."""
    settings, new_text = _read_settings(vault, choices)
    state = read_state(vault)
    if state and new_text is None and _nothing_to_do(settings, state, retry):
        return BuildReport(vault, state.problems, state.findings)

    # Imported only now, since that takes longer than all of the above.
    from vaultgen.sync.lock import build_lock
    from vaultgen.sync.params import ParamsChangedError

    with build_lock(vault):
        while True:
            with suppress(ParamsChangedError):
                return _plan_and_write(planner, vault, choices, new=state is None)


def _plan_and_write(
    planner: Planner | None, vault: Path, choices: Choices, *, new: bool
) -> BuildReport:
    from vaultgen.planning.planner import plan_vault
    from vaultgen.sync.apply import apply
    from vaultgen.sync.params import read_shown

    shown = read_shown(vault)
    settings, new_text = _read_settings(vault, choices)  # Another build may have gone first.
    overruled: list[str] = []
    if shown.edits:
        text, overruled = with_params(new_text or read_text(vault) or "", vault, shown.edits)
        settings, new_text = parse_settings(text, vault), text
    inputs = read_inputs(vault, settings)
    with _naming(shown.edits):
        plan, recomputed, headline = (planner or plan_vault)(settings, inputs, new_text)
    changes = apply(vault, replace(plan, params_seen=shown.params))
    changes.notices += overruled
    problems = (*plan.problems, *changes.problems)
    return BuildReport(vault, problems, plan.findings, recomputed, changes, new, headline)


@contextmanager
def _naming(edits: Sequence[ParamEdit]) -> Iterator[None]:
    """An error about a model names the file, which does not hold the edited value yet."""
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


def _read_settings(vault: Path, choices: Choices) -> tuple[Settings, str | None]:
    """The settings to build with, and their text if it has to be saved."""
    saved = read_text(vault)
    text = with_choices(default_text() if saved is None else saved, vault, choices)
    if saved is None and parse_settings(text, vault).on_table:
        text = with_choices(default_text(table=True), vault, choices)
    return parse_settings(text, vault), None if text == saved else text


def _nothing_to_do(settings: Settings, state: State, retry: bool) -> bool:
    # A failed model is tried again, as its cause may have passed. And only the cache's keys, not
    # the vault's state, know the versions of other libraries that a user's Python uses.
    owners: list[ModelSettings | LessonSettings] = [*settings.models, *settings.course.user_lessons]
    if retry and (state.problems or any(map(settings.packages_of, owners))):
        return False
    return is_current(settings.vault, read_inputs(settings.vault, settings))
