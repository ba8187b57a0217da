// One player: who they are, what was reported of them, their matches, and what can be done.
import { say } from "../../table/language.js";
import { html, useState } from "../../table/libraries.js";
import { nameOf } from "../../table/parts/seat.js";
import { call, find } from "../api.js";
import { List, Loading, useLoad } from "../parts/loading.js";
import { banOf, gameName, STATUSES, Title, when } from "../parts/text.js";
import { DELETED, PlayerActions } from "./player-actions.js";
import { ReportList } from "./reports.js";

export function Player({ id, games }) {
  const player = useLoad(() => find("operatorPlayer", id), []);
  const [done, setDone] = useState(null);
  function onDone(text) {
    setDone(text);
    player.reload();
  }
  const missing = html`
    <${Title} text=${done === DELETED ? DELETED : say("There is no such player", "沒有這位玩家")} />
    <p><a href="#/search">${say("Look for a player", "搜尋玩家")}</a></p>
  `;
  const show = (found) =>
    found ? html`<${Dossier} player=${found} ...${{ games, done, onDone }} />` : missing;
  return html`<${Loading} of=${player}>${show}<//>`;
}

function Dossier({ player, games, done, onDone }) {
  const { id, name, banReason } = player;
  return html`
    <div>
      <${Title} text=${name} />
      <small>${say("Signed up ", "註冊於 ")}${when(player.createdAt)} · <code>${id}</code></small>
      ${player.automated && html`<span class="mark">${say("Automated", "程式玩家")}</span>`}
    </div>
    ${
      player.banned &&
      html`<div class="problem">
        <b>${banOf(player)}</b>
        <p class="note" dir="auto">${banReason}</p>
      </div>`
    }
    <div class="columns">
      <div class="stack">
        <section class="panel stack">
          <h2>${say("Help or moderate", "協助與管理")}</h2>
          <${PlayerActions} player=${player} onDone=${onDone} />
          <p class="done" role="status">${done}</p>
        </section>
        <${Stats} player=${player} games=${games} />
      </div>
      <div class="stack">
        <section class="panel stack">
          <h2>${say("Reports against them", "收到的檢舉")}</h2>
          <${ReportList} filter=${{ playerId: id }} empty=${say("Nobody has reported them.", "沒有人檢舉過。")} />
        </section>
        <section class="panel stack">
          <h2>${say("Matches", "對局")}</h2>
          <${List}
            key=${`${name} ${player.banned}`}
            name="operatorPlayerMatches"
            filter=${{ id }}
            row=${(match) => html`<${MatchRow} match=${match} playerId=${id} games=${games} />`}
            empty=${say("They have no matches.", "沒有任何對局。")}
          />
        </section>
      </div>
    </div>
  `;
}

function Stats({ player, games }) {
  const data = useLoad(() => call("operatorPlayerData", { id: player.id, limit: 1 }), [player]);
  const headings = [say("Game", "遊戲"), say("Played", "場數"), say("Won", "獲勝"), say("Rating", "積分")];
  function table({ profile }) {
    function row({ id, name }) {
      const { played = 0, won = 0, rating } = profile.stats.find(({ game }) => game === id) ?? {};
      return html`<tr><th scope="row">${name}</th><td>${played}</td><td>${won}</td><td>${rating ?? "–"}</td></tr>`;
    }
    return html`<table class="sheet numbers">
      <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
      <tbody>${games.map(row)}</tbody>
    </table>`;
  }
  return html`<section class="panel stack">
    <h2>${say("Results", "戰績")}</h2>
    <${Loading} of=${data}>${table}<//>
  </section>`;
}

function MatchRow({ match, playerId, games }) {
  const others = match.seats.filter((seat) => seat.playerId !== playerId && (seat.name || seat.bot));
  const won = match.result?.winners.some((seat) => match.seats[seat].playerId === playerId);
  return html`<div>
    <p class="lead">
      <a href="#/match/${match.id}">
        ${gameName(games, match.game)}${match.name && html`: <bdi>${match.name}</bdi>`}
      </a>
      <span class="mark">${STATUSES[match.status]}</span>
      ${won && html`<span class="mark good">${say("Won", "獲勝")}</span>`}
    </p>
    <small>${when(match.updatedAt)}${others.map(({ seat }) => html` · <bdi>${nameOf(match, seat)}</bdi>`)}</small>
  </div>`;
}
