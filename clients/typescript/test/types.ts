// Compiled by `npm run lint` and never run: the types accept what is right, and refuse what is wrong.
import type { Client, Match, Schemas } from "../src/index.js";

export async function typed(client: Client) {
  const match: Match = await client.api.createMatch({ game: "drecksau", seats: 2, bots: ["EASY"] });
  const state: Schemas["DrecksauView"] | null | undefined = match.state?.drecksau;
  const nothing: undefined = await client.api.leaveMatch({ id: match.id });
  const name: string = (await client.api.me()).name;
  for await (const { seats } of client.items("myMatches", { status: ["PLAYING"] })) seats.length;
  for await (const { version } of client.items("frames", { id: match.id })) version.toFixed();
  await client.liveMatch(match.id).play([{ happyPigs: { endTurn: true } }, "END_TURN"]);

  // @ts-expect-error `seats` is required.
  await client.api.createMatch({ game: "drecksau" });
  // @ts-expect-error There is no such level.
  await client.api.addBot({ id: match.id, level: "GENIUS" });
  // @ts-expect-error The argument is misspelt.
  await client.api.myMatches({ your_turn: true });
  // @ts-expect-error The match's id is required.
  await client.api.match();
  // @ts-expect-error This is no list.
  client.items("me");
  return { state, nothing, name };
}
