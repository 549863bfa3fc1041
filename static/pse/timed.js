// One press on the scale answers. When the time is up, the pair is recorded as missed.

const form = document.getElementById("timed");
if (form) {
  const scale = form.elements.value;
  // Remembered, so that reloading does not restart the clock.
  const key = `shown ${form.dataset.key}`;
  const shown = Number((sessionStorage[key] ??= Date.now()));
  let sent = false;
  const send = (inTime) => {
    if (sent) return;
    sent = true;
    form.elements.latency.value = Math.max(1, Date.now() - shown);
    scale.disabled = !inTime;
    form.submit();
  };
  setTimeout(() => send(false), shown + 1000 * Number(form.dataset.seconds) - Date.now());
  scale.addEventListener("pointerup", () => setTimeout(() => send(true)));
  scale.addEventListener("keydown", (event) => {
    const isDigit = /^\d$/.test(event.key);
    if (isDigit) scale.value = (event.key * scale.max) / 9;
    if (isDigit || event.key === "Enter") send(true);
  });
  form.querySelector("button").hidden = true;
}
