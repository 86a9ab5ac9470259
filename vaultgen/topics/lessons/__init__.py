"""What a model's note teaches. Each kind has a module with `async def teach(study, result)`."""

from collections.abc import Mapping
from typing import NamedTuple

from vaultgen.writing.note import Plot


class Teaching(NamedTuple):
    """A lesson's share. Its template also gets `model`, `result`, `report` and `first`."""

    values: Mapping[str, object] = {}
    figures: Mapping[str, Plot] = {}
    results: Mapping[str, str] = {}
