// Reads a query in the words of one vault, and weighs them.
class Vocabulary {
  static #SYNONYMS = [
    "imbalanced unbalanced skewed", "best optimal", "choose pick", "drawback disadvantage weakness",
  ].map((group) => group.split(" ").map(Words.stem));

  holders = new Map(); // stem -> the passages that have it in their text, heading or page's names
  #spellings = new Map(); // each word of the vault, folded -> its stem
  #topics = new Set(); // the stems of titles, headings and defined terms
  #size = 0;

  stemsOf(words) {
    return words.map((word) => {
      if (!this.#spellings.has(word)) this.#spellings.set(Words.fold(word), Words.stem(word));
      return Words.stem(word);
    });
  }

  /** The stems of a title, heading or defined term. */
  label(text) {
    const stems = this.stemsOf(Words.telling(text));
    for (const stem of stems) this.#topics.add(stem);
    return stems;
  }

  add(passage, more) {
    this.#size += 1;
    for (const stem of passage.stems.concat(more)) {
      if (!this.holders.has(stem)) this.holders.set(stem, []);
      const holders = this.holders.get(stem);
      if (holders.at(-1) !== passage) holders.push(passage);
    }
  }

  #count(stem) {
    return this.holders.get(stem)?.length ?? 0;
  }

  /** The stems that the vault has of a word and its synonyms. */
  #meanings(word) {
    const stem = Words.stem(word);
    return (Vocabulary.#SYNONYMS.find((group) => group.includes(stem)) ?? [stem]).filter((each) => this.#count(each));
  }

  /** The vault's words that an unknown one may be: mistyped, or two words in one. */
  #corrected(typed) {
    if (typed.length < 4 || typed.length > 40 || /^[\d.]+$/.test(typed)) return [];
    const within = (limit) => [...this.#spellings]
      .filter(([spelling]) => Math.abs(spelling.length - typed.length) <= limit && Words.typos(typed, spelling) <= limit)
      .sort(([, a], [, b]) => this.#topics.has(b) - this.#topics.has(a) || this.#count(b) - this.#count(a))
      .slice(0, 1).map(([spelling]) => spelling);
    const halves = [...typed].map((_, cut) => [typed.slice(0, cut), typed.slice(cut)])
      .find(([first, second]) => second.length > 2 && [first, second].every((half) => this.#count(Words.stem(half))));
    const near = within(1);
    return near.length ? near : halves ?? (typed.length > 7 ? within(2) : []);
  }

  /** The query's words. "multi-class" is "multiclass" where the vault only writes it so. */
  #words(query) {
    const words = [];
    for (const word of Words.telling(query)) {
      const [first, second] = [words.at(-1) ?? "", word].map(Words.stem);
      const isPair = ({ stems }) => stems.some((stem, at) => stem === first && stems[at + 1] === second);
      const joins = first && this.#count(Words.stem(words.at(-1) + word)) && !this.holders.get(first)?.some(isPair);
      words.push(joins ? words.pop() + word : word);
    }
    return words;
  }

  /** The query's terms, each a set of stems with a weight, and what became of the unknown words. */
  read(query) {
    const [terms, unknown, corrected] = [[], [], []];
    for (const word of this.#words(query)) {
      const [typed, known] = [Words.fold(word), this.#meanings(word)];
      const longer = known.length ? [] : [...this.#spellings].filter(([spelling]) => spelling.startsWith(typed));
      if (known.length || longer.length) {
        terms.push(this.#term([...known, ...longer.map(([, stem]) => stem)], !known.length));
        continue;
      }
      const meant = this.#corrected(typed);
      terms.push(...meant.map((each) => this.#term([Words.stem(each)], true)));
      if (meant.length) corrected.push([word, meant.join(" ")]);
      else unknown.push(word);
    }
    // All guesses together count for less than any word that the vault has.
    const guesses = terms.filter((term) => term.guessed);
    const least = Math.min(...terms.filter((term) => !term.guessed).map((term) => term.weight));
    for (const term of guesses) term.weight = Math.min(term.weight, 0.8 * least / guesses.length);
    const total = terms.reduce((sum, term) => sum + term.weight, 0);
    for (const term of terms) term.weight /= total;
    return { terms, unknown, corrected };
  }

  /** A rare word weighs more than a common one, unless nothing in the vault is about it. */
  #term(stems, guessed) {
    const holders = [...new Set(stems)].flatMap((stem) => this.holders.get(stem) ?? []);
    const topical = stems.some((stem) => this.#topics.has(stem));
    const weight = Math.log(1 + this.#size / (holders.length || 1)) * (topical ? 1 : 0.5);
    return { stems: new Set(stems), holders, guessed, weight };
  }
}
