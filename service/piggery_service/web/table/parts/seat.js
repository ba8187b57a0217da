import { say } from "../language.js";
import { html } from "../libraries.js";
import { Art } from "./art.js";

export const LEVELS = { EASY: say("Easy", "簡單"), NORMAL: say("Normal", "普通"), HARD: say("Hard", "困難") };

export const isTaken = ({ playerId, bot }) => Boolean(playerId || bot);

/** What a seat is called, as in the events' texts. */
export function nameOf(match, seat) {
  const { name, bot } = match.seats[seat];
  if (bot) return say(`Bot ${seat}`, `電腦 ${seat}`);
  if (name === null) return say(`Player ${seat}`, `玩家 ${seat}`);
  const shared = match.seats.some((other) => other.seat !== seat && other.name === name);
  return shared ? say(`${name} (seat ${seat})`, `${name}（座位 ${seat}）`) : name;
}

export const Avatar = ({ match, seat }) =>
  html`<${Art} name=${match.seats[seat].bot ? "bot" : "pig"} class="avatar seat-${seat}" />`;

export function Seat({ match, seat }) {
  const { bot, resigned } = match.seats[seat];
  const you = seat === match.you && say("you", "你");
  const note = resigned ? say("resigned", "已退出") : you || LEVELS[bot];
  return html`<span class="seat">
    <${Avatar} match=${match} seat=${seat} />
    <bdi>${nameOf(match, seat)}</bdi>
    ${note && html` <small>${note}</small>`}
  </span>`;
}

/** Everybody's entry but the viewer's, in the order of play from the viewer on. */
export const rivalsOf = ({ you }, bySeat) =>
  you === null ? bySeat : [...bySeat.slice(you + 1), ...bySeat.slice(0, you)];
