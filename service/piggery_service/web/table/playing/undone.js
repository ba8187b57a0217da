/**
 * The log, with `undone` on each of the game's events that was taken back. An undo takes back its seat's
 * last change that still stands, and the bots' replies to it. `key` is the game's key in an event.
 */
export function markUndone(log, key) {
  const standing = [];
  const undone = new Set();
  for (const event of log) {
    if (event[key]) standing.push(event);
    if (event.type !== "UNDONE") continue;
    // The first event of a version is the deed that made it. The log may begin after that deed.
    const deed = standing.findLastIndex(({ index, seat }) => index === 0 && seat === event.seat);
    for (const one of standing.splice(Math.max(deed, 0))) undone.add(one);
  }
  return log.map((event) => (undone.has(event) ? { ...event, undone: true } : event));
}
