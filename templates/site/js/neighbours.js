// Shapes tell the classes apart where colour does not.
const CLASS_SHAPES = [
  "M-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0", "M-3.5-3.5h7v7h-7z", "M0-5L4.6,3.5h-9.2z", "M0-5L5,0L0,5L-5,0z",
  "M0,5L4.6-3.5h-9.2z",
];
const QUERY_SHAPE = "M0-11l3,7l7.5.6l-5.7,5l1.7,7.3l-6.5-4l-6.5,4l1.7-7.3l-5.7-5l7.5-.6z";

function minkowski(dx, dy, p) {
  const [u, v] = [Math.abs(dx), Math.abs(dy)];
  return p === Infinity ? Math.max(u, v) : (u ** p + v ** p) ** (1 / p);
}

/** The points at distance 1 from the origin. */
const unitBall = (p) => Array.from({ length: 241 }, (_, at) => {
  const [u, v] = [Math.cos((at * Math.PI) / 120), Math.sin((at * Math.PI) / 120)];
  return [u / minkowski(u, v, p), v / minkowski(u, v, p)];
});

/** Limits that hold all points and give a scaled unit the same length on both axes. */
function evenLimits(points, scale, pixels) {
  const ranges = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const perPixel = 1.1 * Math.max(...ranges.map(
    ([low, high], axis) => (high - low) / scale[axis] / pixels[axis])) || 0.01;
  return ranges.map(([low, high], axis) => [-1, 1].map(
    (side) => (low + high + side * perPixel * pixels[axis] * scale[axis]) / 2));
}

/** Move the query, k and, for Minkowski's distance, p: the neighbours and their vote follow. */
function neighboursFigure(data) {
  const { points, labels, classes, colours, scale } = data;
  const withP = data.kind === "minkowski";
  const tenths = Array.from({ length: 31 }, (_, at) => (10 + at) / 10);
  const powers = [...new Set([...tenths, 5, 6, 8, 10, 15, Infinity, data.p ?? 2])].sort((a, b) => a - b);
  const state = { query: data.query, k: Math.min(data.k, points.length), p: data.p ?? 2 };
  let redraw = () => {};

  const shape = (label) => ({ d: CLASS_SHAPES[label % CLASS_SHAPES.length], fill: colours[label] });
  const mostK = Math.min(points.length, Math.max(25, state.k));
  const kSlider = makeSlider("k", 1, mostK, (k) => change({ k }));
  const pSlider = makeSlider("p", 0, powers.length - 1, (at) => change({ p: powers[at] }));
  const bars = classes.map(() => html("i"));
  const counts = classes.map(() => html("output", { "aria-live": "off" }));
  const votes = html("div", { class: "votes" }, classes.flatMap((name, label) => [
    html("span", {}, svg("svg", { viewBox: "-6 -6 12 12" }, svg("path", shape(label))), name),
    bars[label], counts[label]]));
  const verdict = html("p", { class: "verdict", role: "status" });
  const [scatter, unit] = ["plot free", "plot"].map((kind) => html("div", { class: kind }));
  const body = html("div", { class: "lab-body" }, scatter, html("div", { class: "pair" }, withP
    ? [html("div", {}, pSlider.element, unit), html("div", {}, kSlider.element, votes, verdict)]
    : [html("div", {}, kSlider.element, verdict), votes]));

  function change(update) {
    const { query, k, p } = Object.assign(state, update);
    const nearest = points
      .map(([x, y], at) => ({ at, distance: minkowski((x - query[0]) / scale[0], (y - query[1]) / scale[1], p) }))
      .sort((a, b) => a.distance - b.distance).slice(0, k);
    const tally = classes.map((_, label) => nearest.filter(({ at }) => labels[at] === label).length);
    const winner = tally.indexOf(Math.max(...tally));
    const tied = tally.lastIndexOf(tally[winner]) !== winner;
    kSlider.show(k, k);
    pSlider.show(powers.indexOf(p), p === Infinity ? "∞" : p);
    tally.forEach((count, label) => {
      counts[label].value = count;
      Object.assign(bars[label].style, { width: `${(100 * count) / k}%`, backgroundColor: colours[label] });
    });
    verdict.replaceChildren("Prediction: ", html("b", {}, classes[winner]),
      `, with ${tally[winner]} of ${k} ${k === 1 ? "vote" : "votes"}.`,
      tied ? " A tie goes to the class listed first." : "");
    redraw(nearest, winner);
  }

  function drawUnitBall() {
    const side = 150;
    const plot = drawPlot(unit, {
      x: [-1.25, 1.25], y: [-1.25, 1.25], xName: "Points at distance 1", yName: "",
      width: side + PLOT_MARGIN.left + PLOT_MARGIN.right,
      height: side + PLOT_MARGIN.top + PLOT_MARGIN.bottom,
    });
    for (const p of [1, 2, Infinity]) plot.add("path", { class: "guide", d: plot.path(unitBall(p)) });
    const ball = plot.add("path", { class: "ball unit" });
    return () => ball.setAttribute("d", plot.path(unitBall(state.p)));
  }

  function draw() {
    const height = clamp(scatter.clientWidth * 0.66, 300, 420);
    const { left, right, top, bottom } = PLOT_MARGIN;
    const pixels = [scatter.clientWidth - left - right, height - top - bottom];
    const [x, y] = evenLimits([...points, data.query], scale, pixels);
    const [xName, yName] = data.features;
    const plot = drawPlot(scatter, { x, y, xName, yName, height, onPoint: (...query) => change({ query }) });
    const place = ([u, v]) => `translate(${plot.px(u)} ${plot.py(v)})`;
    const ball = plot.add("path", { class: "ball" });
    const spokes = plot.add("path", { class: "spokes" });
    const marks = points.map((point, at) =>
      plot.add("path", { class: "point", transform: place(point), ...shape(labels[at]) }));
    const star = plot.add("path", {
      class: "query", d: QUERY_SHAPE, tabindex: 0, role: "application",
      "aria-label": "Query point; the arrow keys move it",
    });
    star.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      change({ query: [x, y].map(([low, high], axis) =>
        clamp(state.query[axis] + (step[axis] * 8 * (high - low)) / pixels[axis], low, high)) });
    });
    const reshapeUnit = withP ? drawUnitBall() : null;

    redraw = (nearest, winner) => {
      const { query, p } = state;
      const reach = nearest.at(-1).distance;
      const near = new Set(nearest.map(({ at }) => at));
      ball.setAttribute("d", plot.path(unitBall(p).map(
        (point) => point.map((along, axis) => query[axis] + along * reach * scale[axis]))));
      spokes.setAttribute("d", nearest.map(({ at }) => plot.path([query, points[at]])).join(""));
      marks.forEach((mark, at) => mark.classList.toggle("near", near.has(at)));
      setAttributes(star, { transform: place(query), fill: colours[winner] });
      reshapeUnit?.();
    };
    change({});
  }

  change({});
  return { body, draw, hint: withP ? "Slide p, and drag the star." : "Drag the star, and change k." };
}
