// The interactive figure of a sigmoid and its log loss.
const WEIGHTS = [-1, 2.5];
const INTERCEPTS = [-3, 3];

/** Bend a sigmoid by hand, or let gradient descent do it: the log loss follows. */
function sigmoidFigure({ values, labels, middle, rate, feature, classes, colours }) {
  const offsets = values.map((value) => value - middle);
  const chance = (x, { w, b }) => 1 / (1 + Math.exp(-(b + w * x)));
  const given = (curve) => offsets.map((x, at) => (labels[at] ? chance(x, curve) : 1 - chance(x, curve)));
  const lossOf = (curve) => -mean(given(curve).map(Math.log));

  // `walk` is where the steps have been. It ends once the reader moves the curve.
  const widget = makeWidget({ w: 0, b: 0, walk: [] }, (curve) => {
    const errors = offsets.map((x, at) => chance(x, curve) - labels[at]);
    const { w, b } = curve.walk.at(-1) ?? {};
    return {
      loss: lossOf(curve),
      likelihood: given(curve).reduce((product, each) => product * each),
      slopes: [mean(errors.map((error, at) => error * offsets[at])), mean(errors)],
      walk: w === curve.w && b === curve.b ? curve.walk : [{ w: curve.w, b: curve.b }],
    };
  });
  function step({ w, b, slopes, walk }) {
    const next = { w: w - rate * slopes[0], b: b - rate * slopes[1] };
    return { ...next, walk: [...walk, next] };
  }

  const span = 1 + Math.max(...offsets.map(Math.abs));
  const lever = span / 2;
  const logit = (p) => Math.log(clamp(p, 1e-4, 1) / clamp(1 - p, 1e-4, 1));
  const set = (key, value) => widget.change({ [key]: clamp(value, ...(key === "w" ? WEIGHTS : INTERCEPTS)) });
  const fit = widget.plot({
    limits: [[middle - span, middle + span], [-0.06, 1.06]], names: [feature, `Probability of ${classes[1]}`],
  }, (plot) => {
    values.forEach((value, at) => {
      const [label, colour] = [labels[at], colours[labels[at]]];
      plot.line("miss", (curve) => [[value, label], [value, chance(offsets[at], curve)]], { stroke: colour });
      plot.add("path", { transform: plot.place([value, label], 1.3), ...classMark(label, colour) });
    });
    plot.line("curve", (curve) => spaced(-span, span, 80).map((x) => [middle + x, chance(x, curve)]));
    const grip = (name, key, x, toReach) => plot.handle(name, (curve) => [middle + x, chance(x, curve)],
      (_, p) => set(key, toReach(logit(p))), (right, up) => set(key, widget.state[key] + 0.05 * (right + up)));
    grip("Intercept", "b", 0, (score) => score).dataset.letter = "b";
    grip("Weight", "w", lever, (score) => (score - widget.state.b) / lever).dataset.letter = "w";
  });

  const bowl = widget.plot({
    limits: [WEIGHTS, [0.45, 2.3]], names: ["Weight w", "Log loss"], onPoint: (w) => set("w", w),
  }, (plot) => {
    plot.line("curve precision", ({ b }) => spaced(...WEIGHTS, 70).map((w) => [w, lossOf({ w, b })]));
    plot.line("guide", ({ w, loss, slopes }) => [-0.6, 0.6].map((run) => [w + run, loss + run * slopes[0]]));
    plot.add("path", { class: "footprints" }, ({ walk }) =>
      ({ d: walk.map((each) => `${plot.path([[each.w, lossOf(each)]])}h0`).join("") }));
    plot.dot("dot", ({ w, loss }) => [w, loss]);
  });

  const twoPlaces = (value) => fixed(value, 2);
  return {
    widget,
    hint: `Drag the handles w and b, or take steps downhill. The score is b + w × (${feature.toLowerCase()} − ${middle}).`,
    parts: [
      widget.readout({
        "Log loss": ({ loss }) => fixed(loss, 4),
        Likelihood: ({ likelihood }) => fixed(likelihood, 4),
        "Slope by w": ({ slopes }) => twoPlaces(slopes[0]),
        Steps: ({ walk }) => walk.length - 1,
      }),
      html("div", { class: "legend" }, classes.map((name, label) => classKey(name, label, colours[label]))),
      pair(fit, bowl),
      widget.actions({ [`Step downhill, at a rate of ${rate}`]: step }),
      pair(
        widget.slider("Weight w", "w", spaced(...WEIGHTS, 70), twoPlaces),
        widget.slider("Intercept b", "b", spaced(...INTERCEPTS, 60), twoPlaces)),
    ],
  };
}
