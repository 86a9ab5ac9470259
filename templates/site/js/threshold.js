// The interactive figure of a decision threshold.
/** Each threshold with enough digits to be taken neither for a neighbour, nor for 1. */
const thresholdLabels = (thresholds) => thresholds.map((value, at) => {
  const others = [thresholds[at - 1], thresholds[at + 1], 1].filter((other) => other !== undefined && other !== value);
  const room = Math.min(...others.map((other) => Math.abs(other - value))) / 20;
  let digits = Math.abs(value) >= 1000 ? 7 : 4;
  while (digits < 17 && Math.abs(Number(value.toPrecision(digits)) - value) > room) digits += 1;
  return formatNumber(value, digits);
});

/** Drag the threshold: the confusion matrix, the formulas and the points on both curves follow. */
function thresholdFigure(data) {
  const { thresholds, target } = data;
  const labels = thresholdLabels(thresholds);
  const rows = thresholds.map((threshold, at) => {
    const [tp, fp] = [data.tp[at], data.fp[at]];
    return {
      threshold, tp, fp, fn: data.positives - tp, tn: data.negatives - fp,
      precision: tp / (tp + fp), recall: tp / data.positives, fpr: fp / data.negatives,
    };
  });
  const widget = makeWidget({ at: data.start }, ({ at }) => rows[at]);
  const rate = (name) => (row) => fixed(row[name], 4);
  const chooseNearest = (distance) => widget.change({ at: indexOfLeast(rows.map(distance)) });

  const cell = (name, kind) => html("td", { class: kind },
    widget.text((row) => fixed(row[name], 0), "strong"), html("small", {}, name.toUpperCase()));
  const head = (scope, words, label) => html("th", { scope }, words, html("br"), html("b", {}, label));
  const matrix = html("table", { class: "matrix", "aria-label": "Confusion matrix" },
    html("tr", {}, html("td"), head("col", "predicted", data.negative), head("col", "predicted", data.positive)),
    html("tr", {}, head("row", "actual", data.negative), cell("tn", "right"), cell("fp", "wrong")),
    html("tr", {}, head("row", "actual", data.positive), cell("fn", "wrong"), cell("tp", "right")));

  /** The wanted precision as a level, with a ring where it is first reached. */
  function markTarget(plot, across) {
    if (!target) return;
    plot.line("target", plot.limits[0].map((end) => [end, target.precision]));
    if (target.at !== null) plot.dot("ring", [rows[target.at][across], rows[target.at].precision]);
  }

  const [low, high] = [thresholds[0], thresholds.at(-1)];
  const sweep = widget.plot({
    limits: [low < high ? [low, high] : [low - 1, high + 1], [0, 1]], height: 200,
    names: [`Threshold on the ${data.score_name}`, "Precision, recall"],
    onPoint: (x) => chooseNearest((row) => Math.abs(row.threshold - x)),
  }, (plot) => {
    markTarget(plot, "threshold");
    plot.line("cursor", ({ threshold }) => [[threshold, 0], [threshold, 1]]);
    for (const name of ["precision", "recall"]) {
      const points = rows.map((row) => [row.threshold, row[name]]);
      // Stairs would claim that nothing changes between two stops.
      plot.line(`curve ${name}`, data.sparse ? points : stairs(points));
      plot.dot(`dot ${name}`, (row) => [row.threshold, row[name]]);
    }
  });

  const curve = (across, up, names, join, chance) => widget.plot({
    names, onPoint: (x, y) => chooseNearest((row) => Math.hypot(row[across] - x, row[up] - y)),
  }, (plot) => {
    plot.line("guide", chance);
    if (up === "precision") markTarget(plot, across);
    plot.line("curve", join(rows.map((row) => [row[across], row[up]]).reverse()));
    plot.dot("dot", (row) => [row[across], row[up]]);
  });
  const share = data.positives / (data.positives + data.negatives);
  const wanted = target && `${percent(target.precision)} precision`;
  const reached = target && target.at !== null;

  return {
    widget,
    hint: "Drag the threshold, or a point on either curve.",
    parts: [
      widget.readout({ Threshold: ({ at }) => labels[at], Precision: rate("precision"), Recall: rate("recall") }),
      legend([["var(--blue)", "Precision"], ["var(--red)", "Recall"],
        ...(target ? [["var(--green)", `Target: ${wanted}${reached ? "" : ", never reached"}`]] : [])]),
      sweep,
      widget.slider("Threshold", "at", [...rows.keys()], (at) => labels[at]),
      ...(reached ? [widget.actions({ [`Go to ${wanted}`]: { at: target.at } })] : []),
      pair(matrix, html("div", { class: "formulas" }, precisionAndRecall(widget, 4))),
      pair(
        curve("recall", "precision", ["Recall", "Precision"], precisionSteps, [[0, share], [1, share]]),
        curve("fpr", "recall", ["False positive rate", "True positive rate"],
          (points) => [[0, 0], ...points], [[0, 0], [1, 1]])),
    ],
  };
}
