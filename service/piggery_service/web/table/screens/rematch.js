// The way from a result to the next game.
import { api } from "../api/client.js";
import { rematch } from "../api/lobby.js";
import { say } from "../language.js";
import { html } from "../libraries.js";
import { openMatch } from "../parts/page.js";
import { TaskButton, useLoaded } from "../parts/task.js";

// The finished match doesn't change when its rematch begins, so its stream can't tell.
const REFRESH_MS = 5000;
const CLOSED = {
  STARTED: say("The rematch began without you.", "下一局沒有等你就開始了。"),
  REMOVED: say("The host has removed you from the rematch.", "房主請你離開下一局了。"),
};

/** Whether the player is `seated` in a rematch, or else the `reason` that it is closed to them, if any. */
const standingIn = (id) =>
  api.match({ id }).then(
    ({ you }) => ({ id, seated: you !== null }),
    ({ problem }) => ({ id, reason: problem?.reason }),
  );

export function Rematch({ match: { id, rematchId } }) {
  const known = useLoaded(async () => rematchId && standingIn(rematchId), [rematchId], REFRESH_MS);
  const { seated, reason } = known?.id === rematchId ? known : {};
  if (reason in CLOSED) return html`<p class="faint">${CLOSED[reason]}</p>`;
  if (seated) {
    return html`<a class="button primary" href="#/match/${rematchId}">${say("Back to the rematch", "回到下一局")}</a>`;
  }
  return html`
    <${TaskButton} class="button primary" task=${() => rematch(id)} then=${openMatch}>
      ${rematchId ? say("Join the rematch", "加入下一局") : say("Rematch", "再來一局")}
    <//>
  `;
}
