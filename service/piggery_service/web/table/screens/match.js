// One match, from the waiting room to the result.
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { classes } from "../parts/art.js";
import { Missing, Page } from "../parts/page.js";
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
import { Status } from "./status.js";
import { WaitingRoom } from "./waiting-room.js";
import { Claim, TimeoutWarning } from "./warnings.js";

export function Match({ id, games }) {
  // Where one device is passed around, this says who holds it: see `useCurtain`.
  const [holder, setHolder] = useState(null);
  const [visit, setVisit] = useState(0);
  const story = useStory(id, holder?.seat, visit);
  const { match } = story;
  const turn = useTurn(story.live, match);
  const curtain = useCurtain(story, holder, setHolder);
  const focus = useKeptFocus();
  if (story.gone) return html`<${NoMatch} />`;
  if (match?.status === "CANCELLED") return html`<${Cancelled} />`;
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
          ${match.claimableAt && html`<${Claim} match=${match} />`}
        </div>`
      }
      <div class="board" aria-busy=${Boolean(turn.sent)} data-match=${id} data-version=${match.version} ...${focus}>
        ${waiting && html`<${WaitingRoom} table=${table} onSeated=${() => setVisit(visit + 1)} />`}
        ${curtain && html`<${Curtain} table=${table} ...${curtain} />`}
        ${match.result && html`<${Result} table=${table} />`}
        ${shown && html`<${Board} table=${table} />`}
      </div>
      ${shown && html`<${Log} table=${table} />`}
    <//>
  `;
}

const Cancelled = () => html`
  <${Missing}
    title=${say("This match was cancelled", "這場對局已經取消了")}
    why=${say("It ended before it began.", "還沒開始就結束了。")}
  />
`;

export const NoMatch = () => html`
  <${Missing}
    title=${say("There is no match here", "這裡沒有對局")}
    why=${say("It has expired or is private, or its host has removed you.", "對局已過期、不公開，或是房主已經請你離開。")}
  />
`;
