// Keys and ticks for a table of events. Single letters work only inside the table, so they never catch typing.

const table = document.querySelector(".event-table");
const ticksAll = table?.querySelector("[data-ticks-all]");

table?.tBodies[0].addEventListener("keydown", followKey);
if (ticksAll) {
  ticksAll.hidden = false;
  table.addEventListener("change", followTick);
  addEventListener("pageshow", showHowManyAreTicked);
}

function followKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = event.target.closest("tr");
  if (event.key === "j") row.nextElementSibling?.querySelector(".opens").focus();
  if (event.key === "k") row.previousElementSibling?.querySelector(".opens").focus();
  if (event.key === "x") row.querySelector("input")?.click();
  if (event.key === "Enter" && event.target.matches("input")) row.querySelector(".opens").click();
}

function ticks() {
  return [...table.tBodies[0].querySelectorAll("input")];
}

function followTick({ target }) {
  if (target === ticksAll) {
    for (const tick of ticks()) tick.checked = ticksAll.checked;
  }
  showHowManyAreTicked();
}

function showHowManyAreTicked() {
  const ticked = ticks().filter((tick) => tick.checked).length;
  ticksAll.checked = ticked === ticks().length;
  ticksAll.indeterminate = ticked > 0 && !ticksAll.checked;
  document.getElementById("ticked").textContent = `${ticked} ticked`;
}
