// Where an invite link leads.
import { joinInvited } from "../api/matches.js";
import { playAs, playerName } from "../api/player.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { NameField } from "../parts/name-field.js";
import { Page, Poster } from "../parts/page.js";
import { useTask } from "../parts/task.js";

export function Invitation({ code }) {
  const [name, setName] = useState(playerName);
  const [start, busy] = useTask();
  function join(event) {
    event.preventDefault();
    start(async () => {
      await playAs(name);
      const { id } = await joinInvited(code);
      location.replace(`#/match/${id}`);
    });
  }
  const title = say("Invitation", "邀請");
  return html`
    <${Page} title=${title}>
      <h1 class="unseen">${title}</h1>
      <${Poster} art="friends" title=${say("A seat is waiting for you", "有人幫你留了位子")}>
        <form class="stack" onSubmit=${join}>
          <${NameField} name=${name} onChange=${setName} />
          <button class="button primary big" aria-busy=${busy}>${say("Sit down", "入座")}</button>
        </form>
      <//>
    <//>
  `;
}
