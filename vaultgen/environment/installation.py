"""Lets a long-running command notice that vaultgen or a library was upgraded, and restart."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from vaultgen.environment import libraries
from vaultgen.environment.resources import PACKAGE
from vaultgen.environment.watcher import Stamps, stamps_of

_QUIET_SECONDS = 2.0


class Installation(NamedTuple):
    """The version of each installed library, and the stamps of vaultgen's own code."""

    libraries: dict[str, str]
    code: Stamps


def current_installation() -> Installation:
    return Installation(libraries.read_versions(), stamps_of(PACKAGE.rglob("*.py")))


def wait_until_importable(module: str) -> None:
    """Waits until the installation has stopped changing, and a new process can import `module`."""
    command = [sys.executable, "-c", f"import {module}"]
    tried, now = None, current_installation()
    while True:
        time.sleep(_QUIET_SECONDS)
        before, now = now, current_installation()
        if now == before and now != tried:
            if subprocess.run(command, capture_output=True).returncode == 0:
                return
            tried = now


def restart(arguments: Sequence[str]) -> NoReturn:
    """Replaces this process with `vaultgen ARGUMENTS`."""
    command = [sys.executable, "-m", "vaultgen", *arguments]
    if sys.platform == "win32":  # There `execv` would hand the terminal back to the shell.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
