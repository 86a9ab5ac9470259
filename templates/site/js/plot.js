// Axes and controls that the interactive figures share.
"use strict";

const PLOT_MARGIN = { left: 50, right: 12, top: 10, bottom: 40 };

const formatNumber = (value, digits = 4) => value
  .toLocaleString("en-US", { maximumSignificantDigits: digits }).replace("-", "−");

/** About `count` round numbers between the limits. */
function ticksOf([low, high], count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, at) => (first + at) * step + 0);
}

/**
 * Draws axes into `host` at their size in pixels, so that text keeps its size on a phone.
 * `onPoint(x, y)` receives clicks and drags in the data's units.
 */
function drawPlot(host, { x, y, xName, yName, width = host.clientWidth, height, onPoint }) {
  const { left, top } = PLOT_MARGIN;
  const [w, h] = [width - left - PLOT_MARGIN.right, height - top - PLOT_MARGIN.bottom];
  const px = (value) => left + ((value - x[0]) / (x[1] - x[0])) * w;
  const py = (value) => top + h - ((value - y[0]) / (y[1] - y[0])) * h;
  const [xTicks, yTicks] = [ticksOf(x, Math.max(3, w / 70)), ticksOf(y, Math.max(2, h / 42))];
  const grid = [
    ...xTicks.map((tick) => `M${px(tick)},${top}v${h}`),
    ...yTicks.map((tick) => `M${left},${py(tick)}h${w}`),
    `M${left},${top}h${w}v${h}h${-w}z`,
  ];
  const tickText = (tick) => formatNumber(tick, 7);
  // A nested svg clips what is drawn in it; its viewBox keeps the outer coordinates.
  const [clipW, clipH] = [w + 12, h + 12];
  const area = svg("svg", {
    x: left - 6, y: top - 6, width: clipW, height: clipH,
    viewBox: `${left - 6} ${top - 6} ${clipW} ${clipH}`,
  });
  const frame = svg("svg", { width, height, role: "group", "aria-label": `${yName} against ${xName}` },
    svg("path", { class: "grid", d: grid.join("") }),
    xTicks.map((tick) => svg("text", { x: px(tick), y: top + h + 16 }, tickText(tick))),
    yTicks.map((tick) => svg("text", { class: "y-tick", x: left - 6, y: py(tick) }, tickText(tick))),
    svg("text", { class: "axis-name", x: left + w / 2, y: height - 5 }, xName),
    svg("text", { class: "axis-name", transform: `translate(11 ${top + h / 2}) rotate(-90)` }, yName),
    area);
  host.replaceChildren(frame);

  const report = (event) => {
    const box = frame.getBoundingClientRect();
    onPoint(
      x[0] + clamp((event.clientX - box.left - left) / w, 0, 1) * (x[1] - x[0]),
      y[1] - clamp((event.clientY - box.top - top) / h, 0, 1) * (y[1] - y[0]));
  };
  if (onPoint) {
    frame.classList.add("draggable");
    frame.addEventListener("pointerdown", (event) => {
      frame.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") report(event); // a finger may be starting to scroll
    });
    frame.addEventListener("pointermove", (event) => {
      if (frame.hasPointerCapture(event.pointerId)) report(event);
    });
    frame.addEventListener("click", report);
  }

  return {
    px,
    py,
    add: (tag, attributes) => area.appendChild(svg(tag, attributes)),
    /** A path through points in the data's units; undefined values are left out. */
    path: (points) => `M${points.filter((point) => point.every(Number.isFinite))
      .map(([u, v]) => `${px(u).toFixed(1)},${py(v).toFixed(1)}`).join("L") || "0,0"}`,
  };
}

/** A labelled range of whole numbers; `show(number, text)` sets it from outside. */
function makeSlider(name, min, max, onInput) {
  const input = html("input", { type: "range", min, max, "aria-label": name });
  const output = html("output", { "aria-live": "off" });
  input.addEventListener("input", () => onInput(input.valueAsNumber));
  return {
    element: html("div", { class: "slider" }, html("span", {}, `${name} = `, output), input),
    show(number, text) {
      input.value = number;
      output.value = input.ariaValueText = text;
    },
  };
}

/** The index of the smallest value. */
const indexOfLeast = (values) =>
  values.reduce((best, value, at) => (value < values[best] ? at : best), 0);
