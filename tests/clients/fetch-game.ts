// A game through openapi-generator's typescript-fetch, with no cast.

import * as farkle from "./typescript-fetch";

const server = new farkle.Configuration({ basePath: "http://localhost:8000" });
const play = new farkle.PlayApi(server);

async function main() {
  const newGame = { players: ["Åse", "Bo"], rules: { preset: "tavern", target: 2000 } };
  let game = await play.createGame({ newGame });
  const { id } = game;

  await play.bank({ id }).catch(async (error: farkle.ResponseError) => {
    console.log(farkle.ProblemFromJSON(await error.response.json()).code);
  });
  console.log((await play.play({ id, body: "1000" })).includes("1,000"));
  await play.correctTurn({ id, number: 1, correction: { points: 100 } });
  const moves: farkle.Move[] = [{ type: "declare_farkle" }];
  game = await new farkle.TableApi(server).enterMoves({ id, moves: { moves } });
  while (game.turn) {
    const dice = game.turn.player === 1 ? [1, 1, 1, 2, 3, 4] : [2, 2, 3, 3, 4, 6];
    const newRoll = { dice, bank: true, expectedVersion: game.version };
    game = await play.roll({ id, newRoll, idempotencyKey: `roll ${game.version}` });
  }
  console.log(game.winners.join(), game.players.map((player) => player.total).join());

  const data = new farkle.YourDataApi(server);
  console.log((await data.importGame({ _import: await data.exportGame({ id }) })).status);

  const stream = await new farkle.LiveApi(server).streamGameRaw({ id });
  await new farkle.GamesApi(server).deleteGame({ id });
  for (const [, json] of (await stream.raw.text()).matchAll(/^data: (.*)$/gm)) {
    const event = farkle.StreamEventFromJSON(JSON.parse(json));
    console.log("deleted" in event ? "deleted" : event.status);
  }
}

main();
