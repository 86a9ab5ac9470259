"""Draws a plot as an SVG that says whether it shows private rows."""

from vaultgen.jobs.run import Runner
from vaultgen.notes.note import Plot
from vaultgen.obsidian.rows import Mark, marked
from vaultgen.plots.svg import draw_svg


async def marked_svg(plot: Plot, private: bool, names: object, run: Runner) -> bytes:
    """A private one carries its public version. `names` are the classes', which key the job."""
    drawing, public = run(draw_svg, plot.function, plot.arguments, names, draws=True), None
    other = await plot.public_version() if private and plot.public_version else None
    if other and not other.shows_rows:
        public = await run(draw_svg, other.function, other.arguments, names, draws=True)
    return marked(await drawing, Mark(private, public))
