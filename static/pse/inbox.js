// Keys for clearing the inbox. Single letters work only inside the list, so they never catch typing.

document.getElementById("inbox")?.addEventListener("keydown", (event) => {
  const row = event.target.closest("li");
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "x") row.querySelector("input").click();
  ({ j: row.nextElementSibling, k: row.previousElementSibling })[event.key]?.querySelector("a").focus();
});

const triage = document.getElementById("triage");
if (triage) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) triage.querySelector("[value=close][name=then]").click();
  });
  triage.addEventListener("htmx:afterRequest", (event) => event.detail.successful && event.detail.elt.closest("[data-once]")?.remove());

  // The reason is asked for once the harm has been changed.
  const reason = triage.querySelector(".regrade");
  reason.hidden = !reason.querySelector(".error") && !reason.querySelector("input").value;
  triage.addEventListener("change", (event) => event.target.name === "harm" && (reason.hidden = false));
}
