import { hasPlayer } from "../api/player.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Art } from "./art.js";

export const LEVELS = { EASY: say("Easy", "簡單"), NORMAL: say("Normal", "普通"), HARD: say("Hard", "困難") };

export const isTaken = ({ playerId, bot }) => Boolean(playerId || bot);

/** Whether two or more people play, each on a device of their own. */
export const isBetweenPeople = ({ hotSeat, seats }) =>
  !hotSeat && seats.filter(({ playerId }) => playerId).length > 1;

// Names that differ only in gaps and invisible characters read alike.
const UNSEEN = /[\s\u2800\p{Default_Ignorable_Code_Point}]/gu;

const botName = (number) => say(`Bot ${number}`, `電腦 ${number}`);
const nameless = (number) => say(`Player ${number}`, `玩家 ${number}`);
const namesake = (name, number) => say(`${name} (seat ${number})`, `${name}（座位 ${number}）`);

/** What a seat is called. The API counts seats from 0, and people count from 1. */
export function nameOf({ seats, status }, seat) {
  const firstBot = seats[0].bot ? 1 : 0;
  // A bot gets its number only when play begins, since a start with fewer seats renumbers them.
  const ofBot = (seat) => (status === "WAITING" ? say("Bot", "電腦") : botName(seat + firstBot));
  const plain = ({ seat, name, bot }) => (bot ? ofBot(seat) : (name ?? nameless(seat + 1)));
  const reading = (one) => plain(one).normalize("NFKC").toLowerCase().replace(UNSEEN, "");
  const own = seats[seat];
  const shared = own.name && seats.some((other) => other !== own && reading(other) === reading(own));
  return shared ? namesake(own.name, seat + 1) : plain(own);
}

/** A text of the service, with each seat called as `nameOf` calls it. */
export function withNames(match, text) {
  // A person's own name is listed too, so that no part of it is taken for another seat's.
  function spellings({ seat, name, bot }) {
    if (!name) return [[bot ? botName(seat) : nameless(seat), nameOf(match, seat)]];
    return [
      [name, name],
      [namesake(name, seat), namesake(name, seat + 1)],
    ];
  }
  const names = new Map(match.seats.flatMap(spellings));
  const escaped = [...names.keys()].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(escaped.sort((one, other) => other.length - one.length).join("|"), "g");
  return text.replace(anyName, (name) => names.get(name));
}

export const Avatar = ({ match, seat }) =>
  html`<${Art} name=${match.seats[seat].bot ? "bot" : "pig"} class="avatar seat-${seat}" />`;

export function Seat({ match, seat }) {
  const { bot, resigned } = match.seats[seat];
  const you = seat === match.you && !match.hotSeat && !match.replay && say("you", "你");
  const note = you || LEVELS[bot];
  return html`<span class="seat">
    <${Avatar} match=${match} seat=${seat} />
    <bdi>${nameOf(match, seat)}</bdi>
    ${resigned ? html` <b class="out">${say("out", "出局")}</b>` : note && html` <small>${note}</small>`}
  </span>`;
}

/** As Seat, but a person's name leads to their profile, where they can be blocked or reported. */
export function LinkedSeat({ match, seat }) {
  const { playerId, name } = match.seats[seat];
  const shown = html`<${Seat} match=${match} seat=${seat} />`;
  if (!playerId || !name || match.hotSeat || !hasPlayer()) return shown;
  return html`<a class="to-profile" href="#/player/${playerId}/${match.id}">${shown}</a>`;
}

/** Everybody's entry but the viewer's, in the order of play from the viewer on. */
export const rivalsOf = ({ you }, bySeat) =>
  you === null ? bySeat : [...bySeat.slice(you + 1), ...bySeat.slice(0, you)];
