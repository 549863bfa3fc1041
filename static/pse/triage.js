// Clearing events from the keyboard: type what was found, and press Ctrl+Enter for the main button.

const form = document.getElementById("triage");
const finding = form.elements.finding;
let isSending = false;

document.addEventListener("keydown", pressMainButtonOnControlEnter);
form.addEventListener("htmx:afterRequest", removeUsedOffer);
form.addEventListener("submit", () => {
  isSending = true;
});
addEventListener("beforeunload", (event) => {
  if (!isSending && finding.value.trim()) event.preventDefault();
});
askForReasonOnceHarmChanges();
startInTheFinding();

// A key that is held down must not go on to clear the events that follow, unread.
function pressMainButtonOnControlEnter(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("a")) return;
  event.preventDefault();
  const button = document.getElementById("main-step");
  if (!event.repeat && !isSending && button?.offsetParent) button.click();
}

function removeUsedOffer(event) {
  if (event.detail.successful) event.detail.elt.closest("[data-once]")?.remove();
}

function askForReasonOnceHarmChanges() {
  const reason = form.querySelector(".regrade");
  const wasSentBack = form.querySelector(".error-summary");
  reason.hidden = !wasSentBack && !reason.querySelector("input").value;
  form.addEventListener("change", (event) => {
    if (event.target.name === "harm") reason.hidden = false;
  });
}

// Only where the form is beside the report. On a phone, the report comes first.
function startInTheFinding() {
  const isBesideTheReport = getComputedStyle(form.parentElement).display === "grid";
  if (isBesideTheReport && !document.querySelector("[autofocus]")) finding.focus({ preventScroll: true });
}
