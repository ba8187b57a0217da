// Making and revoking the link to a finished match.
import { share, unshare } from "../api/finished.js";
import { readMatch } from "../api/matches.js";
import { say } from "../language.js";
import { html, useState } from "../libraries.js";
import { DialogButton } from "../parts/dialog.js";
import { CopyLink } from "../parts/links.js";
import { notify } from "../parts/notices.js";
import { useLoaded, useTask } from "../parts/task.js";

export function ShareButton({ match }) {
  return html`
    <${DialogButton} class="button" label=${say("Share", "分享")} title=${say("Share this game", "分享這場對局")}>
      <p>
        ${say(
          "Anybody with the link can watch this game again. They see your name, but nobody else's.",
          "拿到連結的人都能重看這場對局。他們只看得到你的名字，看不到其他人的。",
        )}
      </p>
      <${ShareLink} id=${match.id} />
    <//>
  `;
}

// These buttons have a type, so that the dialog stays open.
function ShareLink({ id }) {
  const [start, busy] = useTask();
  const [changed, setChanged] = useState();
  // A finished match is no longer followed, so the page's copy may not know of a share.
  const stored = useLoaded(() => readMatch(id), []);
  if (!stored) return null;
  const { shareId } = changed ?? stored;
  const button = (look, task, then, label) =>
    html`<button type="button" class=${look} aria-busy=${busy} onClick=${() => start(task, then)}>${label}</button>`;
  if (!shareId) return button("button primary", () => share(id), setChanged, say("Make a link", "建立連結"));
  function stopped() {
    setChanged({});
    notify(say("The link no longer works.", "連結已經失效了。"));
  }
  return html`
    <${CopyLink} link="${location.origin}/?shared#/match/${shareId}" label=${say("Link to this game", "對局連結")} />
    ${button("quiet", () => unshare(id), stopped, say("Stop sharing", "停止分享"))}
  `;
}
