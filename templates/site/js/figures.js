// Gives each image that has data its interactive figure.

// These take the place of their still figure, since they show all that it does. The others follow theirs.
const STAND_INS = { threshold: thresholdFigure, neighbours: neighboursFigure, minkowski: neighboursFigure };
const COMPANIONS = { fisher: fisherFigure, sigmoid: sigmoidFigure, rarity: rarityFigure, prior: priorFigure };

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
    figure = (STAND_INS[data.kind] ?? COMPANIONS[data.kind])(data);
    hint.textContent = figure.hint;
    body.replaceChildren(...figure.parts);
    drawnAt = 0;
    fit();
  };

  const buttons = html("div", {}, button({ class: "reset" }, "Reset", begin));
  const head = html("div", { class: "widget-head" }, hint, buttons);
  const name = `Interactive figure: ${host.querySelector("img")?.alt ?? ""}`;
  const frame = html("div", { class: "widget", role: "group", "aria-label": name, "data-kind": data.kind }, head, body);
  if (data.kind in STAND_INS) {
    buttons.append(button({}, "Still figure", ({ target }) => {
      target.textContent = host.classList.toggle("live") ? "Still figure" : "Interactive figure";
    }));
    host.classList.add("live");
    host.prepend(frame);
  } else {
    (host.closest("figure") ?? host).after(frame);
  }
  begin();
  whenSized(body, fit);
}
