// Keep my player: getting a recovery code, and using one.
import { me, playerName } from "../api/player.js";
import { newRecoveryCode, offerCode, offeredCode, recover, recoveryLink } from "../api/recovery.js";
import { say } from "../language.js";
import { html, useEffect, useRef, useState } from "../libraries.js";
import { CodeForm, CopyButton, QrCode } from "../parts/links.js";
import { notify } from "../parts/notices.js";
import { HomeLink, Page, Poster } from "../parts/page.js";
import { TaskButton, useLoaded } from "../parts/task.js";

const TITLE = say("Keep my player", "保存我的玩家");

// A banned player can't read their own name, but the device has them all the same.
const devicePlayer = () => me().catch(() => ({ name: playerName() }));

function welcome({ name }) {
  notify(say(`Welcome back, ${name}!`, `${name}，歡迎回來！`));
  location.replace("#/");
}

/** `#/keep/me`. A recovery link comes here too: see api/recovery.js. */
export function Keep() {
  const [code, setCode] = useState(offeredCode);
  // Another tab may have made a player meanwhile, so each code has the device's player looked up anew.
  const loaded = useLoaded(async () => ({ player: await devicePlayer(), code }), [code]);
  useEffect(() => {
    const takeLink = () => setCode(offeredCode());
    addEventListener("hashchange", takeLink);
    return () => removeEventListener("hashchange", takeLink);
  }, []);
  if (!loaded || loaded.code !== code) return html`<${Page} />`;
  const { player } = loaded;
  function offer(typed) {
    offerCode(typed);
    setCode(offeredCode());
  }
  const onCode = async (typed) => ((await devicePlayer()) ? offer(typed) : recover(typed).then(welcome));
  const enter = html`
    <${CodeForm} label=${say("Have a recovery code?", "有復原碼嗎？")} action=${say("Use it", "使用")} onCode=${onCode} />
  `;
  const why = player
    ? say(
        `This browser knows you as ${player.name}. With a recovery code, you can play on another device, or come back if this one is lost.`,
        `這個瀏覽器記得你是 ${player.name}。有了復原碼，就能在別的裝置上繼續玩，這台裝置不見了也找得回來。`,
      )
    : say(
        "Played on another device? Open “Keep my player” there, and get your code.",
        "在別的裝置上玩過嗎？到那台裝置打開「保存我的玩家」，就能拿到復原碼。",
      );
  return html`
    <${Page} title=${TITLE}>
      <h1 class="unseen">${TITLE}</h1>
      ${
        code
          ? html`<${Question} code=${code} player=${player} onNo=${() => offer(null)} />`
          : html`<${Poster} class="keep" art="device" title=${TITLE}>
              <p>${why}</p>
              ${player && html`<${OwnCode} class="button primary" label=${say("Get my code", "取得我的復原碼")} />`}
              ${enter}
              <${HomeLink} />
            <//>`
      }
    <//>
  `;
}

function OwnCode({ label, class: look }) {
  const [code, setCode] = useState();
  const shown = useRef();
  useEffect(() => shown.current?.focus(), [code]);
  if (!code) {
    return html`
      <${TaskButton} class=${look} task=${newRecoveryCode} then=${setCode}>${label}<//>
      <small>${say("If you got a code before, that one stops working.", "如果以前拿過復原碼，舊的就不能用了。")}</small>
    `;
  }
  return html`
    <section class="ticket">
      <h3>${say("Write this down. You see it only once.", "把它抄下來，只會顯示這一次。")}</h3>
      <b class="secret" ref=${shown} tabindex="-1">${code}</b>
      <${CopyButton} text=${code} from=${shown} label=${say("Copy code", "複製復原碼")} />
      <p>${say("Or point your other device's camera here.", "也可以用另一台裝置的相機掃描。")}</p>
      <${QrCode} link=${recoveryLink(code)} />
      <p class="warning">
        ${say("Keep it secret, even from friends. Whoever has it can play as you.", "要保密，連朋友也不能給。拿到的人就能用你的身分玩。")}
      </p>
    </section>
  `;
}

/** Nothing is sent before the answer, so a link from somebody else changes nothing by being opened. */
function Question({ code, player, onNo }) {
  // Where a player would be lost, the button that stands out is the one that keeps them.
  const [yesLook, noLook] = player ? ["button", "button primary"] : ["button primary", "button"];
  const yes = (label) =>
    html`<${TaskButton} class=${yesLook} task=${() => recover(code)} then=${welcome}>${label}<//>`;
  const no = (label) => html`<button class=${noLook} onClick=${onNo}>${label}</button>`;
  if (!player) {
    return html`
      <${Poster} class="keep" art="device" title=${say("Bring your player to this device?", "要在這台裝置上用你的玩家嗎？")}>
        <p>${say("Your name, matches and friends come along.", "你的名字、對局和好友都會一起過來。")}</p>
        ${yes(say("Yes, bring my player", "好，用我的玩家"))}
        ${no(say("No", "不要"))}
      <//>
    `;
  }
  const { name } = player;
  return html`
    <${Poster} class="keep" art="device" title=${say(`Replace ${name} on this device?`, `要換掉這台裝置上的 ${name} 嗎？`)}>
      <p>
        ${say(
          `The code's player takes the place of ${name}. To get ${name}'s matches and friends back, you will need ${name}'s own recovery code.`,
          `復原碼的玩家會取代 ${name}。以後想找回 ${name} 的對局和好友，就需要 ${name} 自己的復原碼。`,
        )}
      </p>
      <${OwnCode} class="button" label=${say(`First get a code for ${name}`, `先取得 ${name} 的復原碼`)} />
      ${yes(say("Yes, replace", "確定換掉"))}
      ${no(say(`No, stay ${name}`, `不要，繼續用 ${name}`))}
    <//>
  `;
}
