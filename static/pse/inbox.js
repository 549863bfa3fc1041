// Keys for clearing the inbox. Single letters work only inside the list, so they never catch typing.

const inbox = document.getElementById("inbox");
const triage = document.getElementById("triage");

if (inbox) inbox.addEventListener("keydown", moveOrTickByKey);
if (triage) {
  document.addEventListener("keydown", closeOnControlEnter);
  triage.addEventListener("htmx:afterRequest", removeUsedOffer);
  askForReasonOnceHarmChanges();
}

function moveOrTickByKey(event) {
  const row = event.target.closest("li");
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "x") row.querySelector("input").click();
  if (event.key === "j") row.nextElementSibling?.querySelector("a").focus();
  if (event.key === "k") row.previousElementSibling?.querySelector("a").focus();
}

function closeOnControlEnter(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    triage.querySelector("[value=close][name=then]").click();
  }
}

function removeUsedOffer(event) {
  if (event.detail.successful) event.detail.elt.closest("[data-once]")?.remove();
}

function askForReasonOnceHarmChanges() {
  const reason = triage.querySelector(".regrade");
  reason.hidden = !reason.querySelector(".error") && !reason.querySelector("input").value;
  triage.addEventListener("change", (event) => {
    if (event.target.name === "harm") reason.hidden = false;
  });
}
