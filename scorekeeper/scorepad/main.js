// Shows the screen that the address names.

import { onReachability } from "./client/http.js";
import { gameScreen } from "./game/screen.js";
import { guardTaps } from "./parts/taps.js";
import { gamesScreen } from "./screens/games.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { startScreen } from "./screens/start.js";
import { language, words } from "./words/words.js";

let leaving = new AbortController();

function show() {
  leaving.abort();
  leaving = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A root of its own, so that a late reply to the last screen draws on nothing.
  const root = document.createElement("div");
  document.getElementById("screen")?.replaceChildren(root);
  const [path = "", query] = location.hash.slice(1).split("?");
  const id = /^\/game\/([\w-]+)$/.exec(path)?.[1];
  if (id) gameScreen(root, id, new URLSearchParams(query), leaving.signal);
  else if (path === "/games") gamesScreen(root);
  else if (path === "/leaderboard") leaderboardScreen(root);
  else startScreen(root, leaving.signal);
}

document.documentElement.lang = language;
onReachability((reachable) => {
  const notice = document.getElementById("offline");
  const text = reachable ? "" : words.offline;
  if (notice && notice.textContent !== text) notice.textContent = text;
});
guardTaps();
addEventListener("hashchange", show);
show();
