// Shapes tell the classes apart where colour does not.
const CLASS_SHAPES = [
  "M-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0", "M-3.5-3.5h7v7h-7z", "M0-5L4.6,3.5h-9.2z", "M0-5L5,0L0,5L-5,0z",
  "M0,5L4.6-3.5h-9.2z",
];
const QUERY_SHAPE = "M0-11l3,7l7.5.6l-5.7,5l1.7,7.3l-6.5-4l-6.5,4l1.7-7.3l-5.7-5l7.5-.6z";
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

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
  const [overview, closeUp, unit] = ["plot free", "plot", "plot"].map((kind) => html("div", { class: kind }));
  const titled = (title, plot) => html("div", {}, html("div", { class: "plot-title" }, title), plot);
  const body = html("div", { class: "lab-body" },
    html("div", { class: "pair" }, titled("All points", overview), titled("Close-up", closeUp)),
    html("div", { class: "pair" }, withP
      ? [html("div", {}, pSlider.element, unit), html("div", {}, kSlider.element, votes, verdict)]
      : [html("div", {}, kSlider.element, verdict), votes]));

  const nearestBy = (p) => points
    .map(([x, y], at) => {
      const [u, v] = state.query;
      return { at, distance: minkowski((x - u) / scale[0], (y - v) / scale[1], p) };
    })
    .sort((a, b) => a.distance - b.distance).slice(0, state.k);

  /** Offsets from the query, in multiples of a scaled distance, as points in the data's units. */
  const around = (offsets, distance) => offsets.map(
    (offset) => offset.map((along, axis) => state.query[axis] + along * distance * scale[axis]));

  function change(update) {
    const { k, p } = Object.assign(state, update);
    const nearest = nearestBy(p);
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
      x: [-1.25, 1.25], y: [-1.25, 1.25], xName: "The unit ball", yName: "",
      width: side + PLOT_MARGIN.left + PLOT_MARGIN.right,
      height: side + PLOT_MARGIN.top + PLOT_MARGIN.bottom,
    });
    for (const p of [1, 2, Infinity]) plot.add("path", { class: "guide", d: plot.path(unitBall(p)) });
    const ball = plot.add("path", { class: "ball unit" });
    return () => ball.setAttribute("d", plot.path(unitBall(state.p)));
  }

  /** Draws the points around `extent`; gives the query's star and a way to show its neighbours. */
  function drawPoints(host, extent, size, onPoint) {
    const { left, right, top, bottom } = PLOT_MARGIN;
    // Stacked, as on a phone, both plots and the vote must share one screen.
    const height = host.clientWidth < body.clientWidth ? Math.min(host.clientWidth, 330) : 235;
    const [x, y] = evenLimits(extent, scale, [host.clientWidth - left - right, height - top - bottom]);
    const [xName, yName] = data.features;
    const plot = drawPlot(host, { x, y, xName, yName, height, onPoint });
    const place = ([u, v]) => `translate(${plot.px(u)} ${plot.py(v)}) scale(${size})`;
    const [ball, spokes] = ["ball", "spokes"].map((kind) => plot.add("path", { class: kind }));
    const inView = ([u, v]) => u === clamp(u, ...x) && v === clamp(v, ...y);
    const marks = points.map((point, at) => plot.add("path", {
      class: "point", transform: place(point), display: inView(point) ? "inline" : "none",
      ...shape(labels[at]),
    }));
    const star = plot.add("path", { class: "query", d: QUERY_SHAPE });
    const show = (nearest, winner) => {
      const near = new Set(nearest.map(({ at }) => at));
      ball.setAttribute("d", plot.path(around(unitBall(state.p), nearest.at(-1).distance)));
      spokes.setAttribute("d", nearest.map(({ at }) => plot.path([state.query, points[at]])).join(""));
      marks.forEach((mark, at) => mark.classList.toggle("near", near.has(at)));
      setAttributes(star, { transform: place(state.query), fill: colours[winner] });
    };
    return { star, show, limits: [x, y] };
  }

  function draw() {
    const whole = drawPoints(overview, [...points, data.query], 0.75, (...query) => change({ query }));
    const label = "Query point; the arrow keys move it";
    setAttributes(whole.star, { tabindex: 0, role: "application", "aria-label": label });
    whole.star.addEventListener("keydown", (event) => {
      const step = ARROW_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      change({ query: whole.limits.map(([low, high], axis) =>
        clamp(state.query[axis] + (step[axis] * (high - low)) / 60, low, high)) });
    });
    const reshapeUnit = withP ? drawUnitBall() : null;

    redraw = (nearest, winner) => {
      // No ball is wider than that of p = 1, so the close-up stands still while p slides.
      const reach = Math.max(nearestBy(1).at(-1).distance, 0.05);
      whole.show(nearest, winner);
      drawPoints(closeUp, around([[-1, -1], [1, 1]], reach), 1.15).show(nearest, winner);
      reshapeUnit?.();
    };
    change({});
  }

  change({});
  return { body, draw, hint: withP ? "Slide p, or drag the star among all points." : "Drag the star among all points, and change k." };
}
