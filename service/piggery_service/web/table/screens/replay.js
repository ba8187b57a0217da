// A finished match once more, at any point of it.
import { readMatch } from "../api/matches.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useEffect, useRef, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { Chart } from "../parts/chart.js";
import { Missing, Page } from "../parts/page.js";
import { nameOf } from "../parts/seat.js";
import { useLoaded } from "../parts/task.js";
import { ownSeat, pastFrames, pastTable } from "../playing/past.js";
import { Log, LogButton } from "./log.js";
import { ShutOut } from "./shut-out.js";

const STEP_MS = 900;
// Safari throws an error at a page that changes its address 100 times in 30 seconds.
const ADDRESS_MS = 350;
const TITLE = say("Replay", "重播");

/** The match, and a frame for each change of its table, from the deal to the result. */
async function load(id, chosenSeat) {
  const match = await readMatch(id);
  if (!match?.result) return { match };
  const seat = match.seats[chosenSeat]?.seat ?? ownSeat(match);
  return { match, seat, frames: await pastFrames(match, seat) };
}

/** Keep the browser's address up to date, without adding to its history. */
export function useAddress(address) {
  const changedAt = useRef(0);
  useEffect(() => {
    const before = location.hash;
    function change() {
      changedAt.current = performance.now();
      if (location.hash === before) history.replaceState(null, "", address);
    }
    const timer = address && setTimeout(change, changedAt.current + ADDRESS_MS - performance.now());
    return () => clearTimeout(timer);
  }, [address]);
}

/** `#/replay/ID`, which may go on with the place and the view, as in `/move=12&seat=1`. */
export function Replay({ id, more, games }) {
  const asked = new URLSearchParams(more);
  const [chosenSeat, chooseSeat] = useState(asked.get("seat"));
  const [chosenPlace, setPlace] = useState(Number.parseInt(asked.get("move"), 10) || 0);
  const loaded = useLoaded(() => load(id, chosenSeat), [chosenSeat]);
  useAddress(loaded?.frames && `#/replay/${id}/move=${chosenPlace}&seat=${loaded.seat}`);
  if (!loaded) return html`<${Page} />`;
  const { match, seat, frames } = loaded;
  if (!match) return html`<${ShutOut} />`;
  if (!frames) {
    return html`<${Missing} title=${TITLE} why=${say("There is one once the match is over.", "對局結束後才能重播。")} />`;
  }

  const last = frames.length - 1;
  const place = Math.min(Math.max(chosenPlace, 0), last);
  const { events } = frames[place];
  const table = pastTable(loaded, place, games);
  const { Board, chart } = lookOf(match.game);
  const states = frames.map((frame) => frame.state[table.game.key]);
  return html`
    <${Page} class="match replay" title="${TITLE} · ${table.game.name}" tools=${html`<${LogButton} table=${table} />`}>
      <h1 class="unseen">${TITLE}</h1>
      <div class="bars panel">
        <${Controls} place=${place} last=${last} setPlace=${setPlace} />
        <p class="told" aria-live="polite">${events.map(({ text }) => text).join(say(" ", ""))}</p>
      </div>
      <div class="board">
        ${chart && html`<${Chart} match=${match} place=${place} ...${chart(states, match)} />`}
        <${Board} table=${table} />
        <div class="row">
          <${SeenBy} match=${match} seat=${seat} onChange=${chooseSeat} />
          <a class="button" href="#/match/${id}">${say("Back to the result", "回到結果")}</a>
        </div>
      </div>
      <${Log} table=${table} />
    <//>
  `;
}

export function Controls({ place, last, setPlace }) {
  const [started, setStarted] = useState(false);
  const running = started && place < last;
  useEffect(() => {
    const timer = running && setTimeout(setPlace, STEP_MS, place + 1);
    return () => clearTimeout(timer);
  }, [running, place]);
  function goTo(target) {
    setStarted(false);
    setPlace(Math.min(Math.max(target, 0), last));
  }
  function toggle() {
    if (place === last) setPlace(0);
    setStarted(!running);
  }
  const button = (art, label, onClick) =>
    html`<button class="button icon" aria-label=${label} title=${label} onClick=${onClick}>
      <${Art} name=${art} />
    </button>`;
  return html`
    <div class="controls">
      ${running ? button("pause", say("Pause", "暫停"), toggle) : button("play", say("Play", "播放"), toggle)}
      <label>
        <small>${say(`Move ${place} of ${last}`, `第 ${place}／${last} 步`)}</small>
        <input type="range" max=${last} value=${place} onInput=${({ target }) => goTo(Number(target.value))} />
      </label>
      ${button("back", say("One move back", "上一步"), () => goTo(place - 1))}
      ${button("forward", say("One move on", "下一步"), () => goTo(place + 1))}
    </div>
  `;
}

export const SeenBy = ({ label = say("Seen by", "視角"), match, seat, onChange }) => html`
  <label class="name">
    ${label}
    <select value=${seat} onChange=${({ target }) => onChange(Number(target.value))}>
      ${match.seats.map((one) => html`<option value=${one.seat}>${nameOf(match, one.seat)}</option>`)}
    </select>
  </label>
`;
