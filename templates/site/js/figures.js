// Puts an interactive figure in the place of each image that has data.
for (const host of isPeek ? [] : findAll(".interactive[data-figure]")) {
  const data = JSON.parse(host.dataset.figure);
  const { body, draw, hint } = (data.kind === "threshold" ? thresholdFigure : neighboursFigure)(data);
  const toggle = button({}, "Still figure", () => {
    toggle.textContent = host.classList.toggle("live") ? "Still figure" : "Interactive figure";
  });
  host.classList.add("live");
  host.prepend(html("div", { class: "lab" },
    html("div", { class: "lab-head" }, html("span", {}, hint), toggle), body));

  let drawnAt = 0;
  const fit = () => {
    if (!body.clientWidth || body.clientWidth === drawnAt) return;
    drawnAt = body.clientWidth;
    draw();
  };
  fit();
  whenSized(body, fit);
}
