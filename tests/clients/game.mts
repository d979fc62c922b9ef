// A game through a generated client, with no cast.

import createClient from "openapi-fetch";
import type { components, operations, paths } from "./api.d.ts";

type Schemas = components["schemas"];
type Streamed = operations["stream_game"]["responses"][200]["content"]["text/event-stream"];

const api = createClient<paths>({ baseUrl: "http://localhost:8000" });

function accepted<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const first = await api.POST("/games", {
  body: { players: ["Åse", "Bo"], rules: { target: 2000 } },
});
if (first.error) throw new Error(first.error.code);
let game = first.data;
const path = { id: first.data.id };
const params = { path };

console.log((await api.POST("/games/{id}/banks", { params })).error?.code);
while (game.turn) {
  const dice = game.turn.player === 1 ? [1, 1, 1, 2, 3, 4] : [2, 2, 3, 3, 4, 6];
  game = accepted(
    await api.POST("/games/{id}/rolls", {
      params: { path, header: { "Idempotency-Key": `roll ${game.version}` } },
      body: { dice, expected_version: game.version },
    }),
  );
  const best = game.turn?.keep_options[0];
  if (best) {
    const body = { dice: best.dice, bank: true };
    game = accepted(await api.POST("/games/{id}/keeps", { params, body }));
  }
}
console.log(game.winners.join(), game.players.map((player) => player.total).join());
console.log(accepted(await api.GET("/games/{id}/stats", { params })).players[0]?.best_turn);

// Replies go back in as they came.
const file = accepted(await api.GET("/games/{id}/export", { params }));
console.log(accepted(await api.POST("/imports", { body: file })).status);
const body = { players: ["Cleo", "Dag"], rules: game.rules };
const next = { path: { id: accepted(await api.POST("/games", { body })).id } };

const moves: Schemas["Move"][] = [{ type: "declare_turn", points: 350 }];
accepted(await api.POST("/games/{id}/moves", { params: next, body: { moves } }));
const roll = { dice: [1, 1, 5, 2, 3, 4], keep: [1, 1] };
accepted(await api.POST("/games/{id}/rolls", { params: next, body: roll }));
const line = await api.POST("/games/{id}/play", { params: next, body: "bank", parseAs: "text" });
console.log(line.data?.split("\n")[1]);

export const versionOf = (event: Streamed) => ("deleted" in event ? null : event.version);

// @ts-expect-error: there is no such type
export const mistyped: Schemas["Move"] = { type: "rol" };
