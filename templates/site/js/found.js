// On arriving from search: marks the words in `?find=`, and shows the passage that `&in=` quotes.
{
  const query = new URLSearchParams(location.search);
  const stemsIn = (text) => new Set(Words.all(text ?? "").map(Words.stem));
  const [wanted, quoted] = ["find", "in"].map((name) => stemsIn(query.get(name)));
  const BLOCKS = "p, li, tr, dt, dd, pre, summary, figcaption, .p, h1, h2, h3, h4, h5, h6";

  /** The text nodes and formulas of an element, in order. */
  const pieces = (node) => {
    if (node.nodeType === Node.TEXT_NODE || node.matches(".math")) return [node];
    return node.matches("svg, button, .interactive") ? [] : [...node.childNodes].flatMap(pieces);
  };
  const textOf = (piece) => piece.data ?? (piece.dataset.tex ?? piece.textContent).replaceAll("_", "");

  const mark = (block) => {
    for (const piece of pieces(block)) {
      if (!Words.places(textOf(piece), wanted).length) continue;
      if (piece.data) piece.replaceWith(...Words.marked(piece.data, wanted));
      else piece.classList.add("found");
    }
  };

  /** The innermost block from the anchor on that has most of the quoted words. */
  const passage = () => {
    const anchor = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const isAhead = (block) =>
      !anchor || anchor.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING;
    let [best, most] = [null, 0];
    for (const block of findAll(`main :is(${BLOCKS})`).filter(isAhead)) {
      const stems = stemsIn(pieces(block).map(textOf).join(" "));
      const shared = [...quoted].filter((stem) => stems.has(stem)).length;
      if (shared > most || (shared === most && best?.contains(block))) [best, most] = [block, shared];
    }
    return [anchor, best].filter(Boolean);
  };

  if (query.has("find")) {
    addEventListener("load", () => {
      const blocks = passage();
      blocks.forEach(mark);
      history.replaceState(history.state, "", location.pathname + location.hash);
      const block = blocks.at(-1);
      unfoldAround(block);
      const shown = block?.querySelector("mark, .found") ?? block;
      // The heading stays in sight if the match is near it.
      if (shown?.getBoundingClientRect().bottom > 0.7 * innerHeight) shown.scrollIntoView({ block: "center" });
    });
  }
}
