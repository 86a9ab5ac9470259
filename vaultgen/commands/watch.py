"""The loop behind `--watch`: it runs a task again after each change, and reports the outcome.

It has one rule: the task runs again whenever any file that it can read differs from when its last
finished run *started*. The loop does not judge which changes matter, and the task's own writes
count too. So it only comes to rest after a whole run during which no file changed, and that run
did what the same command would do if it were started afresh.
"""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from vaultgen.commands.problem_note import show_problems
from vaultgen.environment.installation import current_installation, wait_until_importable
from vaultgen.environment.watcher import Stamps, Watcher, stamps_of
from vaultgen.errors import described
from vaultgen.jobs.loop import Outdated
from vaultgen.site.preview import BuildNews

# Seconds without a change of the inputs. Work starts early, but shows only once typing has paused.
PAUSE_BEFORE_STARTING = 0.08
PAUSE_BEFORE_WRITING = 0.5

_UPGRADED = (
    "vaultgen or a library was installed, upgraded or removed. "
    "This command restarts as soon as the installation works."
)


class Upgraded(Exception):
    """The installed code is no longer the code that this process has loaded."""


class Outcome(NamedTuple):
    """What a finished run of a task has to report."""

    lines: Sequence[str] = ()  # For the terminal.
    problems: tuple[str, ...] = ()  # For the note `Build Problem`, and the preview.
    conflicts: tuple[str, ...] = ()  # For the preview alone, as each already shows in its note.


class RunControl(NamedTuple):
    """What a task calls while it runs."""

    announce: Callable[[], None]  # Says that there is work to do.
    is_outdated: Callable[[], bool]  # Cheap enough to poll. If so, the task raises `Outdated`.
    before_writing: Callable[[], None]  # Waits for a pause in typing, or raises `Outdated`.


class Task(Protocol):
    """A command that can be run again and again, and is quick when there is nothing to do."""

    def files(self) -> Iterable[Path]:
        """Every file that a run may read."""

    def inputs(self) -> object:
        """A value that changes when work in progress becomes useless. It only saves time."""

    def run(self, control: RunControl) -> Outcome: ...

    def can_recover(self) -> bool:
        """Whether editing a file could mend the error of a failed run. If not, the loop ends."""


class WatchLoop:
    """Call `update` at the start, and then each time that the watcher has waited."""

    def __init__(
        self, folder: Path, task: Task, watcher: Watcher, say: Callable[[Iterable[str]], None]
    ) -> None:
        self._folder, self._task, self._watcher, self._say = folder, task, watcher, say
        self._installation = current_installation()
        self._handled: Stamps | None = None  # The files when the last finished run started.
        self._inputs, self._inputs_changed_at = task.inputs(), -float("inf")
        self._outcome, self._error = Outcome(), ""
        self._problem_note: Path | None = None

    def update(self, tell: Callable[[BuildNews], None] = lambda news: None) -> bool:
        """Runs the task if a file has changed, and returns whether it did. May raise `Upgraded`."""
        if self._handled is not None and current_installation() != self._installation:
            self._report(self._outcome._replace(lines=()), _UPGRADED, tell)
            wait_until_importable(type(self._task).__module__)
            raise Upgraded
        if self._stamps() == self._handled:
            return False
        while True:
            with suppress(Outdated):
                self._wait_for_pause(PAUSE_BEFORE_STARTING)
                stamps = self._stamps()
                self._report(*self._run(tell), tell)
                self._handled = stamps
                return True

    def _run(self, tell: Callable[[BuildNews], None]) -> tuple[Outcome, str]:
        """Returns the outcome and no error or, if the task fails, the last outcome and an error."""
        control = RunControl(
            announce=lambda: tell(self._news(running=True)),
            is_outdated=lambda: self._watcher.poll() and self._inputs_changed(),
            before_writing=lambda: self._wait_for_pause(PAUSE_BEFORE_WRITING, running=True),
        )
        try:
            return self._task.run(control), ""
        except Outdated:
            raise
        except Exception as error:
            if not self._task.can_recover():
                raise
            control.before_writing()  # A half-typed setting is no mistake yet.
            return self._outcome._replace(lines=()), described(error)

    def _report(self, outcome: Outcome, error: str, tell: Callable[[BuildNews], None]) -> None:
        if error and error != self._error:
            print(f"Error: {error}", file=sys.stderr, flush=True)
        self._say(outcome.lines)
        self._outcome, self._error = outcome, error
        with suppress(OSError):  # The terminal has the message too.
            self._problem_note = show_problems(self._folder.resolve(), error, outcome.problems)
        tell(self._news(running=False))

    def _news(self, *, running: bool) -> BuildNews:
        return BuildNews(running, self._error, self._outcome.problems + self._outcome.conflicts)

    def _stamps(self) -> Stamps:
        # Without the loop's own note: an error that reads differently each time would never end.
        files = [file for file in self._task.files() if file != self._problem_note]
        self._watcher.include(files)
        return stamps_of(files)

    def _inputs_changed(self) -> bool:
        """Whether the task's inputs have changed since this was last asked."""
        before, self._inputs = self._inputs, self._task.inputs()
        if changed := self._inputs != before:
            self._inputs_changed_at = time.monotonic()
        return changed

    def _wait_for_pause(self, seconds: float, *, running: bool = False) -> None:
        """Waits until the inputs have stayed the same that long. A change outdates a run."""
        while True:
            if self._inputs_changed() and running:
                raise Outdated
            if (left := self._inputs_changed_at + seconds - time.monotonic()) <= 0:
                return
            time.sleep(left)
