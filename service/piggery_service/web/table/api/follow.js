// Following a match over a WebSocket. The cursor gives every event once, however often the line drops.
import { createClient } from "../libraries.js";
import { ask, headers } from "./ask.js";
import { Refused, persist } from "./retry.js";

const PING_MS = 10_000;
const VERSIONS_OF_HISTORY = 100;

const subscription = ({
  state,
  command = "",
  event = "",
}) => `subscription ($id: ID!, $after: Int, $seat: Int) {
  matchUpdates(matchId: $id, after: $after, seat: $seat) {
    cursor
    events { version index type seat text ${event} }
    match {
      id game name status version turn you toMove deadline hotSeat inviteCode rematchId
      seats { seat name playerId bot resigned }
      state { ${state} }
      legalCommands { code label ${command} }
      result { reason winners standings { seat rank score } }
    }
  }
}`;

/**
 * Call `onUpdate` until `signal` aborts or the match is gone. An update marked `fresh` replaces all
 * before it, and its events are history. `fieldsOf` gives what to select for the match's game.
 */
export async function follow({ id, seat, fieldsOf, signal, onUpdate }) {
  while (!signal.aborted) {
    const { match } = await ask(`query ($id: ID!) { match(id: $id) { game version } }`, { id });
    if (!match) return;
    const query = subscription(await fieldsOf(match.game));
    let after = Math.max(0, match.version - VERSIONS_OF_HISTORY);
    let fresh = true;
    try {
      await persist((connected) =>
        listen({ query, variables: { id, seat, after } }, signal, (update) => {
          connected();
          onUpdate({ ...update, fresh });
          after = update.cursor;
          fresh = false;
        }),
      );
    } catch (refused) {
      // The match or the player is gone, or the store has fallen back to an earlier version: look again.
      if (!["NOT_FOUND", "UNAUTHENTICATED", "VERSION_CONFLICT"].includes(refused.code)) throw refused;
    }
  }
}

/** One socket's life. It fails unless it was `signal` that ended it. */
async function listen(operation, signal, onUpdate) {
  if (signal.aborted) return;
  let silence;
  const hangUp = () => client.terminate();
  const client = createClient({
    url: `${location.origin.replace("http", "ws")}/graphql`,
    connectionParams: headers,
    retryAttempts: 0,
    keepAlive: PING_MS,
    connectionAckWaitTimeout: PING_MS,
    // A dead line may never close, so a ping without its pong ends it.
    on: { ping: () => (silence = setTimeout(hangUp, PING_MS)), pong: () => clearTimeout(silence) },
  });
  const results = client.iterate(operation);
  const stop = () => results.return();
  signal.addEventListener("abort", stop);
  addEventListener("offline", hangUp);
  try {
    for await (const { data } of results) onUpdate(data.matchUpdates);
  } catch (error) {
    if (error.code === 4403) throw new Refused({ extensions: { code: "UNAUTHENTICATED", status: 401 } });
    throw Array.isArray(error) ? new Refused(error[0]) : error;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", stop);
    removeEventListener("offline", hangUp);
  }
}
