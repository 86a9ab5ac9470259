// The interactive figure of Fisher's ratio.
const SHADOW_BINS = 30;

/** Turn an axis through two classes: their shadows on it, and Fisher's ratio, follow. */
function fisherFigure({ groups, classes, class_ids: ids, colours, features, axes }) {
  const everyone = groups.flat();
  const centre = [0, 1].map((axis) => mean(everyone.map((point) => point[axis])));
  const reach = Math.max(...everyone.map(([x, y]) => Math.hypot(x - centre[0], y - centre[1])));
  const direction = (angle) => [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
  const along = (angle, distance) => direction(angle).map((part, axis) => centre[axis] + distance * part);

  function project({ angle }) {
    const [u, v] = direction(angle);
    const shadows = groups.map((group) => group.map(([x, y]) => (x - centre[0]) * u + (y - centre[1]) * v));
    const means = shadows.map(mean);
    const scatters = shadows.map((group, at) => sum(group.map((shadow) => (shadow - means[at]) ** 2)));
    const gap = Math.abs(means[0] - means[1]);
    return { shadows, means, scatters, gap, ratio: gap ** 2 / sum(scatters) };
  }

  const widget = makeWidget({ angle: 0 }, project);
  const angles = ascending([...spaced(-90, 90, 180), ...Object.values(axes)]);
  const ratios = angles.map((angle) => [angle, project({ angle }).ratio]);
  // An axis that has turned by half a circle is the same axis.
  const turn = (angle) => widget.change({ angle: Math.abs(angle) > 90 ? angle - 180 * Math.sign(angle) : angle });
  const aim = (x, y) => turn((Math.atan2(y - centre[1], x - centre[0]) * 180) / Math.PI);

  const cloud = widget.plot({ limits: evenLimits(everyone), names: features, height: 300, onPoint: aim }, (plot) => {
    groups.forEach((group, at) => {
      plot.add("path", { class: "drops", stroke: colours[at] }, ({ angle, shadows }) =>
        ({ d: group.map((point, row) => plot.path([point, along(angle, shadows[at][row])])).join("") }));
      for (const point of group) plot.add("path", { transform: plot.place(point, 0.7), ...classMark(ids[at], colours[at]) });
    });
    plot.line("cursor", ({ angle }) => [along(angle, -3 * reach), along(angle, 3 * reach)]);
    const arm = 0.9 * Math.min(...plot.limits.flatMap((ends, axis) => ends.map((end) => Math.abs(end - centre[axis]))));
    plot.handle("End of the axis", ({ angle }) => along(angle, arm), aim,
      (right, up) => turn(Math.round(widget.state.angle) + right + up));
  });

  const edges = spaced(-reach, reach, SHADOW_BINS);
  const heap = (shadows) => edges.map((edge, at) =>
    [edge, shadows.filter((shadow) => shadow > edges[at - 1] && shadow <= edge).length]);
  const tallest = Math.max(...spaced(-90, 90, 36).flatMap((angle) =>
    project({ angle }).shadows.flatMap(heap).map(([, count]) => count)));
  const heaps = widget.plot({
    limits: [[-reach, reach], [0, tallest]], names: ["Position along the axis", "Count"], height: 150,
  }, (plot) => colours.forEach((colour, at) => {
    plot.line("heap", ({ shadows }) => [...stairs(heap(shadows[at])), [reach, 0]], { fill: colour });
    plot.line("mean", ({ means }) => [[means[at], 0], [means[at], tallest]], { stroke: colour });
  }));

  const byAngle = widget.plot({
    limits: [[-90, 90], [0, 1.1 * Math.max(...ratios.map(([, ratio]) => ratio))]],
    names: ["Angle of the axis, in degrees", "Fisher's ratio J"], height: 170, onPoint: turn,
  }, (plot) => {
    plot.line("curve", ratios);
    plot.dot("dot", ({ angle, ratio }) => [angle, ratio]);
  });

  return {
    widget,
    hint: "Turn the axis until the shadows lie furthest apart for their width.",
    parts: [
      widget.readout({
        "Gap of means": ({ gap }) => fixed(gap, 2),
        Scatters: ({ scatters }) => scatters.map((scatter) => fixed(scatter, 1)).join(" + "),
        "Fisher's ratio": ({ ratio }) => fixed(ratio, 2),
      }),
      html("div", { class: "legend" }, classes.map((name, at) => classKey(name, ids[at], colours[at]))),
      pair(stack(cloud, widget.slider("Angle", "angle", angles, (angle) => `${fixed(angle, 0)}°`)), stack(heaps, byAngle)),
      widget.actions(presets("angle", axes)),
    ],
  };
}
