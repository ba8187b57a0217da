// The table's one client. `api` has every operation, by its name in the OpenAPI document.
import { language } from "../language.js";
import { Client, isRefused, memoryStore } from "../libraries.js";

/** Fires "refused" with the `move` and its `refusal`, also for a move from before the page was opened. */
export const moves = new EventTarget();

/** The page that a shared match's link opens can't reach the device's token, and so never sends it. */
export const isSharedPage = new URLSearchParams(location.search).has("shared");

export const client = new Client({
  url: location.origin,
  language,
  store: isSharedPage ? memoryStore() : undefined,
  storePrefix: "",
  // The page says that it is offline for as long as that lasts.
  retrySeconds: Infinity,
  onMoveRefused: (move, refusal) =>
    moves.dispatchEvent(new CustomEvent("refused", { detail: { move, refusal } })),
});

export const { api } = client;

/** The first `count` items of a list, and whether there are `more`. */
export async function readList(name, input = {}, count = Infinity) {
  const items = [];
  for await (const page of client.pages(name, { ...input, limit: Math.min(100, count) })) {
    items.push(...page.items);
    if (items.length >= count) {
      return { items: items.slice(0, count), more: items.length > count || Boolean(page.nextCursor) };
    }
  }
  return { items, more: false };
}

/** For `catch`: what is not found is null. */
export function orNull(error) {
  if (isRefused(error, "NOT_FOUND")) return null;
  throw error;
}
