// The interactive figure of Bayes' rule.
/** Move the prior under a fixed clue: the areas, the arithmetic and the posterior follow. */
function priorFigure({ likelihoods: [inside, outside], priors, classes, colours }) {
  function update({ prior }) {
    const evidence = inside * prior + outside * (1 - prior);
    return { evidence, posterior: (inside * prior) / evidence };
  }
  const widget = makeWidget({ prior: Object.values(priors)[0] }, update);
  const stops = ascending([0, 0.001, 0.005, ...spaced(0, 1, 100), ...Object.values(priors)]);
  const onPoint = (x) => widget.change({ prior: stops[indexOfLeast(stops.map((stop) => Math.abs(stop - x)))] });

  const curve = widget.plot({ names: ["Prior", "Posterior"], height: 200, onPoint }, (plot) => {
    plot.line("guide", [[0, 0], [1, 1]]);
    plot.line("curve precision", spaced(0, 1, 150).map((root) => [root ** 2, update({ prior: root ** 2 }).posterior]));
    plot.line("spokes", ({ prior, posterior }) => [[prior, prior], [prior, posterior]]);
    plot.dot("dot", ({ prior, posterior }) => [prior, posterior]);
  });
  const areas = widget.plot({ names: ["Share of all (prior)", "Share with the clue"], height: 200, onPoint }, (plot) => {
    [inside, outside].forEach((likelihood, end) => {
      const column = (top) => ({ prior }) => [[end, 0], [end, top], [prior, top], [prior, 0]];
      plot.line("pale", column(1), { fill: colours[end] });
      plot.line("strong", column(likelihood), { fill: colours[end] });
    });
    plot.line("cursor", ({ prior }) => [[prior, 0], [prior, 1]]);
  });

  const product = (likelihood, share) => widget.text(({ prior }) => `${fixed(likelihood, 3)} × ${fixed(share(prior), 3)}`);
  const joint = () => product(inside, (prior) => prior);
  return {
    widget,
    hint: `Move the prior. The posterior is the share of the strong colour that belongs to ${classes[0]}.`,
    parts: [
      widget.readout({
        Prior: ({ prior }) => percent(prior),
        Evidence: ({ evidence }) => percent(evidence),
        Posterior: ({ posterior }) => percent(posterior),
      }),
      legend(classes.map((name, at) => [colours[at], name])),
      pair(areas, curve),
      widget.slider("Prior", "prior", stops, percent),
      pair(
        widget.actions(presets("prior", priors)),
        html("div", { class: "formula" }, fraction(joint(), [joint(), " + ", product(outside, (prior) => 1 - prior)]),
          "≈", widget.text(({ posterior }) => fixed(posterior, 2), "b"))),
    ],
  };
}
