// What can be done to a player. All of it but the export asks first, since it can't be undone.
import { say } from "../../table/language.js";
import { html, useState } from "../../table/libraries.js";
import { call, readPlayerData } from "../api.js";
import { Action, Confirmed } from "../parts/actions.js";
import { banOf, lasting } from "../parts/text.js";

const DAY_MS = 86_400_000;
const BAN_DAYS = [1, 3, 7, 30, 365];

export const DELETED = say("The player is deleted", "玩家已刪除");

export function PlayerActions({ player, onDone }) {
  const change = (changes, text) =>
    call("operatorChangePlayer", { id: player.id, ...changes }).then(() => onDone(text));
  const each = { player, change, onDone };
  return html`<div class="tasks">
    <${Ban} ...${each} />
    ${player.banned && html`<${LiftBan} ...${each} />`}
    <${Rename} ...${each} />
    <${ResetRatings} ...${each} />
    <${RecoveryCode} ...${each} />
    <${Export} ...${each} />
    <${Delete} ...${each} />
  </div>`;
}

function Ban({ player, change }) {
  function ban({ term, banReason }) {
    // An old ban's end is sent again if only its reason changes.
    const ends = { kept: player.bannedUntil, never: null };
    const bannedUntil = term in ends ? ends[term] : new Date(Date.now() + term * DAY_MS).toISOString();
    return change({ banned: true, bannedUntil, banReason }, say("The ban is in force.", "停權已生效。"));
  }
  return html`<${Confirmed}
    label=${player.banned ? say("Change the ban…", "修改停權……") : say("Ban…", "停權……")}
    title=${say("Ban this player?", "要將這位玩家停權嗎？")}
    about=${player.name}
    confirm=${say("Ban", "停權")}
    task=${ban}
  >
    <p>${say(
      "They are locked out, and resign their running games at once. Those games don't come back when the ban ends.",
      "玩家將無法登入，進行中的對局會立刻認輸；停權結束後，這些對局也不會恢復。",
    )}</p>
    <label class="entry">
      ${say("For how long", "期限")}
      <select name="term">
        ${player.banned && html`<option value="kept">${banOf(player)}</option>`}
        ${BAN_DAYS.map((days) => html`<option value=${days}>${lasting(days * DAY_MS)}</option>`)}
        <option value="never">${say("For good", "永久")}</option>
      </select>
    </label>
    <label class="entry">
      ${say("Reason, which the player never sees", "原因（玩家看不到）")}
      <input name="banReason" maxlength="500" autocomplete="off" defaultValue=${player.banReason ?? ""} />
    </label>
  <//>`;
}

const LiftBan = ({ player, change }) => html`<${Confirmed}
  label=${say("Lift the ban…", "解除停權……")}
  title=${say("Lift the ban?", "要解除停權嗎？")}
  about=${player.name}
  confirm=${say("Lift the ban", "解除停權")}
  task=${() => change({ banned: false }, say("The ban is lifted.", "已解除停權。"))}
>
  <p>${say("They can play again at once. The ban's reason is erased.", "玩家可以立刻再玩，停權原因會被清除。")}</p>
<//>`;

const Rename = ({ player, change }) => html`<${Confirmed}
  label=${say("Rename…", "改名……")}
  title=${say("Rename this player?", "要替這位玩家改名嗎？")}
  about=${player.name}
  confirm=${say("Rename", "改名")}
  task=${({ name }) => change({ name }, say("The player is renamed.", "已改名。"))}
>
  <p>${say(
    "The new name replaces their old ones in every match, for good. They can choose another afterwards.",
    "新名字會永久取代所有對局中的舊名字。玩家之後仍可自行改名。",
  )}</p>
  <label class="entry">${say("New name", "新名字")}<input name="name" autocomplete="off" required /></label>
<//>`;

const ResetRatings = ({ player, change }) => html`<${Confirmed}
  label=${say("Reset ratings…", "重設積分……")}
  title=${say("Reset their ratings?", "要重設積分嗎？")}
  about=${player.name}
  confirm=${say("Reset ratings", "重設積分")}
  task=${() => change({ resetRatings: true }, say("Their ratings are reset.", "積分已重設。"))}
>
  <p>${say(
    "Their rating in every game is erased for good. Their opponents don't get their points back.",
    "所有遊戲的積分都會永久清除，對手失去的積分不會歸還。",
  )}</p>
<//>`;

function RecoveryCode({ player }) {
  const [made, setMade] = useState(null);
  const advice = say("Copy it now. It is shown only once.", "請立刻複製，它只會顯示一次。");
  return html`
    <${Confirmed}
      label=${say("Recovery code…", "復原碼……")}
      title=${say("Make a new recovery code?", "要產生新的復原碼嗎？")}
      about=${player.name}
      confirm=${say("Make the code", "產生復原碼")}
      task=${() => call("operatorRecoveryCode", { id: player.id }).then(setMade)}
    >
      <p>${say(
        "Whoever has the code becomes this player, so be sure who is asking. Their earlier code stops working.",
        "拿到復原碼的人就能成為這位玩家，請先確認對方的身分。舊的復原碼會失效。",
      )}</p>
    <//>
    <div class="done secret" role="status">
      ${made && html`<code>${made.code}</code>${advice}`}
    </div>
  `;
}

function Export({ player: { id }, onDone }) {
  async function download() {
    const file = new Blob([JSON.stringify(await readPlayerData(id), null, 2)], { type: "application/json" });
    const link = { href: URL.createObjectURL(file), download: `player-${id}.json` };
    Object.assign(document.createElement("a"), link).click();
    URL.revokeObjectURL(link.href);
    onDone(say("Their data is in your downloads.", "資料已下載。"));
  }
  return html`<${Action} task=${download}>${say("Export their data", "匯出資料")}<//>`;
}

const Delete = ({ player: { id, name }, onDone }) => html`<${Confirmed}
  class="danger"
  label=${say("Delete…", "刪除……")}
  title=${say("Delete this player?", "要刪除這位玩家嗎？")}
  about=${name}
  confirm=${say("Delete for good", "永久刪除")}
  task=${() => call("operatorDeletePlayer", { id }).then(() => onDone(DELETED))}
>
  <p>${say(
    "Their account, results and reports are erased, and their name leaves every match. This can't be undone.",
    "帳號、戰績和檢舉都會清除，名字也會從所有對局中移除。這無法復原。",
  )}</p>
  <p>${say("To keep somebody out, ban them instead.", "如果只是要禁止對方遊玩，請改用停權。")}</p>
<//>`;
