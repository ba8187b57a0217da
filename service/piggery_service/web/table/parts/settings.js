// What a match was set up with: its clock and its variants.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { duration } from "./time.js";

export const RATED = {
  label: say("Rated", "積分賽"),
  text: say(
    "The result counts for the leaderboard. No bots, and no hints.",
    "結果會計入排行榜。沒有電腦玩家，也沒有提示。",
  ),
};

const NOT_RATED = say("This game doesn't count for ratings. ", "這一局不計積分。");
const UNRATED_REASONS = {
  PAIR_LIMIT: say("The same players have met too often today.", "同樣的玩家今天已經對戰太多次了。"),
  NO_SHOW: say("Fewer than two players made a move.", "有行動的玩家不到兩位。"),
  ABANDONED: say("Everybody stopped playing.", "所有人都沒有再行動。"),
};
const NOT_FOR_YOU = say(
  "Your rating stays as it was: you made no move, or have met these players too often today.",
  "你的積分不變：你沒有行動過，或是今天已經和這些玩家對戰太多次了。",
);

/** Why a rated match doesn't count, or doesn't for the viewer; null if it does, or may yet. */
export function whyUnrated({ unratedReason, seats, you }) {
  if (unratedReason) return NOT_RATED + (UNRATED_REASONS[unratedReason] ?? "");
  const counted = seats.some(({ ratingChange }) => ratingChange !== null);
  return counted && seats[you]?.ratingChange === null ? NOT_FOR_YOU : null;
}

/** A `label` and a `text` for each setting that is in force. */
export function settingsOf({ turnSeconds, rated, unratedReason, options }, game) {
  const clock = turnSeconds && {
    label: say(`${duration(turnSeconds)} a turn`, `每回合 ${duration(turnSeconds)}`),
    text: say(
      "When time runs out, a bot plays your turn. The third time in a row, you are out of the game.",
      "時間到了，電腦會代打這個回合；連續三次就會出局。",
    ),
  };
  const variants = game.options.map(({ name, label, text }) => {
    const value = options[game.key]?.[name];
    if (value === lookOf(game.id).optionChoices?.[name]?.[0]) return null;
    if (value === true) return { label, text };
    return (
      ["number", "string"].includes(typeof value) && { label: `${label}${say(": ", "：")}${value}`, text }
    );
  });
  return [rated && !unratedReason && RATED, clock, ...variants].filter(Boolean);
}

export function Settings({ match, game }) {
  const chips = settingsOf(match, game).map(({ label, text }) => html`<li title=${text}>${label}</li>`);
  return chips.length > 0 && html`<ul class="chips">${chips}</ul>`;
}
