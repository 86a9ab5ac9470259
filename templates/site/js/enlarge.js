// A figure fills the screen on a click, or through the button under it.

function enlarge(image) {
  const copy = html("img", { src: image.src, alt: image.alt, class: image.className });
  copy.style.backgroundImage = image.style.backgroundImage;
  copy.style.setProperty("--aspect", image.width / image.height);
  const view = html("div", {}, copy);
  const close = () => dialog.close();
  const dialog = html("dialog", { class: "zoom", "aria-label": image.alt },
    html("header", {}, html("span", {}, "Scroll sideways for the rest"), button({}, "Close", close)), view);
  view.addEventListener("click", close);
  // It gets an entry in the history, so that Back closes it and does not leave the page.
  history.pushState(history.state, "");
  dialog.addEventListener("close", () => dialog.isConnected && history.back());
  addEventListener("popstate", () => {
    dialog.close();
    dialog.remove();
  }, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  watchOverflow(view);
}

for (const image of isPeek ? [] : findAll(":is(figure, .alone, .interactive) > img:not(.map img)")) {
  const label = [icon("M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6"), "Enlarge"];
  image.after(button({ class: "enlarge", "aria-label": `Enlarge: ${image.alt}` }, label, () => enlarge(image)));
  image.addEventListener("click", () => enlarge(image));
  // On a phone, a figure scrolls rather than shrink below the width at which its text is legible.
  if (image.style.getPropertyValue("--legible")) {
    const frame = html("div", { class: "wide" });
    image.replaceWith(frame);
    frame.append(image);
    frame.after(button({ class: "fit" }, "Show whole", ({ target }) => {
      target.textContent = frame.classList.toggle("whole") ? "Show legibly" : "Show whole";
    }));
  }
}
