"""What a build that stays running looks at, to tell whether another is due."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultgen.environment import libraries
from vaultgen.environment.resources import NOTE_TEMPLATES, PACKAGE
from vaultgen.environment.watcher import Stamps, stamps_of
from vaultgen.errors import InputError
from vaultgen.settings import SETTINGS_FILE, TEMPLATE_SUFFIX, LessonSettings, ModelSettings
from vaultgen.settings.choices import Choices, with_choices
from vaultgen.settings.config import default_text, parse_settings, read_text
from vaultgen.sync.conflicts import conflict_lines
from vaultgen.sync.listing import list_folder
from vaultgen.sync.markers import marker_line
from vaultgen.sync.stamps import front_matter

# A property, with the lines that continue it.
_PARAMETER = re.compile(rb"""^["']?param_.*(?:\n(?:[ \t]|- ).*)*""", re.M)


class Sight(NamedTuple):
    """Two are equal unless something between them calls for a build."""

    settings: Stamps
    sources: Stamps  # The data and the user's Python, which jobs read.
    templates: Stamps
    notes: dict[str, tuple[list[bytes], bool]]  # `param_` properties, and whether git left markers.
    libraries: dict[str, str]


class _Reading(NamedTuple):
    stamp: object
    parameters: list[bytes]
    has_markers: bool
    has_conflict: bool


class Triggers:
    def __init__(self, vault: Path) -> None:
        self.sources: list[Path] = []  # Those that are absent too.
        self.templates: list[Path] = []
        self._vault = vault
        self._readings: dict[str, _Reading] = {}
        self._bundled = sorted(NOTE_TEMPLATES.rglob("*.j2"))
        self._code = self._own_code()

    def look(self, choices: Choices) -> Sight:
        settings = stamps_of([self._vault / SETTINGS_FILE])
        with suppress(InputError, OSError):  # The build will say what is wrong.
            self.sources = self._list_sources(choices)
        documents = list_folder(self._vault).documents()
        own = [self._vault / path for path in documents if path.endswith(TEMPLATE_SUFFIX)]
        self.templates = [*(path.resolve() for path in own), *self._bundled]
        self._readings = {
            path: self._read(path) for path in documents if not path.endswith(TEMPLATE_SUFFIX)
        }
        notes = {
            path: (reading.parameters, reading.has_markers)
            for path, reading in self._readings.items()
            if reading.parameters or reading.has_markers
        }
        templates = stamps_of([*own, *self._bundled])
        return Sight(settings, stamps_of(self.sources), templates, notes, libraries.on_disk())

    def conflicts(self) -> list[str]:
        """The notes that held a callout with the user's version, at the last look."""
        return sorted(path for path, reading in self._readings.items() if reading.has_conflict)

    def vaultgen_has_changed(self) -> bool:
        return self._own_code() != self._code

    def _own_code(self) -> Stamps:
        return stamps_of(PACKAGE.rglob("*.py"))

    def _list_sources(self, choices: Choices) -> list[Path]:
        saved = read_text(self._vault)
        text = with_choices(default_text() if saved is None else saved, self._vault, choices)
        settings = parse_settings(text, self._vault)
        owners: list[ModelSettings | LessonSettings] = [
            *settings.models,
            *settings.course.user_lessons,
        ]
        packages = sorted({name for owner in owners for name in settings.packages_of(owner)})
        unreleased = [file for name in packages for file in libraries.working_files(name)]
        own = [*settings.data_files(), *settings.model_files(), *settings.lesson_files()]
        return [*own, *unreleased]

    def _read(self, path: str) -> _Reading:
        file = self._vault / path
        stamp, last = stamps_of([file]).get(file), self._readings.get(path)
        if last and last.stamp == stamp:
            return last
        content = b""
        with suppress(OSError):
            content = file.read_bytes()
        return _Reading(
            stamp,
            _PARAMETER.findall(front_matter(content)),
            marker_line(path, content) is not None,
            bool(conflict_lines(content.decode(errors="replace"))),
        )
