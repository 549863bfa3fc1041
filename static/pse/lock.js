// Hides the page once the session or receipt that opened it has ended. When the same one is back, so is
// the page, with whatever was typed or chosen on it.

const MOST_MS_BETWEEN_CHECKS = 60_000;
const LEAST_MS_BETWEEN_CHECKS_IN_USE = 20_000;
const MS_OF_GRACE = 500; // The check must come just after the end, and not just before it.

const lock = document.getElementById("lock");
const page = () => document.getElementById("page");
const csrfCookie = () => document.cookie.split("; ").find((cookie) => cookie.startsWith("csrftoken="));
let cookieOfTokens = csrfCookie();
let timer;
let askedAt = Date.now();
let endsAt = Infinity;

// Signing in again outdates the forms' tokens. The server's page for that cannot carry a file.
// A token is also its form's one-time key, so it changes only when it must.
function renewTokens(token) {
  if (csrfCookie() === cookieOfTokens) return;
  cookieOfTokens = csrfCookie();
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}

async function check({ inUse = false } = {}) {
  askedAt = Date.now();
  try {
    const response = await fetch(lock.dataset.url + (inUse ? "?typing" : ""), {
      headers: { "PSE-Opened-By": lock.dataset.openedBy },
    });
    const { seconds, token } = await response.json();
    endsAt = Date.now() + 1000 * seconds;
    if (token) renewTokens(token);
  } catch {
    // With no connection, the last answer stands.
  }
  if (!page()) return; // It was cleared meanwhile.
  lock.hidden = Date.now() < endsAt;
  page().hidden = !lock.hidden;
  if (!lock.hidden) lock.focus();
  clearTimeout(timer);
  timer = setTimeout(check, msUntilNextCheck());
}

function msUntilNextCheck() {
  const isLocked = !lock.hidden;
  if (isLocked) return MOST_MS_BETWEEN_CHECKS;
  return Math.min(endsAt - Date.now() + MS_OF_GRACE, MOST_MS_BETWEEN_CHECKS);
}

function noteUse() {
  if (Date.now() - askedAt > LEAST_MS_BETWEEN_CHECKS_IN_USE) check({ inUse: true });
}

addEventListener("input", noteUse);
addEventListener("pointerdown", noteUse);
addEventListener("focus", () => check({ inUse: true }));
addEventListener("check-lock", () => check());
check();
