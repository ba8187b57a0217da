// Plays a whole game of each kind over GraphQL, with the types that GraphQL Code Generator writes.
import { createClient } from "graphql-ws";
import { graphql } from "./generated";
import type { MatchUpdatesSubscription, TypedDocumentString } from "./generated/graphql";

const CreatePlayer = graphql(`
  mutation CreatePlayer($name: String!) { createPlayer(name: $name) { token } }
`);
const CreateMatch = graphql(`
  mutation CreateMatch($input: CreateMatchInput!) { createMatch(input: $input) { id } }
`);
const Play = graphql(`
  mutation Play($matchId: ID!, $commands: [CommandInput!]!, $turn: Int!, $key: String!) {
    play(matchId: $matchId, commands: $commands, expectedTurn: $turn, idempotencyKey: $key) { cursor }
  }
`);
const MatchUpdates = graphql(`
  subscription MatchUpdates($matchId: ID!) {
    matchUpdates(matchId: $matchId) {
      match {
        version turn legalCommands { code } result { reason }
        state { drecksau { yards { pigs { dirty } } } happyPigs { farms { money } } }
      }
    }
  }
`);

const url = `${process.argv[2]}/graphql`;
const headers: Record<string, string> = {};

async function send<Data, Variables>(query: TypedDocumentString<Data, Variables>, variables: Variables) {
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ query: query.toString(), variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data as Data;
}

async function playGame(game: string, seats: number) {
  const { createMatch } = await send(CreateMatch, { input: { game, seats, bots: Array(seats - 1).fill("EASY") } });
  const matchId = createMatch.id;
  const socket = createClient({ url: url.replace("http", "ws"), connectionParams: headers });
  const updates = socket.iterate<MatchUpdatesSubscription>({ query: MatchUpdates.toString(), variables: { matchId } });
  let played = 0;
  for await (const { data } of updates) {
    const { match } = data!.matchUpdates;
    if (match.result) return { reason: match.result.reason, state: match.state! };
    // While picks are simultaneous, an Update from before our last move may still be on its way.
    if (match.version < played || !match.legalCommands.length) continue;
    const { code } = match.legalCommands[Math.floor(Math.random() * match.legalCommands.length)];
    const { play } = await send(Play, { matchId, commands: [{ code }], turn: match.turn, key: crypto.randomUUID() });
    played = play.cursor;
  }
  throw new Error("The subscription ended early.");
}

headers.Authorization = `Bearer ${(await send(CreatePlayer, { name: "Ada" })).createPlayer.token}`;

const drecksau = await playGame("drecksau", 2);
const dirty = drecksau.state.drecksau!.yards[0].pigs.filter((pig) => pig.dirty);
console.log(`drecksau: ${drecksau.reason}, with ${dirty.length} dirty pigs`);

const happyPigs = await playGame("happy-pigs", 3);
console.log(`happy-pigs: ${happyPigs.reason}, with $${happyPigs.state.happyPigs!.farms[0].money}`);
