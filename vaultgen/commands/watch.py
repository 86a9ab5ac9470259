"""Builds that follow each edit, for `build --watch` and `serve --build`."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from vaultgen.commands.build import build_with
from vaultgen.commands.problem_note import show_problems
from vaultgen.commands.triggers import Sight, Triggers
from vaultgen.commands.warm_up import warm_up
from vaultgen.environment import libraries
from vaultgen.environment.watcher import Watcher
from vaultgen.errors import InputError, described
from vaultgen.jobs.loop import Outdated
from vaultgen.jobs.pool import WorkerPool
from vaultgen.jobs.store import Store
from vaultgen.planning.planner import Planned, load_topics, plan_vault
from vaultgen.settings import SETTINGS_FILE, Settings
from vaultgen.settings.choices import NO_CHOICES, Choices
from vaultgen.site.preview import BuildNews
from vaultgen.sync.inputs import Inputs

# Seconds without an edit. Work starts early, but nothing shows until typing has paused.
BEFORE_STARTING = 0.08
BEFORE_SHOWING = 0.5

Tell = Callable[[BuildNews], None]
_RESTART = "vaultgen or one of its libraries has changed. Stop this command, and start it again."


class Rebuilder:
    """Call `update` at the start, and then whenever the watcher has waited."""

    def __init__(
        self,
        vault: Path,
        watcher: Watcher,
        say: Callable[[Iterable[str]], None],
        choices: Choices = NO_CHOICES,
    ) -> None:
        self._vault, self._watcher, self._say, self._choices = vault, watcher, say, choices
        self._triggers = Triggers(vault)
        self._pool = WorkerPool(Store.default(), warm_up)
        self._libraries = libraries.installed()
        self._built: Sight | None = None  # What the last build to end started from.
        self._seen = self._triggers.look(choices)
        self._edited = -float("inf")  # When that last changed.
        self._error = ""
        self._problems: tuple[str, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.dismiss()

    def update(self, tell: Tell = lambda news: None) -> None:
        """Builds until the vault has caught up with its inputs."""
        due, given_up = self._look() != self._built, False
        while due:
            self._await_pause(BEFORE_STARTING)
            try:
                self._attempt(self._seen, tell, retry=given_up)
            except Outdated:
                given_up = True
                self._look()
                continue
            # If only the build's own writes differ, the next round finds nothing to do.
            due, given_up = self._look() != self._built, False
            self._pool.drop_unclaimed()
        tell(self._news())

    def _attempt(self, sight: Sight, tell: Tell, *, retry: bool) -> None:
        def outdated() -> bool:
            return self._look() != sight

        def plan(settings: Settings, inputs: Inputs, text: str | None) -> Planned:
            tell(self._news()._replace(running=True))
            stirred = self._watcher.stirred
            planned = plan_vault(
                settings, inputs, text, self._pool, lambda: stirred() and outdated()
            )
            self._await_pause(BEFORE_SHOWING, unless=outdated)
            return planned

        last, had_error = self._built, bool(self._error)
        # The vault's state knows nothing of what failed, nor of the libraries of a user's Python.
        retry |= last is None or (last.sources, last.libraries) != (sight.sources, sight.libraries)
        try:
            self._prepare(sight)
            report = build_with(plan, self._vault, self._choices, retry=retry or had_error)
        except Outdated:
            raise
        except Exception as error:
            if self._choices != NO_CHOICES or not (last or (self._vault / SETTINGS_FILE).exists()):
                raise  # The command itself is at fault, and no edit can mend that.
            self._await_pause(BEFORE_SHOWING, unless=outdated)
            self._error = described(error)
            print(f"Error: {self._error}", file=sys.stderr, flush=True)
        else:
            self._error, self._problems, self._choices = "", report.problems, NO_CHOICES
            if last is None or had_error or report.changes:
                self._say(report.lines(directions=last is None))
        self._built = sight
        with suppress(OSError):  # The terminal has the message too.
            show_problems(self._vault, self._error, self._problems)
        load_topics()  # If there was nothing to do, the first edit would have to.

    def _prepare(self, sight: Sight) -> None:
        """This process keeps the code that it has loaded, and the hashes of that code."""
        is_kept = self._libraries.items() <= sight.libraries.items()
        if not is_kept or self._triggers.vaultgen_has_changed():
            raise InputError(_RESTART)
        if sight.libraries != libraries.installed():  # Perhaps the one that a model lacked.
            libraries.forget()
            self._libraries = libraries.installed()
            self._pool.dismiss()
        self._pool.prepare(self._triggers.sources)

    def _look(self) -> Sight:
        self._watcher.looking()
        if (sight := self._triggers.look(self._choices)) != self._seen:
            self._seen, self._edited = sight, time.monotonic()
        self._watcher.include([*self._triggers.sources, *self._triggers.templates])
        return sight

    def _await_pause(self, seconds: float, unless: Callable[[], bool] | None = None) -> None:
        while True:
            if unless and unless():
                raise Outdated
            if (left := self._edited + seconds - time.monotonic()) <= 0:
                return
            time.sleep(left)
            self._look()

    def _news(self) -> BuildNews:
        conflicts = (
            f"{path}: conflict. Your version follows the new text, in a callout. "
            "Keep what you need of it, and delete the callout."
            for path in self._triggers.conflicts()
        )
        return BuildNews(False, self._error, (*self._problems, *conflicts))
