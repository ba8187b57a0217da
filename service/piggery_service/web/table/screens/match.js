// One match, from the waiting room to the result.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { HomeLink, Page, Poster } from "../parts/page.js";
import { nameOf } from "../parts/seat.js";
import { useKeptFocus } from "../playing/focus.js";
import { useStory } from "../playing/story.js";
import { useTurn } from "../playing/turn.js";
import { Curtain, nextHolder } from "./curtain.js";
import { Log } from "./log.js";
import { Resign } from "./resign.js";
import { Result } from "./result.js";
import { Rules } from "./rules.js";
import { Status } from "./status.js";
import { WaitingRoom } from "./waiting-room.js";

export function Match({ id, games }) {
  // Where one device is passed around, this is the seat of whoever holds it.
  const [holder, setHolder] = useState(null);
  const { match, log, event, gone, skip } = useStory(id, holder, games);
  const { busy, play, hint, askForHint } = useTurn(id, match);
  const focus = useKeptFocus();
  if (gone || match?.status === "CANCELLED") return html`<${Gone} />`;
  if (!match) return html`<${Page} />`;

  const game = games.find((one) => one.id === match.game);
  // All that a board gets.
  const table = {
    match,
    state: match.state?.[game.key],
    piece: (code) => game.pieces.find((piece) => piece.code === code),
    log,
    event, // What is being shown now, if anything. Moves wait until it is over.
    moves: event ? [] : match.legalCommands,
    hint,
    play,
  };
  const { Board } = lookOf(game.id);
  const next = nextHolder(match, holder);
  const shown = match.status !== "WAITING" && next === null;
  const title = table.moves.length ? `${say("Your turn", "輪到你")} · ${game.name}` : game.name;
  const tools = html`<${Rules} game=${game} />${shown && html`<${Resign} match=${match} />`}`;

  return html`
    <${Page} class=${shown ? "match" : ""} title=${title} tools=${tools}>
      <h1 class="unseen">${game.name}</h1>
      ${shown && !match.result && html`<${Status} table=${table} onSkip=${skip} onHint=${askForHint} />`}
      <div class="board" aria-busy=${busy} data-match=${id} data-version=${match.version} ...${focus}>
        ${match.status === "WAITING" && html`<${WaitingRoom} match=${match} game=${game} />`}
        ${next !== null && html`<${Curtain} name=${nameOf(match, next)} onLift=${() => setHolder(next)} />`}
        ${match.result && html`<${Result} match=${match} />`}
        ${shown && html`<${Board} table=${table} />`}
      </div>
      ${shown && html`<${Log} log=${log} />`}
    <//>
  `;
}

const Gone = () => html`
  <${Page}>
    <h1 class="unseen">piggery</h1>
    <${Poster} art="clean" title=${say("There is no match here", "這裡沒有對局")}>
      <p>${say("It was cancelled, has expired, or is private.", "對局已取消、已過期，或是不公開。")}</p>
      <${HomeLink} />
    <//>
  <//>
`;
