// Lets a reader check the numerical answers to an exercise.

const PLACES = ["1st", "2nd", "3rd"];

/** Keeps what was typed for as long as the tab is open. Storage throws where a browser blocks it. */
function session(use) {
  try { return use(sessionStorage); } catch { return null; }
}

for (const part of isPeek ? [] : findAll("[data-answers]")) {
  const { name, answers } = JSON.parse(part.dataset.answers);
  const boxes = answers.map((answer, at) => {
    const label = answer[0] || (answers.length > 1 ? `${PLACES[at] ?? `${at + 1}th`} number` : "your answer");
    // A phone's keypad for decimals has no minus, slash or percent.
    const input = html("input", {
      type: "text", "aria-label": `${label}, ${name}`,
      autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "go",
    });
    const verdict = html("small", { role: "status" });
    const field = html("div", {}, html("label", {}, html("span", {}, label), input), verdict);
    // With the answer in it, so that a paper with other numbers starts blank.
    const key = `answer ${location.pathname} ${name} ${at} ${answer[1]}`;
    const show = (checked) => {
      const [state, words] = checked ? judge(input.value, answer, answers) : ["", ""];
      [field.className, verdict.textContent, input.ariaInvalid] = [state, words, state === "wrong"];
      session((storage) => storage.setItem(key, JSON.stringify([input.value, checked])));
    };
    const [typed, checked] = session((storage) => JSON.parse(storage.getItem(key))) ?? ["", false];
    input.value = typed;
    if (checked) show(true);
    input.addEventListener("input", () => show(false));
    return { field, show };
  });
  const form = html("form", { class: "answers" },
    boxes.map(({ field }) => field), html("button", { "aria-label": `Check ${name}` }, "Check"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    for (const { show } of boxes) show(true);
  });
  part.after(form);
}
