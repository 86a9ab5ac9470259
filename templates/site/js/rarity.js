// The interactive figure of the ROC and precision-recall curves as positives get rarer.
/** Thin out the positives, and trace both curves: only the precision-recall curve moves. */
function rarityFigure({ tpr, fpr, start, one_in: crowds, average_precision: averages, roc_auc: area }) {
  const precisions = (crowd) => tpr.map((hits, at) => hits / (hits + (crowd - 1) * fpr[at]));
  const widget = makeWidget({ crowd: crowds[0], at: start }, ({ crowd }) => ({ precision: precisions(crowd) }));
  const prCurve = (precision) => precisionSteps(tpr.map((recall, at) => [recall, precision[at]]).reverse());
  const choose = (distance) => widget.change({ at: indexOfLeast(tpr.map((_, at) => distance(at))) });
  const oneIn = (crowd) => `1 in ${fixed(crowd, 0)}`;

  const roc = widget.plot({
    names: ["False positive rate", "True positive rate (recall)"], height: 200,
    onPoint: (x, y) => choose((at) => Math.hypot(fpr[at] - x, tpr[at] - y)),
  }, (plot) => {
    plot.line("guide", [[0, 0], [1, 1]]);
    plot.line("curve", [[0, 0], ...tpr.map((recall, at) => [fpr[at], recall]).reverse()]);
    plot.dot("dot", ({ at }) => [fpr[at], tpr[at]]);
  });
  const pr = widget.plot({
    names: ["Recall", "Precision"], height: 200,
    onPoint: (x, y) => choose((at) => Math.hypot(tpr[at] - x, widget.state.precision[at] - y)),
  }, (plot) => {
    plot.line("guide", ({ crowd }) => [[0, 1 / crowd], [1, 1 / crowd]]);
    plot.line("curve former", prCurve(precisions(crowds[0])));
    plot.line("curve precision", ({ precision }) => prCurve(precision));
    plot.dot("dot precision", ({ at, precision }) => [tpr[at], precision[at]]);
  });

  return {
    widget,
    hint: `Make the positives rarer, and move the threshold along both curves. The pale curve stays at ${oneIn(crowds[0])}.`,
    parts: [
      widget.readout({
        "ROC AUC": () => fixed(area, 4),
        "Average precision": ({ crowd }) => fixed(averages[crowds.indexOf(crowd)], 4),
        "Precision here": ({ at, precision }) => fixed(precision[at], 4),
      }),
      pair(roc, pr),
      pair(
        widget.slider("Positives", "crowd", crowds, oneIn),
        widget.slider("Threshold", "at", [...tpr.keys()], (at) => `recall ${fixed(tpr[at], 4)}, FPR ${fixed(fpr[at], 4)}`)),
    ],
  };
}
