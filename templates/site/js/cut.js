// The interactive figure of precision and recall.

/** Move a cut along a few samples in the order of their scores: precision and recall follow. */
function cutFigure({ names, scores, labels, positive }) {
  const samples = names.map((name, at) => ({ name, score: scores[at], label: labels[at] }))
    .sort((one, other) => one.score - other.score);
  const positives = samples.filter(({ label }) => label).length;
  // `cut` is the position of the first sample that is called positive.
  const widget = makeWidget({ cut: samples.findIndex(({ score }) => score >= 0) }, ({ cut }) => {
    const tp = samples.slice(cut).filter(({ label }) => label).length;
    return { tp, fp: samples.length - cut - tp, fn: positives - tp };
  });

  const line = html("div", { class: "cut-line" }, samples.map(({ name, label }, at) => widget.live(
    button({ class: label ? "positive" : "", "aria-label": `Cut before this ${name}` }, String(name), () => widget.change({ cut: at })),
    (sample, { cut }) => {
      sample.classList.toggle("called", at >= cut);
      sample.classList.toggle("first", at === cut);
    })));

  return {
    widget,
    hint: `Move the threshold. The shaded samples are called ${positive}.`,
    parts: [
      line,
      widget.slider("Threshold", "cut", [...samples.keys()], (at) => formatNumber(samples[at].score)),
      html("div", { class: "formulas", role: "status" }, precisionAndRecall(widget, 2)),
    ],
  };
}
