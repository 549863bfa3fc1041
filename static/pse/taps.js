// On a slow link, taps take effect in the order in which they were made.
//
// While a request from a [data-in-turn] element is under way, a press on any form's button waits. It is
// then made on the page that the answer drew, so it carries that answer's tags and tokens.

const waiting = [];
const typedMeanwhile = new Map();
let isBusy = false;

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (!isBusy || button?.type !== "submit" || !button.form) return;
    event.preventDefault();
    event.stopPropagation();
    if (waiting.at(-1)?.button !== button) waiting.push({ button, form: button.form });
  },
  { capture: true },
);

addEventListener("input", ({ target }) => {
  if (isBusy && target.closest(".picker")) typedMeanwhile.set(target.id, target.value);
});

addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!detail.elt.matches("[data-in-turn]")) return;
  isBusy = true;
  detail.xhr.addEventListener("loadend", () => {
    isBusy = false;
    // After a failure the page says to try again. "Send" must not go on without the tag before it.
    if (detail.xhr.status !== 200) waiting.length = 0;
    restoreTyping();
    while (waiting.length && !isBusy) press(waiting.shift());
  });
});

addEventListener("beforeunload", (event) => {
  if (waiting.length) event.preventDefault();
});

// The answer has redrawn the picker as it was when it was asked.
function restoreTyping() {
  for (const [id, value] of typedMeanwhile) {
    const field = document.getElementById(id);
    if (!field) continue;
    field.value = value;
    field.focus();
    field.dispatchEvent(new Event("input"));
  }
  typedMeanwhile.clear();
}

function press({ button, form }) {
  if (button.isConnected) {
    button.click();
    return;
  }
  // The button was redrawn or is gone, so a hidden copy stands in for it.
  const currentForm = form.isConnected ? form : document.getElementById(form.getAttribute("id"));
  if (!currentForm) return;
  const copy = button.cloneNode();
  copy.removeAttribute("id");
  copy.hidden = true;
  copy.addEventListener("htmx:afterRequest", () => setTimeout(() => copy.remove()));
  currentForm.append(copy);
  htmx.process(copy);
  copy.click();
}
