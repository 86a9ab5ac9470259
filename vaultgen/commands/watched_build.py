"""A build as a task of the watch loop, for `build --watch` and `serve --build`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from vaultgen.commands.build import Write, read_chosen_settings, update_vault
from vaultgen.commands.report import BuildReport
from vaultgen.commands.warm_up import warm_up
from vaultgen.commands.watch import Outcome, RunControl
from vaultgen.commands.watched_fill import WatchedFill
from vaultgen.environment.resources import NOTE_TEMPLATES
from vaultgen.environment.watcher import Stamps, stamps_of
from vaultgen.errors import InputError
from vaultgen.jobs.pool import WorkerPool
from vaultgen.planning.planner import Planned, load_topics, plan_vault
from vaultgen.settings import SETTINGS_FILE, Settings
from vaultgen.settings.choices import NO_CHOICES, Choices
from vaultgen.sync.conflicts import conflict_lines
from vaultgen.sync.disk import UNFINISHED, Disk
from vaultgen.sync.inputs import Inputs, user_templates
from vaultgen.sync.listing import STATE_FOLDER, list_folder, list_vault
from vaultgen.sync.params import recorded_params
from vaultgen.sync.plan import Plan
from vaultgen.sync.state import read_state


class WatchedBuild:
    """Runs ordinary builds, on workers that stay loaded until the `with` block ends."""

    def __init__(self, vault: Path, choices: Choices = NO_CHOICES) -> None:
        self._vault, self._choices = vault, choices
        self._pool = WorkerPool(warm_up)
        self._filling = WatchedFill(vault, self._pool)
        self._bundled_templates = sorted(NOTE_TEMPLATES.rglob("*.j2"))
        self._known_sources: list[Path] = []
        self._built_from: Stamps | None = None  # The sources at the last run, unless that failed.
        self._unfilled: BuildReport | None = None  # Of a build whose fill has not finished.
        self._last_lines: list[str] | None = None  # None until a run has succeeded.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.stop()

    def files(self) -> list[Path]:
        """All that Obsidian sees, also in an outer vault, with the state and the inputs."""
        vault, state = self._vault.resolve(), None
        with suppress(InputError, OSError):  # The build will say what is wrong.
            state = read_state(vault)
        paths = {*(state.starters if state else ())}
        with suppress(OSError):
            paths |= list_vault(vault, state.folder if state else "").files
        listed = (Path(os.path.normpath(vault / path)) for path in paths)
        # Not the marker of an unfinished build: each attempt on a full disk would start the next.
        hidden = {*vault.glob(f"{STATE_FOLDER}/*")} - {vault / UNFINISHED}
        return [*listed, *hidden, *self._input_files()]

    def inputs(self) -> object:
        """What results depend on. Prose is not among it, so typing never interrupts a fit."""
        with suppress(InputError, OSError):
            files = stamps_of(self._input_files())
            return files, recorded_params(self._vault), self._filling.inputs()
        return None

    def run(self, control: RunControl) -> Outcome:
        def plan(settings: Settings, inputs: Inputs, text: str | None, write: Write) -> Planned:
            def notes_ready(so_far: Plan) -> None:
                control.before_writing()
                if so_far.undrawn:
                    write(so_far)

            control.announce()
            return plan_vault(settings, inputs, text, self._pool, control.is_outdated, notes_ready)

        self._pool.fill()
        sources, built_from, self._built_from = stamps_of(self._sources()), self._built_from, None
        # Otherwise each word that is typed would fit a failing model again.
        retry = sources != built_from
        report = update_vault(self._vault, self._choices, retry=retry, planner=plan)
        self._built_from, self._choices = sources, NO_CHOICES
        # A fill may be abandoned, if only because this build has saved the settings.
        report = self._unfilled = report if report.changes else self._unfilled or report
        problems, filled = report.problems, self._filling.fill(control, report.changes is not None)
        self._unfilled = None
        report = report.with_fill(filled)
        load_topics()  # If there was nothing to do, the first edit would have to wait for this.

        lines = report.lines(directions=self._last_lines is None)
        is_news = report.changes and (report.changes.written or lines != self._last_lines)
        self._last_lines = lines
        shown = lines if is_news or report.filled or built_from is None else []
        # A block's problem already shows in its own note.
        return Outcome(shown, problems, self._conflicts() + filled.problems)

    def can_recover(self) -> bool:
        """Not from a mistake on the command line, such as a wrong folder or `--data`."""
        is_vault = self._last_lines is not None or (self._vault / SETTINGS_FILE).exists()
        return is_vault and self._choices == NO_CHOICES

    def _input_files(self) -> list[Path]:
        vault, templates = self._vault.resolve(), self._bundled_templates
        with suppress(OSError):
            templates = [*templates, *user_templates(vault)]
        return [vault / SETTINGS_FILE, *self._sources(), *templates]

    def _sources(self) -> list[Path]:
        """The data and the user's Python, as last named by settings that could be read."""
        with suppress(InputError, OSError):
            self._known_sources = read_chosen_settings(self._vault, self._choices)[0].source_files()
        return self._known_sources

    def _conflicts(self) -> tuple[str, ...]:
        disk = Disk(self._vault)
        return tuple(
            f"{path}: conflict. Your version follows the new text, in a callout. "
            "Keep what you need of it, and delete the callout."
            for path in sorted(list_folder(self._vault).documents())
            if path.endswith(".md") and conflict_lines(disk.peek(path).decode(errors="replace"))
        )
