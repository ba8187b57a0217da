// One match, from the waiting room to the result.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { classes } from "../parts/art.js";
import { Page, Poster } from "../parts/page.js";
import { useTask } from "../parts/task.js";
import { useKeptFocus } from "../playing/focus.js";
import { useStory } from "../playing/story.js";
import { tableOf } from "../playing/table.js";
import { useTurn } from "../playing/turn.js";
import { Curtain, useCurtain } from "./curtain.js";
import { Emotes } from "./emotes.js";
import { Log, LogButton } from "./log.js";
import { Resign } from "./resign.js";
import { Result } from "./result.js";
import { Rules } from "./rules.js";
import { ShutOut } from "./shut-out.js";
import { Status } from "./status.js";
import { WaitingRoom } from "./waiting-room.js";
import { Claim, OutWarning, TimeoutWarning, UnratedWarning } from "./warnings.js";

const goHome = () => location.replace("#/");

export function Match({ id, games }) {
  // Where one device is passed around, this says who holds it: see `useCurtain`.
  const [holder, setHolder] = useState(null);
  const [visit, setVisit] = useState(0);
  const story = useStory(id, holder?.seat, visit);
  const { match } = story;
  const turn = useTurn(story.live, match);
  const curtain = useCurtain(story, holder, setHolder);
  const focus = useKeptFocus();
  // Leaving is followed from here, since the stream may take the waiting room away before the answer comes.
  const [leave, leaving] = useTask();
  const onSeated = () => setVisit(visit + 1);
  const onFound = (found) => (found.id === id ? onSeated() : location.replace(`#/match/${found.id}`));
  if (leaving) return html`<${Page}><${Poster} art="clock" title=${say("Leaving…", "正在離開……")} /><//>`;
  if (story.error) return html`<${ShutOut} reason=${story.error.problem?.reason} ...${{ match, onFound }} />`;
  if (match?.status === "CANCELLED") return html`<${ShutOut} reason="CANCELLED" />`;
  if (!match) return html`<${Page} />`;

  const table = tableOf(story, games, turn);
  const { game } = table;
  const { Board } = lookOf(game.id);
  const waiting = match.status === "WAITING";
  const shown = !waiting && !curtain;
  const playing = shown && !match.result;
  const title = table.moves.length ? `${say("Your turn", "輪到你")} · ${game.name}` : game.name;
  const tools = html`
    ${shown && html`<${Emotes} match=${match} latest=${story.emote} />`}
    <${Rules} table=${table} />
    ${shown && html`<${LogButton} table=${table} /><${Resign} match=${match} />`}
  `;

  return html`
    <${Page} class=${classes({ match: shown, playing })} title=${title} tools=${tools}>
      <h1 class="unseen">${game.name}</h1>
      ${
        playing &&
        html`<div class="bars">
          <${Status} table=${table} onSkip=${story.skip} />
          <${TimeoutWarning} table=${table} />
          <${OutWarning} table=${table} />
          <${UnratedWarning} match=${match} />
          ${match.claimableAt && html`<${Claim} match=${match} />`}
        </div>`
      }
      <div class="board" aria-busy=${Boolean(turn.sent)} data-match=${id} data-version=${match.version} ...${focus}>
        ${waiting && html`<${WaitingRoom} table=${table} onSeated=${onSeated} onLeave=${(task) => leave(task, goHome)} />`}
        ${curtain && html`<${Curtain} table=${table} ...${curtain} />`}
        ${match.result && html`<${Result} table=${table} />`}
        ${shown && html`<${Board} table=${table} />`}
      </div>
      ${shown && html`<${Log} table=${table} />`}
    <//>
  `;
}
