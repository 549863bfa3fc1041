// Conveniences for every page. Everything works without them.

function all(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

function hasText(form) {
  return all("textarea", form).some((field) => field.value.trim());
}

// A "Print" button cannot work without JavaScript, so it starts hidden.
for (const button of all("[data-print]")) button.hidden = false;
document.addEventListener("click", (event) => {
  if (event.target.closest("button[data-print]")) print();
});

// A button that throws away typed text asks first.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (button?.dataset.confirm && hasText(button.form) && !confirm(button.dataset.confirm)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Enter picks the first term found. It never sends a half-written report.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !field.matches("input")) return;
  const picker = field.matches("[type=search]") && field.closest(".picker");
  const group = field.closest("[data-enter-presses]");
  if (picker || group || field.form?.querySelector("[name=keep]")) event.preventDefault();
  if (group) document.querySelector(group.dataset.enterPresses).click();
  if (picker && field.value.trim()) pickFirstOrFind(picker, field.value);
});

// The terms on show may have been found for earlier letters, and must then not be picked.
function pickFirstOrFind(picker, typed) {
  const found = picker.querySelector("[data-typed]");
  if (found?.dataset.typed === typed) {
    found.querySelector(".option").click();
  } else {
    picker.querySelector("[value=find]").click();
  }
}

// A browser sends a half-typed date or time as an empty one, so the server could not tell.
addEventListener(
  "submit",
  (event) => {
    const halfTyped = [...event.target.elements].find((field) => field.validity?.badInput);
    if (!halfTyped || event.submitter?.formNoValidate) return;
    event.preventDefault();
    event.stopPropagation();
    halfTyped.closest("details")?.setAttribute("open", "");
    halfTyped.reportValidity();
  },
  { capture: true },
);

// The server acts once on a double click. But a page that is drawn only once, such as what a redaction
// removed, would be replaced by the answer to the second click.
let lastSubmitter;
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) lastSubmitter = event.submitter;
});
addEventListener("click", (event) => {
  if (event.detail > 1 && lastSubmitter?.contains(event.target)) event.preventDefault();
});

// Say so before a long upload, not after.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostBytes) return;
  if (target.files[0]?.size > Number(target.dataset.mostBytes)) {
    target.value = "";
    target.setCustomValidity(target.dataset.tooLarge);
    target.reportValidity();
  } else {
    target.setCustomValidity("");
  }
});

// An unsent report is stored nowhere, so that the next person cannot get it. Ask before leaving one behind.
let leavingOnPurpose = false;
addEventListener("beforeunload", (event) => {
  if (!leavingOnPurpose && all("[data-guard-text]").some(hasText)) event.preventDefault();
});
document.addEventListener("htmx:beforeOnLoad", (event) => {
  leavingOnPurpose = Boolean(event.detail.xhr.getResponseHeader("HX-Redirect"));
});

// Back can restore a page from memory, with the last person's text in it.
addEventListener("pagehide", (event) => {
  if (event.persisted) document.body.replaceChildren();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// "Finish" and "Sign out" reach this browser's other tabs too.
const finishes = new BroadcastChannel("finished");
if (document.querySelector("[data-tags~=finished]")) finishes.postMessage("finished");
finishes.addEventListener("message", () => {
  if (document.querySelector("[data-cleared-by-finish]")) {
    const home = document.querySelector(".brand").href;
    document.body.replaceChildren();
    location.replace(home);
  } else {
    dispatchEvent(new Event("check-lock"));
  }
});

// Say when a request gets no answer, unless nobody is waiting for it.
function showConnectionProblem(event, { isShown }) {
  if (event.target.matches("[data-optional]")) return;
  document.getElementById("connection").hidden = !isShown;
}
document.addEventListener("htmx:beforeRequest", (event) => showConnectionProblem(event, { isShown: false }));
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => showConnectionProblem(event, { isShown: true }));
}

// Hints arrive by themselves. They must not push away a question that someone has moved on to.
document.addEventListener("htmx:beforeSwap", (event) => {
  const hints = event.detail.target;
  if (hints.id !== "hints") return;
  const focused = document.activeElement;
  const isBelowTheHints = hints.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!isBelowTheHints) return;
  const top = focused.getBoundingClientRect().top;
  const keepInPlace = () => {
    if (!focused.isConnected) return;
    const pushedBy = focused.getBoundingClientRect().top - top;
    scrollBy({ top: pushedBy, behavior: "instant" });
  };
  hints.addEventListener("htmx:afterSwap", keepInPlace, { once: true });
});

// Words selected in a report are ready to be added as a drug, device or condition.
document.addEventListener("selectionchange", () => {
  const field = document.querySelector("[data-takes-selection]");
  const words = String(getSelection()).trim();
  const isInAReport = getSelection().anchorNode?.parentElement?.closest(".told");
  if (field && words && isInAReport) field.value = words;
});

// An open menu closes on Escape, and on a click anywhere else.
document.addEventListener("click", ({ target }) => {
  for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
});
document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
