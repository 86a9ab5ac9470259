// How search reads words: any form or spelling of one gives the same stem.
const Words = (() => {
  // Scripts that put no space between words are read sign by sign.
  const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
  const WORD = new RegExp(
    `[${UNSPACED}]|\\d+(?:[.,]\\d+)+|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, "gv");
  const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
  // Accents, and the vowel marks of Hebrew and Arabic, which most writers leave out.
  const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u20d7,]/g;
  const ROMAN = new Map([["I", "1"], ["II", "2"], ["III", "3"]]);
  const SMALL_TALK = new Set(`a about am an and any are as at be before behind between but by called
    can could did difference do does doesn don for from has have how i if im in instead into is isn it
    its me meaning my of on or s should so t than that the their there this to versus vs was we what
    whats when where which who why will with would you your`.split(/\s+/));
  // These say what kind of answer is wanted, and not about what. Any form of one counts.
  const REQUESTS = `calculate calculation compute define definition describe explain explanation
    handle help interpret intuition need please show simply summarise understand use want`.split(/\s+/);
  const STEPS = [
    [/(?<=..[iy])z(?=[aei])/, "s"], // regularize
    [/(?<=...)our/, "or"], // neighbour
    [/(?<=..)ie[sd]$/, "y"],
    [/(?<=..[^isu])s$/, ""],
    [/(?<=..[bt])r(?:e|ed|ing)$/, "er"], // centre
    [/(?<=..r)ice$/, "ix"], // matrices
    [/(?<=....)(?:ication|ier|a[tg](?:e|ed|ing|ion|or)|acy|ion|l?y)$|(?<=...)(?:ing|ed|e)$/, ""],
    [/(?<=..)([^\dsaeiou])\1$/, "$1"], // fitting, labelled
    [/(?<=..a)s$/, ""], // bias and biased
  ];

  const fold = (word) => {
    if (ROMAN.has(word)) return ROMAN.get(word);
    const bare = word.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase();
    return (bare.length === 1 && GREEK[bare.charCodeAt(0) - "α".charCodeAt(0)]) || bare;
  };

  const stems = new Map();
  const stem = (word) => {
    if (!stems.has(word)) {
      stems.set(word, STEPS.reduce((form, [from, to]) => form.replace(from, to), fold(word)));
    }
    return stems.get(word);
  };

  const all = (text) => text.match(WORD) ?? [];
  // A capital I after a word is a numeral, as in "type I", unless a question's verb goes before it.
  const tells = (word, at, words) => !SMALL_TALK.has(word.toLowerCase())
    || (word === "I" && at > 0 && !SMALL_TALK.has(words[at - 1].toLowerCase()));
  const requests = new Set(REQUESTS.map(stem));

  /** The words that say what a title or a question is about; all of them, if none does. */
  const telling = (text) => {
    const words = all(text.replace(/^(\s*(?:what|how) do(?:es)? .+) (?:mean|work)\W*$/i, "$1"));
    const content = words.filter(tells);
    return [content.filter((word) => !requests.has(stem(word))), content].find((some) => some.length) ?? words;
  };

  /** The matches of the words whose stem is in the set. */
  const places = (text, wanted) =>
    [...text.matchAll(WORD)].filter(([word]) => wanted.has(stem(word)));

  /** Strings and `mark` elements that together read as the text. */
  const marked = (text, wanted) => {
    let at = 0;
    const parts = places(text, wanted).flatMap(({ 0: word, index }) => {
      const before = text.slice(at, index);
      at = index + word.length;
      return [before, html("mark", {}, word)];
    });
    return [...parts, text.slice(at)];
  };

  /** How many letters must be added, dropped, changed or swapped with a neighbour. */
  const typos = (a, b) => {
    let [older, old] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = [i];
      for (let j = 1; j <= b.length; j++) {
        const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] !== b[j - 1]),
          swapped ? older[j - 2] + 1 : Infinity);
      }
      [older, old] = [old, row];
    }
    return old[b.length];
  };

  return { all, fold, marked, places, stem, telling, typos };
})();
