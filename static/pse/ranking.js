// A vote shows on its own card at once. The list is reordered only while no pointer is over it.

const results = document.getElementById("results");
const WEIGHT_CHECKS_MS = [2500, 8000];
let stale = false;
let requested = false;
let usingMouse = false;
let openIds = [];

const isUnderPointer = () => results.matches(":hover");

function rerankIfClear() {
  if (stale && usingMouse && !isUnderPointer()) htmx.trigger(results, "rerank");
}

document.addEventListener("pointerdown", (event) => {
  usingMouse = event.pointerType === "mouse";
});
document.addEventListener("keydown", () => {
  usingMouse = false;
});
results.addEventListener("pointerleave", rerankIfClear);

// The worker learns from a vote a moment later.
document.addEventListener("voted", () => {
  for (const delay of WEIGHT_CHECKS_MS) setTimeout(() => htmx.trigger("#weights-status", "check"), delay);
});
for (const name of ["voted", "ranking-changed"]) {
  document.addEventListener(name, () => {
    stale = true;
    rerankIfClear();
  });
}

// Touch and keyboard have no pointer to leave, so they ask.
results.addEventListener("click", (event) => {
  if (!event.target.matches("[data-rerank]")) return;
  requested = true;
  htmx.trigger(results, "rerank");
});

results.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target !== results || !event.detail.shouldSwap) return;
  // A list that was drawn before a vote arrived would show that vote undone.
  const isVoting = Boolean(results.querySelector(".verdict.htmx-request"));
  event.detail.shouldSwap = !isVoting && (requested || !isUnderPointer());
  stale = !event.detail.shouldSwap;
  if (requested) results.focus();
  requested = false;
  openIds = [...results.querySelectorAll("details[id][open]")].map((details) => details.id);
});

// What the reader had opened stays open in the new list.
results.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== results) return;
  for (const id of openIds) document.getElementById(id)?.setAttribute("open", "");
});
