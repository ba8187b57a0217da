// The two ways to bring somebody to a waiting match: a link, and an invitation on their first screen.
import { friends } from "../api/friends.js";
import { invitePlayer, pastOpponents } from "../api/lobby.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { DialogButton } from "../parts/dialog.js";
import { CopyLink } from "../parts/links.js";
import { TaskButton, useLoaded } from "../parts/task.js";

export function InviteLink({ code }) {
  return html`
    <p>${say("Invite code", "邀請碼")} <b class="invite-code">${code.slice(0, 4)}-${code.slice(4)}</b></p>
    <${CopyLink} link="${location.origin}/#/join/${code}" label=${say("Invite link", "邀請連結")} />
  `;
}

/** Friends come first, and nobody twice. */
async function acquaintances() {
  const lists = await Promise.all([friends("FRIEND"), pastOpponents()]);
  return [...new Map(lists.flat().map((one) => [one.id, one])).values()];
}

export function InviteOpponent({ match }) {
  const asked = [...match.seats.map(({ playerId }) => playerId), ...match.invited.map(({ id }) => id)];
  const people = useLoaded(acquaintances, [])?.filter(({ id }) => !asked.includes(id));
  if (!people?.length) return null;
  const title = people[0].status
    ? say("Invite a friend", "邀請好友")
    : say("Invite a past opponent", "邀請以前的對手");
  const row = ({ id, name }) => html`
    <li key=${id}>
      <bdi>${name}</bdi>
      <${TaskButton} task=${() => invitePlayer(match.id, id)} aria-label=${say(`Invite ${name}`, `邀請 ${name}`)}>
        ${say("Invite", "邀請")}
      <//>
    </li>
  `;
  return html`
    <${DialogButton} class="button" label=${title} title=${title}>
      <p class="faint">${say("The invitation shows on their first screen.", "邀請會出現在對方的首頁。")}</p>
      <ul class="people">${people.map(row)}</ul>
    <//>
  `;
}
