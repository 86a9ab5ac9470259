// Where a page opens: at the place that its address names or, after Back or a reload, where the reader left it.

function unfoldAround(element) {
  for (let fold = element; (fold = fold?.closest("details")); fold = fold.parentElement) fold.open = true;
}

/** Scrolls to the place that the address names. */
function revealTarget() {
  const peeked = new URLSearchParams(location.search).get("peek");
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1) || (peeked ?? "")));
  if (!target) return;
  unfoldAround(target);
  // In a preview, scrollIntoView would also move the page around it.
  if (isPeek) scrollBy(0, target.getBoundingClientRect().top - 14);
  else target.scrollIntoView();
}

// The history keeps the place, since a browser may jump to the anchor again and fold the callouts.
{
  const folds = () => findAll("main details");
  let timer = 0;
  const keep = () => {
    clearTimeout(timer);
    history.replaceState({ top: scrollY, open: folds().map((fold) => fold.open) }, "");
  };
  const arrive = () => {
    if (!history.state) return revealTarget();
    folds().forEach((fold, at) => { fold.open = history.state.open[at] ?? fold.open; });
    scrollTo(0, history.state.top);
  };

  addEventListener("hashchange", arrive);
  addEventListener("load", () => {
    // After an edit, the preview finds the place by its text, and says so by this setting.
    if (history.scrollRestoration === "auto") arrive();
    addEventListener("click", ({ target }) => target.closest("a") && keep());
    // Safari refuses frequent changes to the history.
    for (const [type, wait] of [["scroll", 400], ["toggle", 0]]) {
      addEventListener(type, () => {
        clearTimeout(timer);
        timer = setTimeout(keep, wait);
      }, { capture: true });
    }
  });
}
