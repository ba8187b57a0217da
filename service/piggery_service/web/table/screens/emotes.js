// A few kind words, to send and to show. There is no free text, since children play.
import { emotes, sendEmote } from "../api/matches.js";
import { say } from "../language.js";
import { html, useEffect, useRef, useState } from "../libraries.js";
import { Art } from "../parts/art.js";
import { DialogButton } from "../parts/dialog.js";
import { isBetweenPeople, nameOf } from "../parts/seat.js";
import { TaskButton, useLoaded } from "../parts/task.js";

const SHOWN_MS = 4000;

function useEmotes(match) {
  const wanted = isBetweenPeople(match);
  return useLoaded(async () => (wanted ? emotes() : []), [wanted]) ?? [];
}

/** The button in the top bar. It also has the bubble of a finished match, which has no status bar for it. */
export function Emotes({ match, latest }) {
  const all = useEmotes(match);
  const title = say("Say something", "說句話");
  const button = ({ code, emoji, text }) =>
    html`<${TaskButton} task=${() => sendEmote(match, code)}><span aria-hidden="true">${emoji}</span> ${text}<//>`;
  const smile = html`<${Art} name="smile" />`;
  return html`
    ${
      all.length > 0 &&
      match.you !== null &&
      html`<${DialogButton} class="quiet icon" label=${smile} aria-label=${title} title=${title}>
        <div class="emotes">${all.map(button)}</div>
      <//>`
    }
    ${match.result && html`<${Bubble} match=${match} latest=${latest} />`}
  `;
}

/** Shows the `latest` EMOTED event for a moment, unless it is from before this part of the page appeared. */
export function Bubble({ match, latest }) {
  const said = useEmotes(match).find(({ code }) => code === latest?.emote);
  const old = useRef(latest?.version);
  if (!said || latest.version === old.current) return null;
  return html`<${Saying} key=${latest.version} match=${match} seat=${latest.seat} ...${said} />`;
}

function Saying({ match, seat, emoji, text }) {
  const [shown, setShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(setShown, SHOWN_MS, false);
    return () => clearTimeout(timer);
  }, []);
  // Screen readers have it from the log.
  return html`
    <div class="bubble seat-${seat}" aria-hidden="true" hidden=${!shown} onClick=${() => setShown(false)}>
      <bdi>${nameOf(match, seat)}</bdi><span class="emoji">${emoji}</span><b>${text}</b>
    </div>
  `;
}
