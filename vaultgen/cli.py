"""The `vaultgen` command. Each subcommand imports only what it needs."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from vaultgen.environment.garbage import collect_rarely
from vaultgen.errors import InputError
from vaultgen.summary import printable

if TYPE_CHECKING:
    from vaultgen.commands.watch import Task, WatchLoop
    from vaultgen.environment.watcher import Watcher

DONE, PROBLEMS, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can print 猫.
    options = _parser().parse_args(arguments)
    collect_rarely()
    try:
        return PROBLEMS if options.command(options) else DONE
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        print(
            f"Error: {error.strerror or error}{where}. Mend that, and run the command again.",
            file=sys.stderr,
        )
        return PROBLEMS
    except KeyboardInterrupt:
        print("Interrupted. Nothing is lost: run the command again to finish.", file=sys.stderr)
        return INTERRUPTED


def _build(options: argparse.Namespace) -> Sequence[object]:
    from vaultgen.commands.build import build
    from vaultgen.settings.choices import Choices

    choices = Choices(options.data, options.target, options.positive, options.header)
    if options.watch:
        from vaultgen.commands.watched_build import WatchedBuild

        _watch(options.vault, WatchedBuild(options.vault, choices), "build")
        return ()
    report = build(options.vault, choices)
    _print(report.lines())
    return report.problems


def _fill(options: argparse.Namespace) -> Sequence[object]:
    from vaultgen.commands.fill import fill

    if options.watch:
        from vaultgen.commands.watched_fill import WatchedFill

        _watch(options.vault, WatchedFill(options.vault), "fill")
        return ()
    report = fill(options.vault)
    _print(report.lines())
    return report.problems


def _watch(folder: Path, task: "AbstractContextManager[Task]", command: str) -> None:
    # The first build saves the choices, so a restart needs none.
    restart = [command, str(folder.absolute()), "--watch"]
    with _until_stopped(folder) as watcher, _watch_loop(folder, watcher, task, restart) as loop:
        loop.update()
        _print([f"Watching {folder} (Ctrl+C stops it)"], sys.stderr)
        while True:
            watcher.wait()
            loop.update()


@contextmanager
def _watch_loop(
    folder: Path,
    watcher: "Watcher",
    task: "AbstractContextManager[Task]",
    restart_arguments: Sequence[str],
) -> Iterator["WatchLoop"]:
    """A loop that runs the task after each change. After an upgrade, the command starts again."""
    from vaultgen.commands.watch import Upgraded, WatchLoop
    from vaultgen.environment.installation import restart

    try:
        with task as entered:
            yield WatchLoop(folder, entered, watcher, _print)
    except Upgraded:
        restart(restart_arguments)


@contextmanager
def _until_stopped(vault: Path) -> Iterator["Watcher"]:
    """Watches the vault until Ctrl+C or SIGTERM, which end the command without an error."""
    from vaultgen.environment.watcher import Watcher

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), Watcher(vault) as watcher:
            yield watcher
    finally:
        signal.signal(signal.SIGTERM, before)


def _check(options: argparse.Namespace) -> Sequence[object]:
    from vaultgen.commands.check import check

    report = check(options.vault)
    count = len(report.problems)
    _print(f"Notice: {notice}" for notice in report.notices)
    _print([*report.problems, f"{count or 'No'} problem{'s' * (count != 1)} found."])
    return report.problems


def _export(options: argparse.Namespace) -> Sequence[object]:
    from vaultgen.site.export import export

    report = export(options.vault, options.site)
    _print(report.lines())
    return report.problems


def _predict(options: argparse.Namespace) -> Sequence[object]:
    from vaultgen.commands.predict.command import predict_file

    with _output_withheld():
        rows = predict_file(
            options.vault, options.file, options.model, options.output, options.keep, options.refit
        )
    _print([rows.summary, *(f"Notice: {notice}" for notice in rows.notices)], sys.stderr)
    _print((f"Problem: {problem}" for problem in rows.problems), sys.stderr)
    if options.output:
        return rows.problems
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        rows.write(sys.stdout)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has enough, as `head` does. Python flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return rows.problems


@contextmanager
def _output_withheld() -> Iterator[None]:
    """What a model's compiled code prints, in any worker, goes to standard error."""
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(output, 1)
        os.close(output)


def _serve(options: argparse.Namespace) -> Sequence[object]:
    vault, port = options.vault, options.port
    with _until_stopped(vault) as watcher:
        from vaultgen.site.serve import serve

        if options.build:
            from vaultgen.commands.watched_build import WatchedBuild

            restart = ["serve", str(vault.absolute()), "--build", f"--port={port}"]
            with _watch_loop(vault, watcher, WatchedBuild(vault), restart) as loop:
                serve(vault, watcher, port=port, rebuild=loop.update)
        else:
            serve(vault, watcher, port=port)
    return ()


def _print(lines: Iterable[str], file: TextIO | None = None) -> None:
    for line in lines:
        print(printable(line), file=file, flush=True)


def _path(typed: str) -> Path:
    if not typed:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(typed).expanduser()


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("vaultgen", version("vaultgen"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vaultgen",
        description="Trains classifiers and writes what they teach into an Obsidian vault.",
        epilog="Exit status: 0 done; 1 done, with problems listed; 2 bad input, nothing written.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: object, purpose: str, folder: str = "VAULT"
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )
        added.add_argument("vault", type=_path, metavar=folder, help="the vault's folder")
        added.set_defaults(command=run)
        return added

    build = command("build", _build, "create the vault, or bring it up to date")
    build.epilog = "These choices are saved in VAULT/vaultgen.toml, which also declares the models."
    build.add_argument(
        "--data",
        metavar="SOURCE",
        help="digits (the default), mnist, iris, wine, breast_cancer, a table file (CSV, TSV, "
        "a workbook, Parquet, ARFF or JSON, also in gzip or zip), a folder with one "
        "subfolder of pictures or texts for each class, or a folder of IDX files",
    )
    build.add_argument("--target", metavar="COLUMN", help="the table's column to predict")
    build.add_argument("--positive", metavar="CLASS", help="the class to tell from the rest")
    build.add_argument(
        "--no-header",
        dest="header",
        action="store_const",
        const=False,
        help="the table's first row is data; name columns by position, from 1",
    )
    build.add_argument(
        "--watch", action="store_true", help="stay running, and rebuild when an input changes"
    )
    fill = command("fill", _fill, "compute the blocks and live values in your notes", "FOLDER")
    fill.epilog = "It works in any Obsidian vault, needs no settings, and writes no course."
    fill.add_argument(
        "--watch", action="store_true", help="stay running, and fill again when a file changes"
    )
    command("check", _check, "list stale notes and broken links; train nothing, write nothing")
    predict = command("predict", _predict, "write a model's answers for new rows, as CSV")
    predict.add_argument(
        "file",
        type=_path,
        metavar="FILE",
        help="a table, a picture or a folder, as the models were trained on",
    )
    predict.add_argument(
        "--model", metavar="NAME", help="as in [models.NAME]; by default the model of Findings"
    )
    predict.add_argument(
        "--output", type=_path, metavar="FILE", help="save the CSV there, instead of printing it"
    )
    predict.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help="copy this column, such as an id, into the output; may be given several times",
    )
    predict.add_argument(
        "--refit", action="store_true", help="first train on all labelled rows, the test set too"
    )
    export = command("export", _export, "write a static site from any Obsidian vault")
    export.add_argument(
        "site", type=_path, metavar="SITE", help="a new folder, or an earlier export"
    )
    serve = command("serve", _serve, "preview the site on this computer, reloading on change")
    serve.add_argument(
        "--build",
        action="store_true",
        help="also regenerate when an input changes, as `build --watch` does",
    )
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    return parser
