"""The progress bar, on standard error. It appears only once there is something to compute."""

import sys
import time
from typing import Any, Self

_LOG_EVERY = 15  # Seconds between lines, where standard error is a file and not a terminal.


class ProgressBar:
    def __init__(self) -> None:
        self._bar: Any = None
        self._share = 0.0
        self._logged = -float("inf")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def update(self, done: float, total: float, doing: str) -> None:
        # Finished jobs bring new ones, such as figures, so the total leaves room for those.
        self._share = max(self._share, done / (1.02 * total + 5))
        if sys.stderr.isatty():
            self._draw(doing)
        elif time.monotonic() - self._logged > _LOG_EVERY:
            self._logged = time.monotonic()
            print(f"{self._share:4.0%} Working on {doing}", file=sys.stderr, flush=True)

    def _draw(self, doing: str) -> None:
        if self._bar is None:
            from tqdm import tqdm

            layout = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
            self._bar = tqdm(total=1, bar_format=layout, leave=False, dynamic_ncols=True)
        self._bar.n = self._share
        self._bar.set_description_str(doing)
