"""The data that a note works on: the vault's own or, where they will not do, a built-in set."""

from dataclasses import dataclass
from typing import NamedTuple

from vaultgen.data.dataset import Dataset
from vaultgen.data.read import read_source
from vaultgen.data.source import About, Source
from vaultgen.evaluation.inspection.plane import Plane, choose_plane
from vaultgen.loading.sources import PLANE_SOURCE, borrowing, reading_arguments
from vaultgen.notes.context import Context


class ExampleData(NamedTuple):
    """The data that a note works on. `borrowed` says that they are not the vault's."""

    data: Dataset
    about: About
    borrowed: bool


@dataclass(frozen=True, eq=False)
class ExamplePlane:
    """The two features that teaching figures and worked examples use."""

    plane: Plane
    about: About
    borrowed: bool

    @property
    def private(self) -> bool:
        """Whether its points are rows of a user's table."""
        return self.about.built_in is None


async def borrow(context: Context, name: str) -> Source:
    """A bundled set, split with the vault's seed."""
    return await context.run(read_source, *reading_arguments(borrowing(context.settings, name)))


async def data_or_digits(context: Context, suitable: bool) -> ExampleData:
    """The vault's data if they are `suitable`, and otherwise the built-in digits."""
    source = context.source if suitable else await borrow(context, "digits")
    return ExampleData(source.data, source.about, borrowed=not suitable)


async def two_features(context: Context) -> ExamplePlane:
    """Two features of the vault's data or, if no pair draws well, of the wines."""
    if plane := await context.run(choose_plane, context.data, seconds=1):
        return ExamplePlane(plane.named_as(context.data), context.about, borrowed=False)
    return await borrowed_features(context)


async def borrowed_features(context: Context) -> ExamplePlane:
    """Two features of the wines."""
    source = await borrow(context, PLANE_SOURCE)
    plane = await context.run(choose_plane, source.data, seconds=1)
    assert plane, "the built-in set has continuous features, in very different units"
    return ExamplePlane(plane.named_as(source.data), source.about, borrowed=True)
