// Shows a note with `cssclasses: slides` full screen, cut at its rules, and prints it as a handout.

const SLIDE_SWIPE = 50; // pixels
const SLIDE_STEPS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
};

/** Wraps each stretch between two rules in a section, except the links to the neighbouring notes. */
function cutIntoSlides(article) {
  const runs = [[]];
  for (const child of article.children) {
    if (child.tagName === "HR") runs.push([]);
    else runs.at(-1).push(child);
  }
  return runs.filter(([first]) => first && !/^(Previous|Next): /.test(first.textContent)).map((run) => {
    const slide = html("section", { class: "slide" });
    run[0].before(slide);
    slide.append(...run);
    return slide;
  });
}

/** Opens the slides in a dialog, from the first one that is in view. Closing it puts them back. */
function present(slides, title) {
  const places = slides.map(() => html("span", { hidden: "" }));
  let at = Math.max(0, slides.findIndex((slide) => slide.getBoundingClientRect().bottom > innerHeight / 4));
  const stage = html("div", { class: "screen prose" });
  const counter = html("span", { role: "status" });
  const heading = html("h1", {}, title);
  const step = (by) => {
    at = clamp(at + by, 0, slides.length - 1);
    slides.forEach((slide, number) => { slide.hidden = number !== at; });
    counter.textContent = `${at + 1} / ${slides.length}`;
    stage.scrollTop = 0;
  };
  const dialog = html("dialog", { class: "presentation", "aria-label": title, tabindex: -1 }, stage, html("footer", {},
    button({ "aria-label": "Previous slide" }, icon("M15 5l-7 7l7 7"), () => step(-1)), counter,
    button({ "aria-label": "Next slide" }, icon("M9 5l7 7l-7 7"), () => step(1)),
    button({ "aria-label": "End the presentation" }, icon("M6 6l12 12M18 6L6 18"), () => dialog.close())));
  slides.forEach((slide, number) => slide.replaceWith(places[number]));
  stage.append(...slides);
  slides[0].prepend(heading);

  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // The page's own shortcuts rest.
    const pressesButton = event.key === " " && event.target.matches("button");
    if (!(event.key in SLIDE_STEPS) || pressesButton || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    step(SLIDE_STEPS[event.key]);
  });
  let start;
  stage.addEventListener("pointerdown", (event) => { start = event; });
  stage.addEventListener("pointerup", ({ clientX, clientY, pointerType }) => {
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (pointerType !== "mouse" && Math.abs(across) > Math.max(SLIDE_SWIPE, Math.abs(down))) step(-Math.sign(across));
  });

  const leaveWithFullScreen = () => document.fullscreenElement || dialog.close();
  dialog.addEventListener("close", () => {
    document.removeEventListener("fullscreenchange", leaveWithFullScreen);
    if (document.fullscreenElement) document.exitFullscreen();
    heading.remove();
    slides.forEach((slide, number) => { slide.hidden = false; places[number].replaceWith(slide); });
    dialog.remove();
    if (at) slides[at].scrollIntoView();
  });
  const open = () => {
    document.body.append(dialog);
    dialog.showModal();
    dialog.focus();
    step(0);
    document.addEventListener("fullscreenchange", leaveWithFullScreen);
  };
  // The dialog must open last, to lie on top. An iPhone has no full screen, and a browser may refuse it.
  Promise.resolve(document.documentElement.requestFullscreen?.()).then(open, open);
}

for (const article of isPeek ? [] : findAll("article.slides")) {
  const slides = cutIntoSlides(article);
  const title = document.querySelector("h1").textContent;
  article.before(html("p", { class: "slide-buttons" },
    button({}, "Present", () => present(slides, title)), button({}, "Print a handout", () => print())));
}
