// A widget holds the state of an interactive figure, and makes the parts that show and change it.
"use strict";

const THUMB = 16; // The width of a slider's knob.

const pair = (...halves) => html("div", { class: "pair" }, halves);
const stack = (...parts) => html("div", { class: "stack" }, parts);
const fraction = (above, below) =>
  html("span", { class: "fraction" }, html("span", {}, above), html("span", {}, below));
const classMark = (label, colour) => ({ d: CLASS_SHAPES[label % CLASS_SHAPES.length], fill: colour });
const classKey = (name, label, colour) => html("span", { class: "class-key" },
  svg("svg", { viewBox: "-6 -6 12 12", "aria-hidden": true }, svg("path", classMark(label, colour))), name);

/** `derive(state)` gives all that follows from the state, once for each change. */
function makeWidget(state, derive) {
  const followers = [];
  const drawings = [];

  function change(update) {
    Object.assign(state, update);
    Object.assign(state, derive(state));
    for (const follow of followers) follow(state);
  }

  /** Keeps `element` up to date by `show(element, state)`. */
  function live(element, show) {
    followers.push(() => show(element, state));
    return element;
  }

  const text = (words, tag = "span") =>
    live(html(tag), (element) => { element.textContent = words(state); });

  return {
    state,
    change,
    live,
    text,

    /** Draws the plots at the width that they have now. */
    draw() {
      Object.assign(state, derive(state));
      for (const draw of drawings) draw();
      change({});
    },

    /** `axes` are as for `drawPlot`. If they are a function of the state, each change draws anew. */
    plot(axes, paint) {
      const host = html("div", { class: "plot" });
      const moving = typeof axes === "function";
      let plot;
      const draw = () => paint((plot = drawPlot(host, moving ? axes(state) : axes)));
      if (!moving) drawings.push(draw);
      return live(host, () => {
        if (moving) draw();
        for (const follow of plot.followers) follow(state);
      });
    },

    /** Sets `state[key]` to one of the ascending `values`. Its label has a line to itself, to change in. */
    slider(name, key, values, words = formatNumber) {
      const input = html("input", { type: "range", min: 0, max: values.length - 1, "aria-label": name });
      input.addEventListener("input", () => change({ [key]: values[input.valueAsNumber] }));
      live(input, () => {
        input.value = indexOfLeast(values.map((value) => (value === state[key] ? 0 : Math.abs(value - state[key]))));
        input.ariaValueText = words(state[key]);
      });
      const label = html("span", { "aria-hidden": true }, `${name}: `, text(() => words(state[key]), "b"));
      // Left to itself, the input jumps to a finger that only means to scroll.
      const track = html("div", { class: "track" }, input);
      onPointing(track, ({ clientX }) => {
        const { left, width } = input.getBoundingClientRect();
        const share = clamp((clientX - left - THUMB / 2) / (width - THUMB), 0, 1);
        change({ [key]: values[Math.round(share * (values.length - 1))] });
      });
      track.addEventListener("click", () => input.focus({ preventScroll: true }));
      return html("div", { class: "slider" }, label, track);
    },

    /** The results, by name. They stay on screen for as long as any of the figure does. */
    readout: (results) => html("div", { class: "readout", role: "status" }, Object.entries(results)
      .map(([name, words]) => html("div", {}, html("small", {}, name), " ", text(words, "b")))),

    /** Buttons, by name: each has a change, or a function from the state to one. */
    actions: (changes) => html("div", { class: "actions" }, Object.entries(changes).map(([name, update]) =>
      button({}, name, () => change(typeof update === "function" ? update(state) : update)))),
  };
}

/** The two formulas, worked to some `places` on the `tp`, `fp` and `fn` of a widget's state. */
function precisionAndRecall(widget, places) {
  const count = (name) => widget.text((state) => fixed(state[name], 0), "data");
  return [["Precision", "fp"], ["Recall", "fn"]].map(([name, mistake]) => html("div", { class: "formula" },
    html("b", { class: name.toLowerCase() }, name),
    fraction("TP", `TP + ${mistake.toUpperCase()}`), "=", fraction(count("tp"), [count("tp"), " + ", count(mistake)]), "=",
    html("b", {}, widget.text((state) => fixed(state.tp / (state.tp + state[mistake]), places), "data"))));
}

/** The actions that set `key` to each of some named values. */
const presets = (key, named) =>
  Object.fromEntries(Object.entries(named).map(([name, value]) => [name, { [key]: value }]));
