// The interactive figure of a query and its nearest neighbours.
const QUERY_SHAPE = "M0-11l3,7l7.5.6l-5.7,5l1.7,7.3l-6.5-4l-6.5,4l1.7-7.3l-5.7-5l7.5-.6z";

function minkowski(dx, dy, p) {
  const [u, v] = [Math.abs(dx), Math.abs(dy)];
  return p === Infinity ? Math.max(u, v) : (u ** p + v ** p) ** (1 / p);
}

/** The points at distance 1 from the origin. */
const unitBall = (p) => spaced(0, 2 * Math.PI, 240).map((angle) => {
  const [u, v] = [Math.cos(angle), Math.sin(angle)];
  return [u / minkowski(u, v, p), v / minkowski(u, v, p)];
});

/** Move the query, k and, for Minkowski's distance, p: the neighbours and their vote follow. */
function neighboursFigure(data) {
  const { points, labels, classes, colours, scale } = data;
  const withP = data.kind === "minkowski";
  const ranked = ([u, v], p) => points
    .map(([x, y], at) => ({ at, distance: minkowski((x - u) / scale[0], (y - v) / scale[1], p) }))
    .sort((a, b) => a.distance - b.distance);

  const start = { query: data.query, k: Math.min(data.k, points.length), p: data.p ?? 2 };
  const widget = makeWidget(start, ({ query, k, p }) => {
    const all = ranked(query, p);
    const [nearest, radius] = [all.slice(0, k).map(({ at }) => at), all[k - 1].distance];
    const tally = classes.map((_, label) => nearest.filter((at) => labels[at] === label).length);
    const leftOut = all.slice(k).filter(({ distance }) => distance - radius < 1e-9).length;
    const winner = tally.indexOf(Math.max(...tally));
    return { nearest, radius, tally, leftOut, winner, drawn: tally.lastIndexOf(tally[winner]) !== winner };
  });

  const ties = widget.text(({ drawn, leftOut }) => [
    drawn && "The vote is tied, and goes to the class listed first.",
    leftOut && `A tie in distance: ${leftOut} more ${leftOut === 1 ? "point is" : "points are"} just as near as the`
      + " last neighbour. The order of the data decides which vote.",
  ].filter(Boolean).join(" "), "p");
  setAttributes(ties, { class: "verdict", role: "status" });
  const votes = html("div", { class: "votes" }, classes.flatMap((name, label) => [
    classKey(name, label, colours[label]),
    widget.live(html("i", { style: `background:${colours[label]}` }), (bar, { tally, k }) => {
      bar.style.width = `${(100 * tally[label]) / k}%`;
    }),
    widget.text(({ tally }) => tally[label], "data")]));

  /** Offsets from the query, in multiples of a scaled distance, as points in the data's units. */
  const around = (offsets, distance) => offsets.map(
    (offset) => offset.map((along, axis) => widget.state.query[axis] + along * distance * scale[axis]));

  function drawPoints(plot, size) {
    plot.line("ball", ({ p, radius }) => around(unitBall(p), radius));
    plot.add("path", { class: "spokes" }, ({ nearest, query }) =>
      ({ d: nearest.map((at) => plot.path([query, points[at]])).join("") }));
    points.forEach((point, at) => {
      if (point.some((value, axis) => value !== clamp(value, ...plot.limits[axis]))) return;
      plot.add("path", { transform: plot.place(point, size), ...classMark(labels[at], colours[labels[at]]) },
        ({ nearest }) => ({ class: nearest.includes(at) ? "point near" : "point" }));
    });
    plot.add("path", { class: "query", d: QUERY_SHAPE }, ({ query, winner }) =>
      ({ transform: plot.place(query, size), fill: colours[winner] }));
  }

  const axes = { names: data.features, height: 260 };
  const move = (...query) => widget.change({ query });
  const overview = widget.plot({ ...axes, limits: evenLimits([...points, data.query], scale), onPoint: move }, (plot) => {
    drawPoints(plot, 0.75);
    plot.handle("Query point", ({ query }) => query, move).classList.add("bare");
  });
  const closeUp = widget.plot(({ query, k }) => {
    // No ball is wider than that of p = 1, so the close-up stands still while p slides.
    const reach = Math.max(ranked(query, 1)[k - 1].distance, 0.05);
    return { ...axes, limits: evenLimits(around([[-1, -1], [1, 1]], reach), scale) };
  }, (plot) => drawPoints(plot, 1.15));
  const unit = () => widget.plot({
    limits: evenLimits([[-1.1, -1.1], [1.1, 1.1]]), names: ["The unit ball", "Second feature"], height: 190,
  }, (plot) => {
    for (const p of [1, 2, Infinity]) plot.line("guide", unitBall(p));
    plot.line("ball unit", ({ p }) => unitBall(p));
  });

  const titled = (title, plot) => html("div", {}, html("div", { class: "plot-title" }, title), plot);
  const mostK = Math.min(points.length, Math.max(25, start.k));
  const kSlider = widget.slider("k", "k", Array.from({ length: mostK }, (_, at) => at + 1));
  const powers = ascending([...spaced(1, 4, 30), 5, 6, 8, 10, 15, Infinity, start.p]);
  return {
    widget,
    hint: withP ? "Slide p, or drag the star among all points." : "Drag the star among all points, and change k.",
    parts: [
      widget.readout({
        Prediction: ({ winner }) => classes[winner],
        Votes: ({ tally, winner, k }) => `${tally[winner]} of ${k}`,
        Ties: ({ drawn, leftOut }) => [drawn && "vote", leftOut && "distance"].filter(Boolean).join(", ") || "none",
      }),
      pair(titled("All points", overview), titled("Close-up", closeUp)),
      withP
        ? pair(stack(widget.slider("p", "p", powers), unit()), stack(kSlider, votes, ties))
        : pair(kSlider, stack(votes, ties)),
    ],
  };
}
