// Where one device is passed around, a curtain hides the table between two seats.
import { say } from "../language.js";
import { html } from "../libraries.js";
import { Poster } from "../parts/page.js";

/** The seat to which the device must be passed before anything more is shown; null if none. */
export function nextHolder(match, holder) {
  const people = match.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
  if (!match.hotSeat || match.status !== "PLAYING" || people.length < 2) return null;
  const due = match.toMove.filter((seat) => people.includes(seat));
  const next = due.includes(holder) ? holder : (due[0] ?? holder ?? match.you);
  return next === holder && match.you === holder ? null : next;
}

export const Curtain = ({ name, onLift }) => html`
  <${Poster} art="device" title=${say(`Pass the device to ${name}`, `請把裝置交給 ${name}`)}>
    <p>${say("Everybody else: no peeking.", "其他人不可以偷看喔。")}</p>
    <button class="button primary big" onClick=${onLift}>${say(`I am ${name}`, `我是 ${name}`)}</button>
  <//>
`;
