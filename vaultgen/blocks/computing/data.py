"""Reads the data of a block, by the same route as those of the settings."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from vaultgen.blocks.folder import MOONS
from vaultgen.blocks.request import Request
from vaultgen.course.examples.moons import moons
from vaultgen.data.builtin import column_name
from vaultgen.data.read import read_source
from vaultgen.data.source import About, Source
from vaultgen.data.split import stratified_folds
from vaultgen.environment.resources import cache_folder
from vaultgen.errors import InputError, did_you_mean
from vaultgen.jobs.run import Runner
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings import Settings
from vaultgen.sync.stamps import digest

_MOONS = About("the two moons", "moon", "stratified", MOONS, "point")


async def read_data(request: Request, run: Runner) -> Source:
    """With only the block's `features`, if it names any."""
    settings = request.settings
    if settings.data.source == MOONS:
        data = (await run(moons)).data
        folds = await run(stratified_folds, data.train.y, settings.data.fold_count)
        source = Source(replace(data, folds=folds, seed=settings.seed), _MOONS)
    else:
        with settings_with_file(request) as saved:
            source = await run(read_source, *reading_arguments(saved))
    if request.table:
        source = replace(source, about=replace(source.about, name=data_name(request)))
    if features := request.spec and request.spec.features:
        columns = dict.fromkeys(_column(name, source) for name in features)
        source = replace(source, data=source.data.select(list(columns)))
    return source


def data_name(request: Request) -> str:
    source = request.settings.data.source
    return f"the table {source}" if request.table else request.settings.path(source).name


@contextmanager
def settings_with_file(request: Request) -> Iterator[Settings]:
    """A table in the note is saved in the cache's folder while it is read."""
    settings = request.settings
    if not request.table:
        yield settings
        return
    content = request.table.encode()
    folder = cache_folder() / f"table-{os.getpid()}"
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    file = folder.resolve() / f"{digest(content)}.csv"
    file.write_bytes(content)
    try:
        yield replace(settings, data=replace(settings.data, source=str(file), header=True))
    except InputError as error:
        raise InputError(str(error).replace(str(file), f"`{settings.data.source}`")) from None
    finally:
        file.unlink()
        folder.rmdir()


def _column(wanted: str, source: Source) -> int:
    """A feature by its name, in any case, with or without its unit: `petal_length`, say."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().replace("_", " ").split())

    features = source.data.features
    for spell in (str, plain, lambda name: plain(re.sub(r"\(.*\)$", "", name))):
        found = [
            at
            for at, each in enumerate(features)
            if spell(wanted) in (spell(each.name), spell(column_name(each, source.about)))
        ]
        if len(found) == 1:
            return found[0]
    hint = did_you_mean(wanted, [feature.name for feature in features])
    if source.data.images:
        hint = f'Name a pixel by its row and column, in quotes: `"{features[0].name}"`.'
    raise InputError(
        f"`features` names `{wanted}`, which is no feature of {source.about.name}. {hint}"
    )
