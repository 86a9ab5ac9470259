"""Runs a note's template."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from jinja2 import (
    BytecodeCache,
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateRuntimeError,
)
from jinja2.bccache import Bucket

from vaultgen.environment.libraries import version
from vaultgen.environment.resources import NOTE_TEMPLATES
from vaultgen.jobs.code import code_hash
from vaultgen.jobs.store import Absent, Store
from vaultgen.notes import filters, formats
from vaultgen.notes.note import WrittenNote
from vaultgen.notes.reflow import reflow
from vaultgen.notes.tag_lines import TagLines


class _Compiled(BytecodeCache):
    """Keeps compiled templates in the cache."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._suffix = f"{code_hash(__name__)}-{version('jinja2')}"

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Absent):
            bucket.bytecode_from_string(self._store.get(f"template-{bucket.key}-{self._suffix}"))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._store.put(f"template-{bucket.key}-{self._suffix}", bucket.bytecode_to_string())


class Renderer:
    """Runs the built-in templates. All get the `shared` values and the `extra` filters."""

    def __init__(
        self, store: Store, shared: Mapping[str, object], extra: Mapping[str, Callable[..., Any]]
    ) -> None:
        self._environment = Environment(
            loader=FileSystemLoader(NOTE_TEMPLATES),
            extensions=[TagLines, "jinja2.ext.do"],
            undefined=StrictUndefined,
            autoescape=True,
            finalize=formats.show,
            bytecode_cache=_Compiled(store),
            auto_reload=False,
        )
        self._environment.filters.update({**formats.FILTERS, **filters.FILTERS, **extra})
        self._environment.globals.update(shared, formula=filters.formula, latex=filters.latex)
        self._environment.globals["say"] = self._environment.get_template("_common.j2").module

    def render(self, note: WrittenNote, notes: Sequence[WrittenNote] = ()) -> None:
        """Fills in `note`. An overview, such as Home, also reads the other `notes`."""
        template = self._environment.get_template(f"{note.template}.md.j2")
        gathered = note.draft.overview(notes) if note.draft.overview else {}
        own = {"verdict": note.draft.verdicts, "written": note}
        module = template.make_module({**note.draft.values, **gathered, **own})
        note.body = reflow(str(module))
        if "description" not in vars(module):
            raise TemplateRuntimeError(f'{template.name} needs {{% set description = "…" %}}.')
        note.description = str(vars(module)["description"])
        note.aliases = list(vars(module).get("aliases", []))
        note.tags = list(vars(module).get("tags", []))
