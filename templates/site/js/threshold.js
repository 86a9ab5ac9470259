/** Drag the threshold: the confusion matrix, the formulas and the points on both curves follow. */
function thresholdFigure(data) {
  const rows = data.thresholds.map((threshold, at) => {
    const [tp, fp] = [data.tp[at], data.fp[at]];
    return {
      threshold, tp, fp, fn: data.positives - tp, tn: data.negatives - fp,
      precision: tp / (tp + fp), recall: tp / data.positives, fpr: fp / data.negatives,
    };
  });
  let current = data.start;
  let markers = [];

  const value = (name) => html("output", { "data-value": name, "aria-live": "off" });
  const cell = (name, kind) => html("td", { class: kind }, value(name), html("small", {}, name.toUpperCase()));
  const head = (scope, words, label) => html("th", { scope }, words, html("br"), html("b", {}, label));
  const matrix = html("table", { class: "matrix", "aria-label": "Confusion matrix" },
    html("tr", {}, html("td"), head("col", "predicted", data.negative), head("col", "predicted", data.positive)),
    html("tr", {}, head("row", "actual", data.negative), cell("tn", "right"), cell("fp", "wrong")),
    html("tr", {}, head("row", "actual", data.positive), cell("fn", "wrong"), cell("tp", "right")));

  const fraction = (above, ...below) =>
    html("span", { class: "fraction" }, html("span", {}, above), html("span", {}, below));
  const formula = (name, mistake) => html("div", { class: "formula" },
    html("b", { class: name.toLowerCase() }, name),
    fraction("TP", `TP + ${mistake.toUpperCase()}`), "=",
    fraction(value("tp"), value("tp"), " + ", value(mistake)), "=",
    html("b", {}, value(name.toLowerCase())));

  const slider = makeSlider("Threshold", 0, rows.length - 1, choose);
  slider.element.classList.add("wide");
  const [sweep, pr, roc] = [0, 1, 2].map(() => html("div", { class: "plot" }));
  const body = html("div", { class: "lab-body" },
    legend([["var(--blue)", "Precision"], ["var(--red)", "Recall"]]),
    sweep,
    slider.element,
    html("div", { class: "pair" }, matrix,
      html("div", { class: "formulas" }, formula("Precision", "fp"), formula("Recall", "fn"))),
    html("div", { class: "pair" }, pr, roc));

  function choose(at) {
    current = at;
    const row = rows[at];
    slider.show(at, formatNumber(row.threshold, Math.abs(row.threshold) >= 1000 ? 7 : 4));
    for (const output of findAll("[data-value]", body)) {
      const number = row[output.dataset.value];
      if (Number.isNaN(number)) output.value = "undefined";
      else if (output.dataset.value.length === 2) output.value = number.toLocaleString("en-US");
      else output.value = number.toFixed(3);
    }
    for (const move of markers) move(row);
  }

  /** One measure against another, with a dot at the current threshold. */
  function trace(plot, across, up, kind) {
    plot.add("path", { class: `curve ${kind}`, d: plot.path(rows.map((row) => [row[across], row[up]])) });
    const dot = plot.add("circle", { class: `dot ${kind}`, r: 6 });
    markers.push((row) => setAttributes(dot, Number.isNaN(row[across] + row[up])
      ? { visibility: "hidden" }
      : { visibility: "visible", cx: plot.px(row[across]), cy: plot.py(row[up]) }));
  }

  const chooseNearest = (distance) =>
    choose(indexOfLeast(rows.map((row) => (Number.isNaN(distance(row)) ? Infinity : distance(row)))));

  function curve(host, [across, xName], [up, yName], chance) {
    const onPoint = (x, y) => chooseNearest((row) => Math.hypot(row[across] - x, row[up] - y));
    const plot = drawPlot(host, { x: [0, 1], y: [0, 1], xName, yName, height: 220, onPoint });
    plot.add("path", { class: "guide", d: plot.path(chance) });
    trace(plot, across, up, "");
  }

  function draw() {
    const [low, high] = [rows[0].threshold, rows.at(-1).threshold];
    const plot = drawPlot(sweep, {
      x: low < high ? [low, high] : [low - 1, high + 1], y: [0, 1], height: 200,
      xName: `Threshold on the ${data.score_name}`, yName: "Precision, recall",
      onPoint: (x) => chooseNearest((row) => Math.abs(row.threshold - x)),
    });
    const cursor = plot.add("path", { class: "cursor" });
    markers = [(row) => cursor.setAttribute("d", plot.path([[row.threshold, 0], [row.threshold, 1]]))];
    trace(plot, "threshold", "precision", "precision");
    trace(plot, "threshold", "recall", "recall");
    const share = data.positives / (data.positives + data.negatives);
    curve(pr, ["recall", "Recall"], ["precision", "Precision"], [[0, share], [1, share]]);
    curve(roc, ["fpr", "False positive rate"], ["recall", "True positive rate"], [[0, 0], [1, 1]]);
    choose(current);
  }

  choose(current);
  return { body, draw, hint: "Drag the threshold, or a point on either curve." };
}
