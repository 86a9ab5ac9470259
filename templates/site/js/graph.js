// The graph of links: all notes, or this note and its neighbours.

const isHere = (node) => node.page === sitePages[thisPage];

/** Springs along links, repulsion between notes, and a pull to the middle. Deterministic. */
function* settle(nodes, links, aspect) {
  const STEPS = nodes.length > 500 ? 120 : 260;
  // Beyond a few hundred notes, each step repels from a different sample of them.
  const stride = Math.ceil(nodes.length / 400);
  nodes.forEach((node, at) => {
    const [radius, angle] = [18 * Math.sqrt(at + 0.5), at * 2.4];
    Object.assign(node, { x: radius * Math.cos(angle), y: radius * Math.sin(angle), u: 0, v: 0 });
  });
  for (let step = 0; step < STEPS; step++) {
    const heat = 0.01 ** (step / STEPS);
    for (const a of nodes) {
      for (let at = step % stride; at < nodes.length; at += stride) {
        const dx = a.x - nodes[at].x;
        const dy = a.y - nodes[at].y;
        const push = (260 * stride * heat) / (dx * dx + dy * dy + 30);
        a.u += dx * push;
        a.v += dy * push;
      }
      a.u -= (a.x * 0.07 * heat) / aspect;
      a.v -= a.y * 0.07 * heat * aspect;
    }
    for (const [a, b] of links) {
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const kin = a.page.folder === b.page.folder ? 0.6 : 0.06;
      const pull = kin * heat * (1 - 50 / (Math.hypot(dx, dy) + 1));
      a.u += (dx * pull) / a.near.size;
      a.v += (dy * pull) / a.near.size;
      b.u -= (dx * pull) / b.near.size;
      b.v -= (dy * pull) / b.near.size;
    }
    for (const node of nodes) {
      node.x = isHere(node) ? 0 : node.x + (node.u *= 0.6);
      node.y = isHere(node) ? 0 : node.y + (node.v *= 0.6);
    }
    yield;
  }
}

function graphOf(numbers) {
  const nodes = new Map(numbers.map((at) => [at, { page: sitePages[at], near: new Set() }]));
  const links = [];
  for (const node of nodes.values()) {
    for (const other of node.page.links.map((at) => nodes.get(at))) {
      if (!other || node.near.has(other)) continue;
      node.near.add(other);
      other.near.add(node);
      links.push([node, other]);
    }
  }
  return { nodes: [...nodes.values()], links };
}

/** Shows each label that fits, the most important first. */
function placeLabels(nodes, width, height) {
  const taken = [];
  for (const node of nodes) {
    const half = node.labelWidth / 2 + 3;
    const x = clamp(node.left, half, width - half);
    const free = (y) => y > 10 && y < height - 2 && node.left > 0 && node.left < width
      && taken.every((box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - y) > 13)
      && (nodes.length > 200 || isHere(node) || nodes.every((other) => other === node
        || Math.abs(other.left - x) > half + 2 || Math.abs(other.top - y + 4) > 4 + other.radius));
    const places = [node.top + node.radius + 12, node.top - node.radius - 5];
    const y = taken.length < 150 ? places.find(free) : undefined;
    if (y !== undefined) taken.push({ x, y, half });
    node.element.classList.toggle("crowded", y === undefined);
    setAttributes(node.label, { x: x - node.left, y: (y ?? places[0]) - node.top });
  }
}

function drawGraph(frame, numbers, colourOf) {
  const local = frame.classList.contains("local");
  const { nodes, links } = graphOf(numbers);
  const lines = svg("path", { class: "links" });
  const litLines = svg("path", { class: "lit-links" });
  const pathOf = (pairs) => pairs.map(([a, b]) => `M${a.left},${a.top}L${b.left},${b.top}`).join("");

  const light = (node) => litLines.setAttribute(
    "d", pathOf(links.filter((link) => (node ? link.includes(node) : link.some(isHere)))));
  const point = (node) => {
    frame.classList.toggle("pointing", Boolean(node));
    for (const other of nodes) {
      other.element.classList.toggle("lit", other === node || other.near.has(node));
      other.element.classList.toggle("pointed", other === node);
    }
    light(node);
  };

  const layout = settle(nodes, links, Math.sqrt(frame.clientWidth / frame.clientHeight) || 1);
  nodes.sort((a, b) => isHere(b) - isHere(a) || b.near.size - a.near.size);
  for (const node of nodes) {
    const { title, url } = node.page;
    const size = clamp(2.5 + Math.sqrt(node.near.size), 4, local ? 5.5 : 11);
    node.radius = isHere(node) ? 7 : size * (nodes.length > 300 ? 0.6 : 1);
    node.label = svg("text", {}, title);
    node.element = svg("a", {
      href: siteRoot + url, "aria-label": title, class: isHere(node) ? "here" : "",
      style: `color:${colourOf(node.page)}`, ...(local && { tabindex: -1 }),
    }, svg("circle", { r: node.radius }), node.label);
    for (const type of ["pointerenter", "focus"]) node.element.addEventListener(type, () => point(node));
    for (const type of ["pointerleave", "blur"]) node.element.addEventListener(type, () => point(null));
  }
  frame.replaceChildren(svg("svg", { role: "group", "aria-label": "Links between notes" },
    lines, litLines, nodes.map((node) => node.element).reverse()));
  for (const node of nodes) node.labelWidth = node.label.getComputedTextLength();
  frame.classList.toggle("dense", links.length > 4 * nodes.length);

  const bounds = () => {
    const [xs, ys] = [nodes.map((node) => node.x), nodes.map((node) => node.y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
    return { left, top, width, height, margin: local ? [26, 24] : [40, 36] };
  };
  const draw = ({ x, y, scale }) => {
    for (const node of nodes) {
      node.left = Math.round(node.x * scale + x);
      node.top = Math.round(node.y * scale + y);
      node.element.setAttribute("transform", `translate(${node.left} ${node.top})`);
    }
    lines.setAttribute("d", pathOf(links));
    light(null);
    placeLabels(nodes, frame.clientWidth, frame.clientHeight);
  };
  const refresh = panZoom(frame, { bounds, draw, largest: local ? 1.2 : 2.5, wheel: !local });

  // A small graph settles before it is shown; a big one in slices, so the page stays responsive.
  (function advance() {
    const deadline = performance.now() + 100;
    let done = false;
    while (!done && performance.now() < deadline) ({ done } = layout.next());
    refresh();
    if (!done) requestAnimationFrame(advance);
  })();
}

for (const frame of isPeek ? [] : findAll(".nearby .graph, .graph-page .graph")) {
  const HUES = ["blue", "orange", "green", "purple", "cyan", "red", "yellow"];
  const topFolder = (page) => page.folder.split("/")[0];
  const folders = [...new Set(sitePages.map(topFolder))].filter(Boolean);
  const hue = (folder) => `var(--${HUES[folders.indexOf(folder) % HUES.length] ?? "muted"})`;
  const belongs = (page, at) => (frame.classList.contains("global")
    ? page.kind === "note"
    : at === thisPage || page.links.includes(thisPage) || sitePages[thisPage].links.includes(at));
  const numbers = [...sitePages.keys()].filter((at) => belongs(sitePages[at], at));
  if (numbers.length && frame.clientWidth) drawGraph(frame, numbers, (page) => hue(topFolder(page)));
  if (frame.classList.contains("global")) {
    frame.after(legend(folders.map((folder) => [hue(folder), folder])));
  }
}
