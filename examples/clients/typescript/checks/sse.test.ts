// The graphql-sse client, set up as its documentation shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createClient } from "graphql-sse";
import { ADD_BOT, CREATE, DELETE, FOLLOW, SIGN_UP, url } from "./common";

test("mutations and a subscription work by graphql-sse", async () => {
  let token = "";
  const client = createClient({ url, headers: () => ({ authorization: `Bearer ${token}` }) });
  const ask = async (query: string, variables = {}) => (await client.iterate({ query, variables }).next()).value.data;
  token = (await ask(SIGN_UP)).createPlayer.token;
  const { id } = (await ask(CREATE, { input: { game: "drecksau", seats: 4 } })).createMatch;

  const seen: unknown[] = [];
  for await (const { data, errors } of client.iterate<any>({ query: FOLLOW, variables: { id } })) {
    seen.push(errors ? errors[0].extensions?.code : data.matchUpdates.cursor);
    if (!errors) await ask(seen.length < 3 ? ADD_BOT : DELETE, { id });
  }
  assert.deepEqual(seen, [1, 2, 3, "NOT_FOUND"]);
});
