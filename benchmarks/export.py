"""How export compares with bare Python-Markdown, and how it grows with the vault.

Run `python benchmarks/export.py`; it exits with 1 if a ratio misses its limit.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, median

import markdown

from vaultgen.obsidian.properties import split_note
from vaultgen.site.export import export

SMALL, LARGE = 200, 2000
SYLLABLES = ("ka", "lo", "mi", "ren", "tas", "vor", "ne", "sul", "pri", "do", "an", "e")


def note(rng: random.Random, notes: int) -> str:
    """About 4 KB with all the usual syntax. No two notes share a sentence or a line of code."""

    def words(count: int) -> str:
        return " ".join("".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(count))

    def link(subpath: str = "") -> str:
        return f"[[Note {rng.randrange(notes)}{subpath}]]"

    def paragraph() -> str:
        return (
            f"{words(22)} {link()} {words(18)} **{words(2)}**, {words(16)} "
            f"$x_{rng.randrange(99)}^2$ {words(12)} `{words(1)}`."
        )

    rows = [f"| {words(2)} | {rng.random():.3f} | {rng.random():.3f} |" for _ in range(4)]
    code = [f'{words(1)} = fit("{words(2)}", k={rng.randrange(99)})' for _ in range(4)]
    blocks = [
        f"---\ntags: [topic/t{rng.randrange(notes // 10)}]\ndescription: {words(9)}\n---",
        f"{paragraph()} See [[Home]]. ^summary",
        "## Idea",
        paragraph(),
        f"$$\n\\frac{{a_{rng.randrange(99)}}}{{b + c}} = {rng.random():.3f}\n$$",
        paragraph(),
        f"> [!tip]- {words(3)}\n> {paragraph()}",
        "## Results",
        "\n".join(["| Model | Precision | Recall |", "|---|--:|--:|", *rows]),
        f"- {words(9)} {link('#Idea')}\n    - {words(8)}\n- [ ] {words(7)} =={words(2)}==",
        "\n".join(["```python", *code, "```"]),
        paragraph(),
        f"!{link('#^summary')}" if rng.random() < 0.25 else words(20),
        paragraph(),
    ]
    return "\n\n".join(blocks) + "\n"


def write_vault(vault: Path, notes: int) -> list[str]:
    """Returns the bodies. Every note links to Home, whose backlinks grow with the vault."""
    rng, bodies = random.Random(0), []
    for number in range(notes):
        file = vault / f"Folder {number // 50}" / f"Note {number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text := note(rng, notes), encoding="utf-8")
        bodies.append(split_note(text)[1])
    (vault / "Home.md").write_text("Start at [[Note 0]].\n", encoding="utf-8")
    return bodies


def convert_bare(bodies: list[str]) -> None:
    """No extension, no file, and one converter for all notes: the cheapest use there is."""
    converter = markdown.Markdown()
    for body in bodies:
        converter.reset().convert(body)


def export_afresh(vault: Path) -> Path:
    site = Path(tempfile.mkdtemp(dir=vault.parent))
    if problems := export(vault, site).problems:
        sys.exit("\n".join(problems))
    return site


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--repeats", type=int, default=5, help="the median ratio counts")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter

    def seconds(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        write_vault(small, SMALL)
        bodies = write_vault(large, LARGE)
        # These first exports also load the templates and the lexer.
        small_bytes, large_bytes = (
            sum(file.stat().st_size for file in export_afresh(vault).rglob("*") if file.is_file())
            for vault in (small, large)
        )
        # The small vault is timed over as many notes as the large, so that noise hits both alike.
        runs = []
        for _ in range(arguments.repeats):
            before = seconds(partial(convert_bare, bodies))
            large_time = seconds(partial(export_afresh, large))
            bare_time = (before + seconds(partial(convert_bare, bodies))) / 2
            small_time = fmean(
                seconds(partial(export_afresh, small)) for _ in range(LARGE // SMALL)
            )
            runs.append((small_time, large_time, bare_time))
    small_time, large_time, bare_time = map(median, zip(*runs, strict=True))
    print("Against bare Python-Markdown, round by round:", *(f"{b / c:.2f}" for _, b, c in runs))

    print(f"Export of {SMALL:,} notes: {small_time:.2f} s, {small_bytes / 1e6:.1f} MB")
    print(f"Export of {LARGE:,} notes: {large_time:.2f} s, {large_bytes / 1e6:.1f} MB")
    print(f"Bare Python-Markdown on {LARGE:,} notes: {bare_time:.2f} s")
    ratios = [
        ("time against bare Python-Markdown", median(b / c for _, b, c in runs), 3),
        ("time against the small vault", median(b / a for a, b, _ in runs), 12),
        ("size against the small vault", large_bytes / small_bytes, 12),
    ]
    for name, ratio, limit in ratios:
        print(f"{name}: {ratio:.2f} (limit {limit}) {'ok' if ratio <= limit else 'MISSED'}")
    return int(any(ratio > limit for _, ratio, limit in ratios))


if __name__ == "__main__":
    sys.exit(main())
