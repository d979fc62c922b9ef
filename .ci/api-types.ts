// What a client that is generated from the spec must be able to do without a cast.

import type { components, operations } from "./api.d.ts";

type Schemas = components["schemas"];
type Body<Name extends "create_game" | "import_game"> = NonNullable<
  operations[Name]["requestBody"]
>["content"]["application/json"];
type Streamed = operations["stream_game"]["responses"][200]["content"]["text/event-stream"];

export const sameRules = (game: Schemas["Game"]): Body<"create_game"> => ({
  players: ["Åse", "Bo"],
  rules: game.rules,
});

export const imported = (file: Schemas["Export"]): Body<"import_game"> => file;

export const streamed = (data: Streamed): Schemas["Game"] => data;
