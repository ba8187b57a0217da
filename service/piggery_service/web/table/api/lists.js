// Lists of matches.
import { readList } from "./client.js";
import { hasPlayer } from "./player.js";

export const finishedMatches = async (count) =>
  hasPlayer() ? readList("myMatches", { status: "FINISHED" }, count) : { items: [] };

/** Other people's matches, beginning with those that have a free seat. */
export async function publicMatches(count) {
  const pages = await Promise.all(["WAITING", "PLAYING"].map((status) => readList("matches", { status }, count)));
  const items = pages.flatMap(({ items }) => items).filter(({ you }) => you === null);
  return { items: items.slice(0, count), more: items.length > count || pages.some(({ more }) => more) };
}
