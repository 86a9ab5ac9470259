// Full-text search. The text is loaded when the dialog first opens.
if (!isPeek) {
  const SHOWN = 30;
  const input = html("input", {
    type: "text", placeholder: "Search the notes", "aria-label": "Search the notes",
    role: "combobox", "aria-controls": "_results",
    autocomplete: "off", spellcheck: false, enterkeyhint: "go",
  });
  const results = html("div", { role: "listbox", id: "_results", "aria-label": "Results" });
  const status = html("p", { role: "status" });
  const dialog = html("dialog", { class: "search", "aria-label": "Search" }, input, results, status);
  let index = null;
  let selected = 0;

  const load = () => {
    const script = html("script", { src: siteRoot + window.VaultPages.text });
    script.addEventListener("load", () => {
      index = new SearchIndex(window.VaultText);
      update();
    });
    document.body.append(dialog, script);
  };

  /** Whole words around the place where most of the stems meet, from a sentence's start if near. */
  const excerpt = (text, stems) => {
    const places = Words.places(text, stems).slice(0, 50);
    const variety = places.map(({ index }) => new Set(places
      .filter((other) => other.index >= index && other.index < index + 100)
      .map(([word]) => Words.stem(word))).size);
    const at = places[variety.indexOf(Math.max(...variety))]?.index ?? 0;
    const from = Math.max(0, Math.min(at, text.length - 100));
    const sentence = text.slice(0, from).search(/(?<=^|[.?!] )(?!.*[.?!] )/);
    const start = at - sentence < 120 ? sentence : Math.min(at, text.indexOf(" ", from - 50) + 1 || at);
    const space = text.indexOf(" ", start + 170);
    const end = Math.min(space < 0 ? text.length : space, start + 200);
    return `${start > sentence ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  };

  const option = (passage, stems, number) => {
    const { note: { page }, section: { anchor, heading } } = passage;
    const [title, text] = [page.title + (heading && ` › ${heading}`), excerpt(passage.text, stems)];
    const find = new Set(Words.places(`${heading} ${passage.text}`, stems).map(([word]) => word));
    const query = new URLSearchParams({ find: [...find].join(" "), in: text });
    const href = `${siteRoot}${page.url}?${query}${anchor && `#${anchor}`}`;
    return html("a", { href, role: "option", id: `_result${number}`, tabindex: -1 },
      html("b", {}, Words.marked(title, stems)), html("small", {}, Words.marked(text, stems)));
  };

  const summary = ({ passages: { length }, unknown, corrected }) => {
    const read = corrected.map(([typed, meant]) => `, reading “${typed}” as “${meant}”`).join("");
    const without = length && unknown.length ? `, without “${unknown.join("”, “")}”` : "";
    return `${length || "No"} ${length === 1 ? "page" : "pages"} found${read}${without}`;
  };

  const select = (number) => {
    const options = [...results.children];
    selected = (number + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === selected));
    input.setAttribute("aria-activedescendant", options[selected]?.id ?? "");
    options[selected]?.scrollIntoView({ block: "nearest" });
  };

  const update = () => {
    const found = input.value.trim() && index?.search(input.value);
    const shown = found ? found.passages.slice(0, SHOWN) : [];
    results.replaceChildren(...shown.map((passage, number) => option(passage, found.stems, number)));
    results.hidden = !shown.length;
    input.setAttribute("aria-expanded", !results.hidden);
    status.textContent = found ? summary(found) : "↑ ↓ to choose, Enter to open, Esc to close";
    select(0);
  };

  const open = () => {
    if (!dialog.isConnected) load();
    if (!dialog.open) dialog.showModal();
    input.select();
    update();
  };

  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) select(selected + step);
    else results.children[selected]?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a")) dialog.close();
  });
  document.querySelector(".search-button").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/";
    if (!wanted || dialog.open || isTyping(event)) return;
    event.preventDefault();
    open();
  });
}
