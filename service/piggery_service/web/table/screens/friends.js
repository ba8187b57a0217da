// The player's friends and requests, and their own code.
import * as api from "../api/friends.js";
import { createMatch } from "../api/lobby.js";
import { asPlayer, hasPlayer } from "../api/player.js";
import { language, say } from "../language.js";
import { html, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";
import { CodeForm, CopyLink, QrCode } from "../parts/links.js";
import { NameField } from "../parts/name-field.js";
import { notify } from "../parts/notices.js";
import { HomeLink, openMatch, Page, Poster } from "../parts/page.js";
import { TaskButton, useLoaded } from "../parts/task.js";

const TITLE = say("My friends", "我的好友");
const REFRESH_MS = 5000;

function tell({ status, name }) {
  notify(
    status === "FRIEND"
      ? say(`You and ${name} are friends!`, `你和 ${name} 是好友了！`)
      : say("You have asked. Now wait for their yes.", "已經送出邀請，等對方答應就好。"),
  );
}

async function load() {
  if (!hasPlayer()) return {};
  try {
    const [code, all] = await Promise.all([api.friendCode(), api.friends()]);
    return { code, all };
  } catch (refused) {
    // Somebody whose player has expired is a newcomer again.
    if (hasPlayer()) throw refused;
    return {};
  }
}

/** `#/friends/me` */
export function Friends({ games }) {
  const [changes, setChanges] = useState(0);
  const onChange = () => setChanges((count) => count + 1);
  const loaded = useLoaded(load, [changes], REFRESH_MS);
  if (!loaded) return html`<${Page} />`;
  const { code, all } = loaded;
  const newcomer = html`
    <p>${say("Pick the name that your friends will see.", "先取一個讓好友認得的名字。")}</p>
    <${NameField} />
    <${TaskButton} class="button primary" task=${() => asPlayer(api.friendCode)} then=${onChange}>
      ${say("Get my friend code", "取得我的好友碼")}
    <//>
  `;
  return html`
    <${Page} title=${TITLE}>
      <h1 class="unseen">${TITLE}</h1>
      <${Poster} class="friends ${code ? "wide" : ""}" art="friends" title=${TITLE}>
        ${
          code
            ? html`<div class="halves">
                <${Lists} all=${all} games=${games} onChange=${onChange} />
                <${Codes} code=${code} onChange=${onChange} />
              </div>`
            : newcomer
        }
        <${HomeLink} />
      <//>
    <//>
  `;
}

function Lists({ all, games, onChange }) {
  function list(status, title, Row) {
    const people = all.filter((one) => one.status === status);
    const row = (one) =>
      html`<li key=${one.requestId ?? one.id}><${Row} ...${{ ...one, games, onChange }} /></li>`;
    return (
      people.length > 0 &&
      html`<section class=${status}><h3>${title}</h3><ul class="people">${people.map(row)}</ul></section>`
    );
  }
  const leaderboard = html`
    <a class="panel signpost" href="#/leaderboard/${games[0].id}/friends">
      <${Art} name="cup" />${say("Leaderboard of friends", "好友排行榜")}
    </a>
  `;
  const none = say(
    "No friends here yet. Give your link to somebody you know, or type their code.",
    "還沒有好友。把你的連結給認識的人，或輸入對方的好友碼。",
  );
  return html`
    <div class="stack">
      ${list("RECEIVED", say("They want to be your friend", "想和你當好友"), Received)}
      ${list("FRIEND", say("Friends", "好友"), Friend)}
      ${all.some(({ status }) => status === "FRIEND") ? leaderboard : html`<p class="faint">${none}</p>`}
      ${list("SENT", say("Waiting for their yes", "等對方答應"), Sent)}
    </div>
  `;
}

const Name = ({ id, name }) => html`<a class="to-profile" href="#/player/${id}"><bdi>${name}</bdi></a>`;

const Received = ({ id, name, onChange }) => html`
  <${Name} id=${id} name=${name} />
  <${TaskButton}
    class="button primary"
    aria-label=${say(`Yes to ${name}`, `答應 ${name}`)}
    task=${() => api.addFriend({ playerId: id }).then(tell)}
    then=${onChange}
  >${say("Yes", "答應")}<//>
  <${TaskButton} aria-label=${say(`No to ${name}`, `拒絕 ${name}`)} task=${() => api.removeFriend(id)} then=${onChange}>
    ${say("No", "拒絕")}
  <//>
`;

function Friend({ id, name, games, onChange }) {
  const invite = say(`Invite ${name}`, `邀請 ${name}`);
  const remove = say(`Remove ${name} from your friends?`, `要把 ${name} 從好友移除嗎？`);
  // A button in a dialog is gone once it is tapped, so these tasks do their own follow-up.
  const game = ({ id: game, name, minSeats: seats }) =>
    html`<${TaskButton} task=${() => createMatch({ game, seats, invite: [id] }).then(openMatch)}>${name}<//>`;
  return html`
    <${Name} id=${id} name=${name} />
    <${DialogButton} class="button" label=${say("Invite", "邀請")} aria-label=${invite} title=${invite}>
      ${games.map(game)}
    <//>
    <${DialogButton} class="quiet cross" label="×" aria-label=${remove} title=${remove}>
      <${TaskButton} class="button primary" task=${() => api.removeFriend(id).then(onChange)}>
        ${say("Yes, remove", "確定移除")}
      <//>
    <//>
  `;
}

function Sent({ name, requestId, expiresAt, onChange }) {
  const day = new Date(expiresAt).toLocaleDateString(language, { month: "long", day: "numeric" });
  return html`
    <span>
      <bdi>${name ?? say("Asked by code", "用好友碼邀請的人")}</bdi>
      <small>${say(`until ${day}`, `${day}截止`)}</small>
    </span>
    <${TaskButton} class="quiet" task=${() => api.withdrawRequest(requestId)} then=${onChange}>
      ${say("Take back", "收回")}
    <//>
  `;
}

function Codes({ code, onChange }) {
  const link = api.friendLink(code);
  const showQr = say("Show QR code", "顯示 QR 碼");
  const ask = (typed) => api.addFriend({ code: typed }).then(tell).then(onChange);
  return html`
    <div class="stack">
      <section class="ticket">
        <h3>${say("My friend code", "我的好友碼")}</h3>
        <b class="friend-code">${code}</b>
        <${CopyLink} link=${link} label=${say("My friend link", "我的好友連結")} />
        <div class="row">
          <${DialogButton} label=${showQr} title=${say("Let your friend scan this", "請朋友掃描")}><${QrCode} link=${link} /><//>
          <${DialogButton} label=${say("New code", "換一個")} title=${say("Get a new code?", "要換一個好友碼嗎？")}>
            <p>${say("Your old code and link stop working. Your friends stay.", "舊的好友碼和連結就不能用了，好友都還在。")}</p>
            <${TaskButton} class="button primary" task=${() => api.renewFriendCode().then(onChange)}>
              ${say("Yes, a new code", "確定更換")}
            <//>
          <//>
        </div>
        <small>${say("Give it only to people you know.", "只給你認識的人。")}</small>
      </section>
      <${CodeForm} label=${say("Have a friend's code?", "有朋友的好友碼嗎？")} action=${say("Ask", "加好友")} onCode=${ask} />
    </div>
  `;
}

/** `#/befriend/CODE`, where a friend link leads. Nothing tells whose code it is until they accept. */
export function Befriend({ id: code }) {
  const own = useLoaded(async () => hasPlayer() && api.friendCode(), []);
  const showFriends = () => location.replace("#/friends/me");
  if (own === code) showFriends();
  const title = say("Become friends?", "要成為好友嗎？");
  return html`
    <${Page} title=${title}>
      <h1 class="unseen">${TITLE}</h1>
      <${Poster} art="friends" title=${title}>
        <p>
          ${say(
            "This is somebody's friend link. If you know who gave it to you, ask them. They will see your name.",
            "這是某個人的好友連結。如果你認識給你連結的人，就送出邀請吧。對方會看到你的名字。",
          )}
        </p>
        <${NameField} />
        <${TaskButton} class="button primary" task=${() => asPlayer(() => api.addFriend({ code })).then(tell)} then=${showFriends}>
          ${say("Ask to be friends", "送出好友邀請")}
        <//>
        <${HomeLink} />
      <//>
    <//>
  `;
}

/** For another player's profile. */
export function AddFriend({ id }) {
  const [answer, setAnswer] = useState();
  const known = useLoaded(api.friends, []);
  const { status } = answer ?? known?.find((one) => one.id === id) ?? {};
  if (!known) return null;
  if (status === "FRIEND") return html`<p>${say("You are friends.", "你們是好友。")}</p>`;
  if (status === "SENT") return html`<p>${say("You have asked to be friends.", "你已經送出好友邀請。")}</p>`;
  return html`
    <${TaskButton} task=${() => api.addFriend({ playerId: id })} then=${setAnswer}>
      ${status ? say("Yes, be friends", "答應當好友") : say("Ask to be friends", "送出好友邀請")}
    <//>
  `;
}
