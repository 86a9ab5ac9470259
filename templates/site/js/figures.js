// Adds an interactive figure below each image that has data. The image stays, as the text may count on it.

const FIGURES = {
  cut: cutFigure, threshold: thresholdFigure, neighbours: neighboursFigure, minkowski: neighboursFigure,
  fisher: fisherFigure, sigmoid: sigmoidFigure, rarity: rarityFigure, prior: priorFigure,
};

for (const host of isPeek ? [] : findAll(".interactive[data-figure]")) {
  const data = JSON.parse(host.dataset.figure);
  const [hint, body] = [html("span"), html("div", { class: "widget-body" })];
  let figure;
  let drawnAt;

  const fit = () => {
    if (!body.clientWidth || body.clientWidth === drawnAt) return;
    drawnAt = body.clientWidth;
    figure.widget.draw();
  };
  const begin = () => {
    figure = FIGURES[data.kind](data);
    hint.textContent = figure.hint;
    body.replaceChildren(...figure.parts);
    drawnAt = 0;
    fit();
  };

  const head = html("div", { class: "widget-head" }, hint, button({ class: "reset" }, "Reset", begin));
  const name = `Interactive figure: ${host.querySelector("img")?.alt ?? ""}`;
  const frame = html("div", { class: "widget", role: "group", "aria-label": name, "data-kind": data.kind }, head, body);
  (host.closest("figure") ?? host).after(frame);
  begin();
  whenSized(body, fit);
}
