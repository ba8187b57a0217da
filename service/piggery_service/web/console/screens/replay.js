// A match on the table's own boards. The service shows a seat's hand only once the match is over.
import { lookOf } from "../../table/games/index.js";
import { say } from "../../table/language.js";
import { html, useState } from "../../table/libraries.js";
import { nameOf } from "../../table/parts/seat.js";
import { retell } from "../../table/playing/events.js";
import { tableOf } from "../../table/playing/table.js";
import { Controls } from "../../table/screens/replay.js";
import { readFrames } from "../api.js";
import { Loading, useLoad } from "../parts/loading.js";

const changesTable = ({ state, events }) => state && events.some(({ type }) => type !== "EMOTED");

/** `frames` are those that a spectator saw. */
export function Replay({ match, frames, games }) {
  const [seat, setSeat] = useState(null);
  const [place, setPlace] = useState(0);
  const seen = useLoad(
    async () => ({ you: seat, all: seat === null ? frames : await readFrames(match.id, seat) }),
    [seat],
  );
  const choose = ({ target }) => setSeat(target.value ? Number(target.value) : null);
  const viewers = html`<label class="name">
    ${say("Seen by", "視角")}
    <select onChange=${choose}>
      <option value="">${say("A spectator", "觀眾")}</option>
      ${match.seats.map((one) => html`<option value=${one.seat}>${nameOf(match, one.seat)}</option>`)}
    </select>
  </label>`;
  const hidden = html`<small>${say("Hands stay hidden until the end.", "對局結束前不會顯示手牌。")}</small>`;
  const show = ({ you, all }) =>
    html`<${Steps} frames=${all.filter(changesTable)} ...${{ match, you, games, place, setPlace }} />`;
  return html`<section class="panel stack replay">
    <div class="heading"><h2>${say("Replay", "重播")}</h2>${match.result ? viewers : hidden}</div>
    <${Loading} of=${seen}>${show}<//>
  </section>`;
}

function Steps({ match, frames, you, games, place, setPlace }) {
  if (!frames.length) return html`<p class="faint">${say("Nothing has been played.", "還沒有開始。")}</p>`;
  const last = frames.length - 1;
  const { events, ...frame } = frames[Math.min(place, last)];
  const log = frames.slice(0, place + 1).flatMap((one) => one.events);
  const hasLeft = (seat) => log.some((event) => event.type === "RESIGNED" && event.seat === seat);
  const seats = match.seats.map((one) => ({ ...one, resigned: hasLeft(one.seat) }));
  const result = place >= last ? match.result : null;
  const then = { ...match, ...frame, seats, result, you, legalCommands: [], replay: true };
  const { Board } = lookOf(match.game);
  const told = retell(match, events).map(({ text }) => text);
  return html`
    <${Controls} place=${place} last=${last} setPlace=${setPlace} />
    <p class="told" aria-live="polite">${told.join(say(" ", ""))}</p>
    <div class="match"><${Board} table=${tableOf({ match: then, log }, games)} /></div>
  `;
}
