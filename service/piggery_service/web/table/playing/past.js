// A finished match as it stood at an earlier moment.
import { readFrames } from "../api/matches.js";
import { retell } from "./events.js";
import { tableOf } from "./table.js";

/** A frame for each change of the table as `seat` saw it, from the deal to the result. */
export async function pastFrames(match, seat) {
  const all = await readFrames(match, seat);
  const changesTable = ({ state, events }) => state && events.some(({ type }) => type !== "EMOTED");
  const end = all.findIndex(({ events }) => events.some(({ type }) => type === "MATCH_FINISHED"));
  const frames = all.slice(0, end + 1).filter(changesTable);
  return frames.map((frame) => ({ ...frame, events: retell(match, frame.events) }));
}

/** What a board gets for the frame at `place`. Nothing on it can be played. */
export function pastTable({ match, seat, frames }, place, games) {
  const { state, toMove, turn, version } = frames[place];
  const log = frames.slice(0, place + 1).flatMap((frame) => frame.events);
  const hasLeft = (number) => log.some((event) => event.type === "RESIGNED" && event.seat === number);
  const seats = match.seats.map((one) => ({ ...one, resigned: hasLeft(one.seat) }));
  const result = place === frames.length - 1 ? match.result : null;
  const then = { state, toMove, turn, version, seats, result, you: seat, legalCommands: [], replay: true };
  return tableOf({ match: { ...match, ...then }, log }, games);
}

/** The seat to look back from: the viewer's, or else the first that has a name, as only a sharer's has in a share. */
export function ownSeat({ you, seats }) {
  const people = seats.filter(({ bot }) => !bot);
  return you ?? (people.find(({ name }) => name) ?? people[0] ?? seats[0]).seat;
}
