// Hides the page once the session or receipt that opened it has ended. When the same one is back, so is
// the page, with whatever was typed or chosen on it.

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
  if (!page()) return; // it was cleared meanwhile
  lock.hidden = Date.now() < endsAt;
  page().hidden = !lock.hidden;
  if (!lock.hidden) lock.focus();
  clearTimeout(timer);
  timer = setTimeout(check, lock.hidden ? Math.min(endsAt - Date.now() + 500, 60_000) : 60_000);
}

for (const name of ["input", "pointerdown"]) {
  addEventListener(name, () => Date.now() - askedAt > 20_000 && check({ inUse: true }));
}
addEventListener("focus", () => check({ inUse: true }));
addEventListener("check-lock", () => check());
check();
