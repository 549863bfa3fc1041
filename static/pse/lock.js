// Hides the page once its session has ended, and shows it again, with whatever was typed, to the same person.
const lock = document.getElementById("lock");
let timer;
let askedAt = Date.now();
let endsAt = Infinity;

async function check(typing = false) {
  askedAt = Date.now();
  try {
    const { user, seconds } = await (await fetch(lock.dataset.session + (typing ? "?typing" : ""))).json();
    endsAt = String(user) === lock.dataset.user ? Date.now() + 1000 * seconds : 0;
  } catch {
    // With no connection, the last answer stands.
  }
  lock.hidden = Date.now() < endsAt;
  document.getElementById("page").hidden = !lock.hidden;
  if (!lock.hidden) lock.focus();
  clearTimeout(timer);
  timer = setTimeout(check, lock.hidden ? Math.min(endsAt - Date.now() + 500, 60_000) : 60_000);
}

for (const name of ["input", "pointerdown"]) addEventListener(name, () => Date.now() - askedAt > 20_000 && check(true));
addEventListener("focus", () => check());
check();
