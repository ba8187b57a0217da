// Trying again until the service answers, and knowing meanwhile that we are offline.

/** The service said no. `code` says why, and the message is in the player's language. */
export class Refused extends Error {
  constructor({ message, extensions }) {
    super(message);
    this.code = extensions.code;
    this.final = extensions.status < 500 && extensions.status !== 429;
  }
}

const stuck = new Set();

/** Fires "change" when `isOffline` may have changed. */
export const connection = new EventTarget();

export const isOffline = () => stuck.size > 0;

function mark(attempt, isStuck) {
  stuck[isStuck ? "add" : "delete"](attempt);
  connection.dispatchEvent(new Event("change"));
}

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** The attempt's result, however many tries it takes. A long attempt calls `connected` once it is through. */
export async function persist(attempt) {
  let failures = 0;
  const connected = () => {
    failures = 0;
    mark(attempt, false);
  };
  try {
    for (;;) {
      try {
        return await attempt(connected);
      } catch (error) {
        if (error.final) throw error;
        mark(attempt, true);
        // The chance keeps a restarted server from meeting all of its clients at once.
        await sleep(Math.min(250 * 2 ** failures++, 4000) * (0.5 + Math.random() / 2));
      }
    }
  } finally {
    connected();
  }
}
