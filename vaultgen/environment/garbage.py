"""The garbage collector's pace, in processes that are vaultgen's own."""

import gc


def collect_rarely() -> None:
    """At Python's own pace, a tenth of an import or of a rebuild goes into collections."""
    gc.set_threshold(50_000)  # New objects between two collections.
