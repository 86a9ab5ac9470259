"""What was done with a user's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Audit:
    findings: tuple[str, ...] = ()
