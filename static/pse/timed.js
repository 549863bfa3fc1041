// One press on the scale answers. When the time is up, the pair is recorded as missed.

const HIGHEST_DIGIT = 9;

const form = document.getElementById("timed");
if (form) startTiming();

function startTiming() {
  const scale = form.elements.value;
  const shownAt = firstShownAt();
  let isSent = false;

  function send({ inTime }) {
    if (isSent) return;
    isSent = true;
    form.elements.latency.value = Math.max(1, Date.now() - shownAt);
    scale.disabled = !inTime;
    form.submit();
  }

  const endsAt = shownAt + 1000 * Number(form.dataset.seconds);
  setTimeout(() => send({ inTime: false }), endsAt - Date.now());

  // The scale takes its new value only after the pointer's event.
  scale.addEventListener("pointerup", () => setTimeout(() => send({ inTime: true })));
  scale.addEventListener("keydown", (event) => {
    const isDigit = /^\d$/.test(event.key);
    if (isDigit) scale.value = (event.key * scale.max) / HIGHEST_DIGIT;
    if (isDigit || event.key === "Enter") send({ inTime: true });
  });
  form.querySelector("button").hidden = true;
}

// It is remembered, so that reloading does not restart the clock.
function firstShownAt() {
  const key = `shown ${form.dataset.key}`;
  sessionStorage[key] ??= Date.now();
  return Number(sessionStorage[key]);
}
