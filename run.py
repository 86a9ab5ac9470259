"""Runs vaultgen from this checkout, after installing it into .venv if that is still to do.

python run.py build my-vault    any vaultgen command
python run.py test              the quick tests, in a process for each core
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTEST = ["pytest", "--numprocesses=logical", "--maxprocesses=6"]


def install(testing: bool) -> None:
    wanted = (CHECKOUT / "pyproject.toml").read_bytes()
    installed = ENVIRONMENT / ("installed-test.toml" if testing else "installed.toml")
    if installed.exists() and installed.read_bytes() == wanted and PYTHON.exists():
        return
    print(f"Installing vaultgen into {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    # Python compiles a module at its first use, and most of the libraries' are never used.
    command = [*pip, "install", "--no-compile", "--editable", ".[test]" if testing else "."]
    if subprocess.call(command, cwd=CHECKOUT):
        sys.exit("The installation failed; pip's message above says why.")
    installed.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit("vaultgen needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    install(testing)
    command = [*PYTEST, *arguments[1:]] if testing else ["vaultgen", *arguments]
    command = [str(PYTHON), "-m", *command]
    if testing:
        os.chdir(CHECKOUT)
    if os.name != "nt":  # In this very process, so that whatever ends it ends the command.
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as run:
        try:
            return run.wait()
        except KeyboardInterrupt:  # The command got it too, and is tidying up.
            return run.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
