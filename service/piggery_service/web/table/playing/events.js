// The service's events, as the table tells them.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { withNames } from "../parts/seat.js";

// Events that have a seat, but are not a move of that seat's player.
const NOT_MOVES = ["TIMED_OUT", "RESIGNED", "EMOTED", "UNDONE"];
// The service's texts for these have the number that the bot's seat had before the start.
const ABOUT_BOTS = {
  BOT_ADDED: say("A bot takes a seat.", "電腦玩家入座。"),
  BOT_REMOVED: say("The host removes a bot.", "房主請一位電腦玩家離開座位。"),
};

/** A text of the service about one event or command, with seats and pieces counted from 1. */
export const reworded = (match, { text, ...about }) =>
  withNames(match, lookOf(match.game).reword?.(text, about) ?? text);

/** The events to tell, out of whole versions. One that a bot played after a timeout gets `byClock`. */
export function retell(match, events) {
  const { isMove = () => true, partOfResigning = [] } = lookOf(match.game);
  const marks = events.filter(({ type }) => type === "TIMED_OUT" || type === "RESIGNED");
  const comesWith = (type, { version, seat }) =>
    marks.some((mark) => mark.type === type && mark.version === version && mark.seat === seat);

  function told(event) {
    const text = ABOUT_BOTS[event.type] ?? reworded(match, event);
    if (!comesWith("TIMED_OUT", event) || event.type === "TIMED_OUT") return { ...event, text };
    if (event.type === "RESIGNED" || !isMove(event)) return { ...event, text };
    return { ...event, byClock: true, text: say(`Played by a bot: ${text}`, `電腦代打：${text}`) };
  }
  return events
    .filter((event) => !(partOfResigning.includes(event.type) && comesWith("RESIGNED", event)))
    .map(told);
}

/** How often a seat's clock has run out since its player's last move that was not undone. */
export function timeoutsInARow(log, seat) {
  // The count since each move that stands. An undo never reaches back past a timeout.
  const counts = [0];
  for (const { index, type, byClock } of log.filter((event) => event.seat === seat)) {
    if (type === "TIMED_OUT") counts[counts.length - 1] += 1;
    else if (type === "UNDONE" && counts.length > 1) counts.pop();
    // The first event of a version is the deed that made it.
    else if (!index && !byClock && !NOT_MOVES.includes(type)) counts.push(0);
  }
  return counts.at(-1);
}
