// Small aids inside an article.

for (const heading of findAll(".prose > :is(h1, h2, h3, h4)[id]")) {
  const attributes = { class: "permalink", href: `#${heading.id}`, "aria-label": "Link to here" };
  heading.append(html("a", attributes));
}

for (const box of findAll(".prose input")) {
  setAttributes(box, { tabindex: -1, "aria-readonly": true });
}

for (const code of navigator.clipboard ? findAll(".prose pre > code") : []) {
  code.after(button({ class: "copy" }, "Copy", async ({ target }) => {
    const copying = navigator.clipboard.writeText(code.textContent);
    target.textContent = await copying.then(() => "Copied", () => "Not allowed");
    setTimeout(() => { target.textContent = "Copy"; }, 1500);
  }));
}

// Paper cannot unfold a callout.
addEventListener("beforeprint", () => {
  const folded = findAll(".prose details:not([open])");
  const unfold = (open) => folded.forEach((details) => { details.open = open; });
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

// Firefox ignores `break-after: avoid`. So on paper a formula shares one box with the paragraphs
// before and after it, which name and explain it, and with their heading.
addEventListener("beforeprint", () => {
  const isFormula = (block) => block?.matches("p:has(> .math.display:only-child)") && block.childNodes.length === 1;
  for (const formula of findAll(".prose p:has(> .math.display)")) {
    if (formula.closest(".together, .slide")) continue;
    const blocks = [formula];
    for (const kind of isFormula(formula) ? ["p", "h2, h3, h4"] : []) {
      if (blocks[0].previousElementSibling?.matches(kind)) blocks.unshift(blocks[0].previousElementSibling);
    }
    // A paragraph that leads to the next formula goes with that one.
    const after = formula.nextElementSibling;
    if (after?.matches("p") && !isFormula(after.nextElementSibling)) blocks.push(after);
    const box = html("div", { class: "together" });
    blocks[0].before(box);
    box.append(...blocks);
    addEventListener("afterprint", () => box.replaceWith(...blocks), { once: true });
  }
});

const tableOfContents = document.querySelector(".rail .contents");
if (tableOfContents && !isPeek) {
  const narrow = matchMedia("(max-width: 75rem)");
  const place = () => {
    if (narrow.matches) document.querySelector("main > .title").append(tableOfContents);
    else document.querySelector(".rail").prepend(tableOfContents);
    tableOfContents.open = !narrow.matches;
  };
  narrow.addEventListener("change", place);
  place();

  const links = findAll("a", tableOfContents);
  const top = (link) =>
    document.getElementById(link.getAttribute("href").slice(1)).getBoundingClientRect().top;
  addEventListener("scroll", () => {
    const current = links.findLast((link) => top(link) < innerHeight / 4);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }, { passive: true });
}
