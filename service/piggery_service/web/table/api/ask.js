// Queries and mutations, over HTTP.
import { language } from "../language.js";
import { Refused, persist } from "./retry.js";

export const headers = () => ({
  "Accept-Language": language,
  ...(localStorage.token && { Authorization: `Bearer ${localStorage.token}` }),
});

/** The answer's `data`. It is asked for until it comes, so give every change an idempotency key. */
export const ask = (query, variables) =>
  persist(async () => {
    const response = await fetch("/graphql", {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers() },
      body: JSON.stringify({ query, variables }),
      signal: AbortSignal.timeout(15_000),
    });
    const { data, errors } = await response.json();
    if (!errors) return data;
    const refused = new Refused(errors[0]);
    if (refused.code === "UNAUTHENTICATED" && localStorage.token) {
      // The player has expired or was deleted: go on as a newcomer.
      delete localStorage.token;
      refused.final = false;
    }
    throw refused;
  });

// Not crypto.randomUUID, which a phone doesn't have on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
