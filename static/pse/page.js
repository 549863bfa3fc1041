// Conveniences for every page. Everything works without them.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const hasText = (form) => all("textarea", form).some((field) => field.value.trim());
let leavingOnPurpose = false;

all("[data-print]").forEach((button) => (button.hidden = false));

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (button?.matches("[data-print]")) print();
    if (button?.dataset.confirm && hasText(button.form) && !confirm(button.dataset.confirm)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// Enter picks the first term found. It never sends a half-written report.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !field.matches("input")) return;
  const picker = field.matches("[type=search]") && field.closest(".picker");
  const group = field.closest("[data-enter-presses]");
  if (picker || group || field.form?.querySelector("[name=keep]")) event.preventDefault();
  if (group) document.querySelector(group.dataset.enterPresses).click();
  if (picker && field.value.trim()) {
    const found = picker.querySelector("[data-typed]");
    (found?.dataset.typed === field.value ? found.querySelector(".option") : picker.querySelector("[value=find]")).click();
  }
});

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
  true,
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
  } else target.setCustomValidity("");
});

// A draft is stored nowhere, so that the next person cannot get it. Ask before leaving one behind.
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

const showConnectionProblem = (shown) => (event) => {
  if (!event.target.matches("[data-optional]")) document.getElementById("connection").hidden = !shown;
};
document.addEventListener("htmx:beforeRequest", showConnectionProblem(false));
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, showConnectionProblem(true));
}

// Hints arrive by themselves. They must not push away a question that someone has moved on to.
document.addEventListener("htmx:beforeSwap", (event) => {
  const hints = event.detail.target;
  if (hints.id !== "hints") return;
  const focused = document.activeElement;
  if (!(hints.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING)) return;
  const top = focused.getBoundingClientRect().top;
  const keepInPlace = () => focused.isConnected && scrollBy({ top: focused.getBoundingClientRect().top - top, behavior: "instant" });
  hints.addEventListener("htmx:afterSwap", keepInPlace, { once: true });
});

// Words selected in a report are ready to be added as a drug, device or condition.
document.addEventListener("selectionchange", () => {
  const field = document.querySelector("[data-takes-selection]");
  const words = String(getSelection()).trim();
  if (field && words && getSelection().anchorNode?.parentElement?.closest(".told")) field.value = words;
});
