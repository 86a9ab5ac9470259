// Marks what is wider than its box, so that a reader sees it and a keyboard can scroll it.

function watchOverflow(box) {
  const mark = () => {
    const hidden = box.scrollWidth - box.clientWidth;
    if (box.classList.toggle("scrolls", hidden > 1)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    const left = box.scrollLeft + (box.matches(":dir(rtl)") ? hidden : 0);
    box.classList.toggle("more-before", left > 1);
    box.classList.toggle("more-after", left < hidden - 1);
  };
  box.addEventListener("scroll", mark, { passive: true });
  whenSized(box, mark);
}

// By then the formulas are typeset.
addEventListener("load", () => findAll(".prose :is(.table, .wide, .math.display, pre > code)").forEach(watchOverflow));
