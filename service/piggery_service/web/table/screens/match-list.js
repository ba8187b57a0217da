// Matches to go back to, to join or to watch.
import { joinPublic, openMatches } from "../api/matches.js";
import { lookOf } from "../games/index.js";
import { listed, say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { isTaken, nameOf } from "../parts/seat.js";

const REFRESH_MS = 5000;
const NONE = say("None right now. Open one under Friends.", "目前沒有。選「邀請朋友」就能開一桌。");

export function useOpenMatches() {
  const [lists, setLists] = useState({ mine: [], open: [] });
  useEffect(() => {
    let timer;
    let left = false;
    async function refresh() {
      // A refusal here means that the player has expired; the next round asks as a newcomer.
      if (!document.hidden) await openMatches().then(setLists, () => {});
      if (!left) timer = setTimeout(refresh, REFRESH_MS);
    }
    refresh();
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, []);
  return lists;
}

export function MatchList({ title, matches, games, enter }) {
  const rows = matches.map((match) => html`<${Row} key=${match.id} ...${{ match, games, enter }} />`);
  return html`
    <section class="panel">
      <h2>${title}</h2>
      ${rows.length ? html`<ul class="matches">${rows}</ul>` : html`<p class="faint">${NONE}</p>`}
    </section>
  `;
}

function Row({ match, games, enter }) {
  const game = games.find(({ id }) => id === match.game);
  const names = match.seats.filter(isTaken).map(({ seat }) => nameOf(match, seat));
  const filled = match.status === "WAITING" && `${names.length}/${match.seats.length} · `;
  return html`
    <li>
      <${Art} name=${lookOf(match.game).cover} />
      <div><b>${match.name ?? game?.name}</b><small>${filled}${listed(names)}</small></div>
      <${WayIn} match=${match} enter=${enter} />
    </li>
  `;
}

function WayIn({ match, enter }) {
  const link = (text, look = "") => html`<a class="button ${look}" href="#/match/${match.id}">${text}</a>`;
  if (match.toMove.includes(match.you)) return link(say("Your turn", "輪到你"), "primary");
  if (match.you !== null) return link(say("Open", "開啟"));
  if (match.status === "PLAYING") return link(say("Watch", "觀戰"));
  const sitDown = () => enter(() => joinPublic(match.id));
  return html`<button class="button" onClick=${sitDown}>${say("Sit down", "入座")}</button>`;
}
