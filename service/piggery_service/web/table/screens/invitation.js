// Where an invite link leads.
import { joinInvited } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { useTask } from "../parts/notices.js";
import { Page, Poster } from "../parts/page.js";

export const NameField = ({ name, onInput }) => html`
  <label class="name">
    ${say("Your name", "你的名字")}
    <input value=${name} onInput=${({ target }) => onInput(target.value)} required maxlength="40" autocomplete="nickname" />
  </label>
`;

export function Invitation({ code }) {
  const [name, setName] = useState(playerName);
  const [start, busy] = useTask();
  function join(event) {
    event.preventDefault();
    start(async () => {
      await playAs(name.trim());
      const { id } = await joinInvited(code);
      location.replace(`#/match/${id}`);
    });
  }
  const title = say("Invitation", "邀請");
  return html`<${Page} title=${title}>
    <h1 class="unseen">${title}</h1>
    <${Poster} art="friends" title=${say("A seat is waiting for you", "有人幫你留了位子")}>
      <form class="stack" onSubmit=${join}>
        <${NameField} name=${name} onInput=${setName} />
        <button class="button primary big" aria-busy=${busy}>${say("Sit down", "入座")}</button>
      </form>
    <//>
  <//>`;
}
