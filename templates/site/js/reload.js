// Added by `vaultgen serve`: reloads when the site changes, and shows how the build is going.
"use strict";
if (window === top) {
  const { version } = document.currentScript.dataset;
  const [PLACE, DISMISSED] = ["vaultgen-place", "vaultgen-dismissed"];
  const all = (selector) => [...document.querySelectorAll(selector)];

  const box = document.body.appendChild(document.createElement("aside"));
  box.className = "preview-status";
  box.ariaLabel = "Preview";
  box.innerHTML = `<style>
    .preview-status { position: fixed; inset: auto 1rem 1rem; z-index: 9; display: grid; gap: 0.5rem;
      justify-items: end; pointer-events: none; --tone: #4b5563; }
    .preview-status[data-tone="error"] { --tone: #9b1c28; }
    .preview-status[data-tone="problem"] { --tone: #7a4a00; }
    .preview-status > * { pointer-events: auto; border: 0; background: var(--tone); color: #fff; }
    .preview-status pre { box-sizing: border-box; width: 100%; max-height: 35vh; margin: 0;
      padding: 0.8rem 1rem; overflow: auto; border-radius: 0.5rem; white-space: pre-wrap;
      overflow-wrap: anywhere; font: 0.82rem/1.5 ui-monospace, monospace; }
    .preview-status button { padding: 0.4rem 0.9rem; border-radius: 1rem; cursor: pointer;
      font: 0.82rem/1.4 system-ui, sans-serif; }
    @media print { .preview-status { display: none; } }
  </style><pre role="alert" tabindex="0" hidden></pre><button aria-live="polite" hidden></button>`;
  const [, panel, sign] = box.children;
  let shown = {};

  /** Shows the build's status: a button while anything is wrong, and a panel that can be dismissed. */
  function show(status) {
    const { running, error, problems, remarks, stopped } = status;
    const urgent = [error, ...problems].filter(Boolean).join("\n");
    const text = [urgent, error && version && "This is the last good site.", remarks.join("\n")]
      .filter(Boolean).join("\n\n");
    const count = problems.length + remarks.length;
    const label = stopped ? "The preview has stopped"
      : running ? "Rebuilding…"
      : error ? "Error: this page is out of date"
      : count ? `${count} ${problems.length ? "problem" : "remark"}${count > 1 ? "s" : ""}` : "";
    if (!urgent) sessionStorage.removeItem(DISMISSED);
    if (text !== shown.text) panel.textContent = text;
    if (label !== shown.label) sign.textContent = label;
    if (urgent !== shown.urgent || !text) {
      unfold(urgent && urgent !== sessionStorage.getItem(DISMISSED));
    }
    sign.hidden = !label;
    box.dataset.tone = error ? "error" : urgent ? "problem" : "";
    shown = { status, urgent, text, label };
  }

  function unfold(open) {
    panel.hidden = !open;
    sign.ariaExpanded = Boolean(open);
  }

  function dismiss() {
    unfold(false);
    sessionStorage.setItem(DISMISSED, shown.urgent);
  }

  sign.addEventListener("click", () => (panel.hidden ? unfold(shown.text) : dismiss()));
  panel.addEventListener("click", () => getSelection().isCollapsed && dismiss());
  box.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());

  /** The elements by keys made of their letters, which survive new numbers and text added above. */
  function named(elements, textOf) {
    const counts = new Map();
    return new Map(elements.map((element) => {
      const words = textOf(element).replace(/\P{L}/gu, "").slice(0, 60);
      counts.set(words, (counts.get(words) ?? 0) + 1);
      return [`${words} ${counts.get(words)}`, element];
    }));
  }
  // Formulas are left out, since they read differently once they are typeset.
  const prose = (node) => node.nodeType === Node.TEXT_NODE ? node.data
    : node.matches?.(".math, button, svg, .interactive") ? "" : [...node.childNodes].map(prose).join("");
  const folds = () => named(all("main details"), prose);
  const titledFolds = () => named(all("main details"), (fold) => prose(fold.firstElementChild ?? fold));
  const blocks = () => named(all("article > *"), prose);
  const topOf = (element) => element.getBoundingClientRect().top;

  function savePlace() {
    // The first block in view, then those above it, in case the edit was to that very one.
    const above = [...blocks()];
    const first = above.findIndex(([, block]) => topOf(block) >= 0);
    const marks = above.slice(0, first + 1 || undefined).reverse();
    const states = (found) => Object.fromEntries([...found].map(([name, fold]) => [name, fold.open]));
    sessionStorage.setItem(PLACE, JSON.stringify({
      byText: states(folds()),
      byTitle: states(titledFolds()),
      marks: scrollY ? marks.map(([name, block]) => [name, topOf(block)]) : [],
      scrollY,
    }));
    history.scrollRestoration = "manual";
  }

  function restorePlace(place) {
    for (const [found, states] of [[titledFolds(), place.byTitle], [folds(), place.byText]]) {
      for (const [name, fold] of found) fold.open = states[name] ?? fold.open;
    }
    const found = blocks();
    const [name, top] = place.marks.find(([name]) => found.has(name)) ?? [];
    const pin = () => scrollTo({
      top: name ? scrollY + topOf(found.get(name)) - top : place.scrollY, behavior: "instant",
    });
    // Formulas and figures change size as they load, so hold the place until the reader moves.
    const holder = new ResizeObserver(pin);
    const release = () => {
      holder.disconnect();
      history.scrollRestoration = "auto";
    };
    holder.observe(document.body);
    for (const kind of ["wheel", "touchstart", "keydown", "pointerdown", "pagehide"]) {
      addEventListener(kind, release, { once: true, passive: true });
    }
    addEventListener("load", () => setTimeout(release, 2000));
  }

  const place = JSON.parse(sessionStorage.getItem(PLACE));
  sessionStorage.removeItem(PLACE);
  if (place) addEventListener("DOMContentLoaded", () => restorePlace(place));

  (async function poll() {
    // While the server is away, the page stays as it is and keeps asking.
    const status = await fetch("/.preview.json").then((reply) => reply.json()).catch(() => null);
    if (status && status.version !== version) {
      savePlace();
      return location.reload();
    }
    show(status ?? { problems: [], remarks: [], ...shown.status, stopped: true });
    setTimeout(poll, 250);
  })();
}
