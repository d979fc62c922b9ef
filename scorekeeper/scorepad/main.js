// Shows the screen that the address names.

import { clubScreen } from "./screens/club/screen.js";
import { showStatus } from "./screens/conflict/status.js";
import { gameScreen } from "./screens/game/screen.js";
import { gamesScreen } from "./screens/games/screen.js";
import { leaderboardScreen } from "./screens/leaderboard/screen.js";
import { startScreen } from "./screens/start/screen.js";
import { keepInStep } from "./sync/background.js";
import { migrate } from "./sync/migration.js";
import { keepPlace, keptPlace } from "./ui/history.js";
import { guardTaps } from "./ui/taps.js";
import { language } from "./words/words.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
let leaving = new AbortController();

/** @param {Event} [navigation] none when the page loads */
function show(navigation) {
  leaving.abort();
  leaving = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A root of its own, so that a late reply to the last screen draws on nothing.
  const root = document.createElement("div");
  screen.replaceChildren(root);
  const [path = "", search] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(search);
  const id = /^\/game\/([\w-]+)$/.exec(path)?.[1];
  if (id) gameScreen(root, id, query, leaving.signal, Boolean(navigation));
  else if (path === "/games") gamesScreen(root);
  else if (path === "/leaderboard") leaderboardScreen(root, query, leaving.signal);
  else if (path === "/club") clubScreen(root, query);
  else startScreen(root, leaving.signal);
  screen.scrollTop = keptPlace().scroll ?? 0;
}

migrate();
document.documentElement.lang = language;
guardTaps();
screen.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) keepPlace({ scroll: screen.scrollTop });
});
addEventListener("hashchange", show);
show();
showStatus(document.getElementById("offline"));
keepInStep();
// Browsers withhold service workers from plain http, but for localhost.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
