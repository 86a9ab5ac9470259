"""Finds text in an SVG figure that is clipped or that runs into other text, in a real browser."""

_FAULTS = """() => {
  const frame = document.querySelector('svg').getBoundingClientRect();
  const texts = [...document.querySelectorAll('text')].filter(t => t.textContent.trim())
    .map(t => ({name: t.textContent, box: t.getBoundingClientRect()}));
  const faults = [];
  texts.forEach(({name, box}, at) => {
    if (box.left < frame.left - 1 || box.right > frame.right + 1
        || box.top < frame.top - 1 || box.bottom > frame.bottom + 1)
      faults.push(`clipped: ${name}`);
    for (const other of texts.slice(at + 1)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 2.5 && down > 2.5) faults.push(`overlap: ${name} / ${other.name}`);
    }
  });
  return faults;
}"""


def text_faults(page, svg_path):
    page.set_content(svg_path.read_text(encoding="utf-8"))
    return page.evaluate(_FAULTS)
