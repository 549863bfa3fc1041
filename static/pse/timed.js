// One press on the scale answers. When the time is up, the pair is recorded as missed.

const form = document.getElementById("timed");
if (form) {
  const scale = form.elements.value;
  const shown = performance.now();
  let sent = false;
  const send = (inTime) => {
    if (sent) return;
    sent = true;
    form.elements.latency.value = Math.max(1, Math.round(performance.now() - shown));
    scale.disabled = !inTime;
    form.submit();
  };
  setTimeout(() => send(false), 1000 * Number(form.dataset.seconds));
  scale.addEventListener("pointerup", () => setTimeout(() => send(true)));
  scale.addEventListener("keydown", (event) => {
    const isDigit = /^\d$/.test(event.key);
    if (isDigit) scale.value = (event.key * scale.max) / 9;
    if (isDigit || event.key === "Enter") send(true);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(true);
  });
}
