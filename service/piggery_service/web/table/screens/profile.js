// A player's results. One's own page also has the settings; another's has inviting, blocking and reporting.
import { createMatch } from "../api/lobby.js";
import * as people from "../api/people.js";
import { hasPlayer, me } from "../api/player.js";
import { lookOf } from "../games/index.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { Check } from "../parts/choice.js";
import { DialogButton } from "../parts/dialog.js";
import { complain, notify } from "../parts/notices.js";
import { HomeLink, Missing, Page, Poster, openMatch } from "../parts/page.js";
import { TaskButton, useLoaded } from "../parts/task.js";
import { AddFriend } from "./friends.js";
import { History } from "./match-list.js";

const HEADINGS = [say("Played", "場數"), say("Won", "獲勝"), say("Rating", "積分")];
const REASONS = {
  NAME: say("An offensive name", "名字不雅"),
  CHEATING: say("Cheating", "作弊"),
  STALLING: say("Stalling", "故意拖延"),
  OTHER: say("Something else", "其他"),
};
const OPEN_TO_INVITATIONS = {
  label: say("Anybody may invite me", "任何人都可以邀請我"),
  text: say("Otherwise, only people you have played with can.", "否則只有一起玩過的人可以。"),
};

async function load(id) {
  const ownId = (await me())?.id;
  if (!ownId) return {};
  const [player, blocked] = await Promise.all([
    people.profile(id === "me" ? ownId : id),
    people.blockedPlayers(),
  ]);
  return { player, blocked, own: player?.id === ownId };
}

/** `#/player/me`, or `#/player/ID`, which may go on with the id of the match that the player was met in. */
export function Profile({ id, more: matchId, games }) {
  const [changes, setChanges] = useState(0);
  const loaded = useLoaded(() => load(id), [changes]);
  if (!loaded) return html`<${Page} />`;
  const { player, blocked, own } = loaded;
  if (!player) {
    const why = hasPlayer()
      ? say("This player has left.", "這位玩家已經離開了。")
      : say("Profiles are for players. Start a match first.", "玩過一場對局之後，才能看個人資料。");
    return html`<${Missing} title=${say("There is no profile here", "這裡沒有個人資料")} why=${why} />`;
  }
  const back = html`<a class="button" href="#/match/${matchId}">${say("Back to the match", "回到對局")}</a>`;
  const onChange = () => setChanges(changes + 1);
  return html`
    <${Page} title=${player.name}>
      <h1 class="unseen">${say("Profile", "個人資料")}</h1>
      <${Poster} class="profile" art="pig" title=${player.name}>
        <${Stats} stats=${player.stats} games=${games} />
        ${own && html`<${History} games=${games} />`}
        <${own ? OwnSettings : Dealings} ...${{ player, blocked, matchId, games, onChange }} />
        ${matchId ? back : html`<${HomeLink} />`}
      <//>
    <//>
  `;
}

function Stats({ stats, games }) {
  function row({ id, name }) {
    const { played = 0, won = 0, rating } = stats.find(({ game }) => game === id) ?? {};
    return html`
      <tr>
        <th scope="row"><a href="#/leaderboard/${id}"><${Art} name=${lookOf(id).cover} />${name}</a></th>
        <td>${played}</td><td>${won}</td><td>${rating ?? "–"}</td>
      </tr>
    `;
  }
  return html`
    <table class="figures">
      <tr><th>${say("Game", "遊戲")}</th>${HEADINGS.map((heading) => html`<th>${heading}</th>`)}</tr>
      ${games.map(row)}
    </table>
    <small>${say("Only matches with other people count.", "只計算和其他人一起玩的對局。")}</small>
  `;
}

function OwnSettings({ blocked, onChange }) {
  const saved = useLoaded(people.settings, []);
  const [chosen, setChosen] = useState();
  function choose(wanted) {
    setChosen(wanted);
    people.setOpenToInvitations(wanted).catch((refused) => {
      setChosen(!wanted);
      complain(refused);
    });
  }
  const row = ({ id, name }) => html`
    <li key=${id}>
      <bdi>${name}</bdi>
      <${TaskButton} task=${() => people.unblock(id)} then=${onChange}>${say("Unblock", "解除封鎖")}<//>
    </li>
  `;
  const open = chosen ?? saved?.openToInvitations;
  return html`
    <div class="row">
      <a class="button" href="#/friends/me">${say("My friends", "我的好友")}</a>
      <a class="button" href="#/keep/me">${say("Keep my player", "保存我的玩家")}</a>
    </div>
    ${saved && html`<${Check} ...${OPEN_TO_INVITATIONS} value=${open} onChange=${choose} />`}
    <section hidden=${!blocked.length}>
      <h3>${say("Blocked", "已封鎖")}</h3>
      <ul class="people">${blocked.map(row)}</ul>
    </section>
  `;
}

function Dealings({ player: { id, name }, blocked, matchId, games, onChange }) {
  const isBlocked = blocked.some((one) => one.id === id);
  const invite = (game) => html`
    <${TaskButton} task=${() => createMatch({ game: game.id, seats: game.minSeats, invite: [id] })} then=${openMatch}>
      ${say(`Invite to ${game.name}`, `邀請玩${game.name}`)}
    <//>
  `;
  const thank = () =>
    notify(say("Thank you. The people who run this table will see it.", "謝謝，管理員會看到你的檢舉。"));
  const reason = ([code, text]) =>
    html`<${TaskButton} task=${() => people.report(id, code, matchId).then(thank)}>${text}<//>`;
  const block = html`
    <${DialogButton} label=${say("Block", "封鎖")} title=${say(`Block ${name}?`, `要封鎖 ${name} 嗎？`)}>
      <p>
        ${say(
          "You won't be paired with them, they can't join your matches, and you won't see their invitations or emotes.",
          "你們不會被配對在一起，對方不能加入你開的對局，你也不會看到對方的邀請和表情。",
        )}
      </p>
      <${TaskButton} class="button primary" task=${() => people.block(id).then(onChange)}>
        ${say("Yes, block", "確定封鎖")}
      <//>
    <//>
  `;
  const unblock = html`
    <${TaskButton} class="quiet" task=${() => people.unblock(id)} then=${onChange}>${say("Unblock", "解除封鎖")}<//>
  `;
  return html`
    ${isBlocked && html`<p>${say("You have blocked this player.", "你已封鎖這位玩家。")}</p>`}
    ${!isBlocked && html`<div class="row">${games.map(invite)}</div><${AddFriend} id=${id} />`}
    <div class="row">
      ${isBlocked ? unblock : block}
      <${DialogButton} label=${say("Report", "檢舉")} title=${say(`Report ${name} for…`, `檢舉 ${name} 的原因`)}>
        ${Object.entries(REASONS).map(reason)}
      <//>
    </div>
  `;
}
