"""The wines as the first lessons tell of them: the same ones, whatever a vault's seed and data."""

from vaultgen.data.builtin import read_bundled
from vaultgen.data.source import Source
from vaultgen.evaluation.inspection.plane import plane_of
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import ExamplePlane

TEST_SIZE, FOLDS, SEED = 0.25, 3, 42
USUAL_PAIR = ("flavanoids", "colour intensity")


async def fixed_source(context: Context, name: str) -> Source:
    """A bundled set, split as in a vault with the default settings."""
    return await context.run(read_bundled, name, TEST_SIZE, FOLDS, SEED)


async def wines(context: Context, pair: tuple[str, str] = USUAL_PAIR) -> ExamplePlane:
    """Two features of the wines, split the same way in every vault."""
    source = await fixed_source(context, "wine")
    across, up = map([feature.name for feature in source.data.features].index, pair)
    plane = await context.run(plane_of, source.data, (across, up))
    assert plane, "any two of their features draw well"
    return ExamplePlane(plane.named_as(source.data), source.about, borrowed=True)
