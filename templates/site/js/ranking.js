// Finds the passage of each page that best answers a query.
class SearchIndex {
  #vocabulary = new Vocabulary();

  /** `entries` are those of vaultgen/site/search.py, which marks stress with \b and asides with \x07. */
  constructor(entries) {
    const vocabulary = this.#vocabulary;
    const label = (text) => vocabulary.label(text);
    entries.forEach(({ aliases, tags, secondary, sections }, number) => {
      const page = sitePages[number];
      const note = { page, names: [page.title, ...aliases].map(label), tags: label(tags.join(" ")) };
      for (const [anchor, heading, body] of sections) {
        const section = { anchor, heading, stems: label(heading), bodyStems: new Set() };
        body.split("\n").forEach((line, place) => {
          const text = line.replace(/[\b\x07]/g, "").trim();
          const defines = SearchIndex.#definedIn(line).map(label);
          const stems = vocabulary.stemsOf(Words.all(text));
          for (const stem of stems) section.bodyStems.add(stem);
          // A sentence of a lesson explains more than a fragment, an aside or a repetition does.
          const worth = (secondary ? 0.5 : 1) * (line.includes("\x07") ? 0.6 : 1) * Math.min(1, 0.8 + stems.length / 50);
          const passage = { note, section, text, defines, stems, worth };
          note.opening ??= passage;
          vocabulary.add(passage, place ? [] : section.stems);
        });
      }
      vocabulary.add(note.opening, [...note.names.flat(), ...note.tags]);
    });
  }

  /** A passage defines the few words that it stresses, and a short name in brackets right after that. */
  static #definedIn(line) {
    return [...line.matchAll(/[\b]([^\b]*)[\b](?:,? \(([^()\b]{1,20})\))?/g)]
      .flatMap(([, term, short]) => (short ? [term, short] : [term])).filter((term) => term.length < 40);
  }

  static #rate(passage, terms, wantsFormula) {
    const { note, section, stems, defines } = passage;
    const has = (list, term) => list.some((stem) => term.stems.has(stem));
    const share = (holds) => terms.reduce((sum, term) => sum + term.weight * holds(term), 0);
    // 1 if a label says just what the query does, and quickly less if either says more.
    const likeness = (label) => share((term) => has(label, term)) ** 2
      * label.filter((stem) => terms.some((term) => term.stems.has(stem))).length
      / (label.length || 1);
    const best = (labels) => Math.max(0, ...labels.map(likeness));
    const inRow = terms.slice(1).filter((term, before) => stems.some(
      (stem, at) => term.stems.has(stem) && terms[before].stems.has(stems[at - 1]))).length;
    const holds = (term) => [stems, section.stems, note.tags, ...note.names].some((list) => has(list, term));
    // A paragraph goes on from its neighbours, so a word elsewhere in its section counts in part.
    const isNear = (term) => [...term.stems].some((stem) => section.bodyStems.has(stem));
    const covered = share((term) => holds(term) || 0.5 * isNear(term));
    const isSure = terms.some((term) => !term.guessed && holds(term));
    const isTitle = !wantsFormula && likeness(note.names[0]) > 0.999;
    const score = passage.worth * covered ** 2 * (
      share((term) => has(stems, term)) * (1 + 10 / (stems.length + 40))
      + 0.5 * share((term) => has(section.stems, term))
      + 0.7 * share((term) => note.names.some((name) => has(name, term)))
      + 2.5 * (wantsFormula && passage.text.includes(" = "))
      + 0.8 * inRow / terms.length
      + 3 * best(note.names) ** 2 + 2 * best(defines) + 1.5 * likeness(section.stems) ** 2);
    return { passage: isTitle ? note.opening : passage, covered, isSure, score: score + 3 * isTitle };
  }

  /** The best passage of each page, the stems to mark, and what became of unknown words. */
  search(query) {
    const { terms, unknown, corrected } = this.#vocabulary.read(query);
    const wantsFormula = /\b(?:calculat|comput)(?:e|ed|ing|ion)\b|\bformula for/i.test(query);
    const byNote = new Map();
    for (const passage of new Set(terms.flatMap((term) => term.holders))) {
      const hit = SearchIndex.#rate(passage, terms, wantsFormula);
      const { best = hit, mass = 0 } = byNote.get(passage.note) ?? {};
      byNote.set(passage.note, { best: hit.score > best.score ? hit : best, mass: mass + hit.covered ** 4 });
    }
    // Of two equal passages, that on the page which dwells on the subject goes first.
    // One that only a guess has found goes last.
    const hits = [...byNote.values()]
      .map(({ best, mass }) => ({ ...best, score: best.score * (1 + 0.05 * Math.log1p(mass)) }))
      .sort((a, b) => b.isSure - a.isSure || b.score - a.score);
    const passages = hits.filter((hit) => hit.covered > 0.4 * hits[0].covered).map((hit) => hit.passage);
    // A sentence that many pages repeat is offered again only after all others.
    const seen = new Set();
    const isRepeat = new Map(passages.map((each) => [each, seen.has(each.text) || !seen.add(each.text || each)]));
    return {
      passages: passages.sort((a, b) => isRepeat.get(a) - isRepeat.get(b)),
      stems: new Set(terms.flatMap((term) => [...term.stems])),
      unknown,
      corrected,
    };
  }
}
