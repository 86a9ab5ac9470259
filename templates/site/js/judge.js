// Judges a typed answer. It is right if it is the true value, or that rounded to the digits typed.

const FEWEST_DIGITS = 2; // Significant ones, of a rounded answer.

/** A plain number with its `step`, the worth of its last digit, and its significant `digits`. */
function readDecimal(text) {
  const [, whole, decimals = "", exponent = 0] = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  if (whole === undefined) return [];
  const digits = (whole + decimals).replace(/^0+/, "").length;
  return [{ value: Number(text), step: 10 ** (exponent - decimals.length), digits }];
}

/** What a plain number may mean: a comma marks decimals, or thousands, and in 1,600 either. */
function plainReadings(text) {
  const spellings = [text.replace(",", ".")];
  if (/^[+-]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$/.test(text)) spellings.push(text.replace(/[, ']/g, ""));
  if (/^[+-]?[1-9]\d{0,2}([. ']\d{3})+,\d+$/.test(text)) spellings.push(text.replace(/[. ']/g, "").replace(",", "."));
  return spellings.flatMap(readDecimal);
}

/** The numbers that a reader may have meant, as by 0,75 or 3/4 or 75%. None if it is no number. */
function readings(typed) {
  const text = typed.replace(/(\d)(?=[¼-¾⅐-⅞])/, "$1 ").normalize("NFKC")
    .replace(/[‐-―−]/g, "-").replace(/[⁄∕÷]/g, "/").replace("’", "'")
    .replace(/^\s*[=≈~]/, "").trim().replace(/\s*([-+/%])\s*/g, "$1");
  if (/^[^%]+%$/.test(text)) {
    return readings(text.slice(0, -1)).map((each) => ({ ...each, value: each.value / 100, step: each.step / 100 }));
  }
  const fractions = (values) => values.filter(Number.isFinite).map((value) => ({ value, step: 0, digits: Infinity }));
  const mixed = /^(-?)(\d+) (\d{1,2})\/(\d+)$/.exec(text);
  if (mixed) return fractions([(mixed[1] ? -1 : 1) * (Number(mixed[2]) + mixed[3] / mixed[4])]);
  const [above, below, ...more] = text.split("/").map(plainReadings);
  if (!below) return above;
  return more.length ? [] : fractions(above.flatMap((top) => below.map((bottom) => top.value / bottom.value)));
}

/** The state of one box, and what to say of it. An answer is `[asks, value, doubt]`, from answers.py. */
function judge(typed, answer, others) {
  const meant = readings(typed);
  const isWithin = ([, value, doubt], reach) =>
    meant.some((each) => Math.abs(each.value - value) <= reach(each) + doubt + 1e-11 * Math.abs(value));
  const meets = (each) => isWithin(each, ({ step, digits }) => (digits < FEWEST_DIGITS ? 0 : step / 2));
  if (!typed.trim()) return ["", ""];
  if (!meant.length) return ["wrong", "Type one number, such as 0.75, 3/4 or 75%"];
  if (meets(answer)) return ["right", "✓ Right"];
  if (others.some(meets)) return ["wrong", "✗ That belongs in another box"];
  if (isWithin(answer, ({ step, digits }) => (digits ? step / 2 : 0))) return ["wrong", "✗ Close: give more digits"];
  if (!Number.isInteger(answer[1]) && isWithin(answer, () => Math.abs(answer[1]) / 100)) {
    return ["wrong", "✗ Close: check your rounding"];
  }
  return ["wrong", "✗ Not right"];
}
