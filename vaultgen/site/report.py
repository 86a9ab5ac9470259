"""What an export did, and what it left out."""

from dataclasses import dataclass, field

from vaultgen.summary import Summary


@dataclass(frozen=True, slots=True)
class Withheld:
    path: str
    reason: str


@dataclass(slots=True, repr=False)
class ExportReport(Summary):
    pages: int = 0
    attachments: int = 0
    withheld: list[Withheld] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # limits of the site; nothing to repair
    problems: list[str] = field(default_factory=list)
    # The problems that cost a whole page, by its path.
    unreadable: dict[str, str] = field(default_factory=dict)

    def add_unreadable(self, path: str, reason: str) -> None:
        self.unreadable[path] = f"{path}: not published, because {reason}"
        self.problems.append(self.unreadable[path])

    def lines(self) -> list[str]:
        """The report for a terminal, problems last."""
        pages, attachments = _count(self.pages, "page"), _count(self.attachments, "attachment")
        return [
            f"Exported {pages} and {attachments}.",
            *_section("Withheld", [f"{file.path}: {file.reason}" for file in self.withheld]),
            *_section("Notices", self.notices),
            *_section("Problems", self.problems),
        ]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _section(title: str, entries: list[str]) -> list[str]:
    return [f"{title} ({len(entries):,}):", *(f"  {entry}" for entry in entries)] if entries else []
