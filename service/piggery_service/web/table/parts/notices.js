// What interrupts: being offline, a rate limit, and a refusal.
import { client } from "../api/client.js";
import { say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";

const NOTICE_MS = 8000;
const OFFLINE = say("Offline. Reconnecting…", "連線中斷，正在重新連線……");
const OVERTAKEN = say("Something has just changed. Look again.", "情況剛剛有變動，請再看一次。");
const TOO_MANY = say("Too many requests. Wait a moment.", "請求太頻繁，請稍候再試。");
const FIELDS = { name: say("Your name", "你的名字"), names: say("Names", "玩家名字") };

// These refusals are worded for programmers. HTTP_429 is a proxy's own rate limit.
const PLAINER = { VERSION_CONFLICT: OVERTAKEN, HTTP_429: TOO_MANY };

const notices = new EventTarget();

/** Show a text for a few seconds, in place of the last one. With null, just take that one away. */
export function notify(text) {
  notices.dispatchEvent(new CustomEvent("change", { detail: text }));
}

/** Show a refusal. `fields` gives the labels of the inputs that it may be about. */
export function complain({ code, message, problem }, fields = {}) {
  // For a bad value, the whole message begins with a path that only a programmer can read.
  const fault = problem?.errors?.[0];
  const text = PLAINER[code] ?? fault?.message ?? message;
  const labels = { ...FIELDS, ...fields };
  const label = labels[fault?.path.split(".").findLast((part) => part in labels)];
  notify(label ? say(`${label}: ${text}`, `${label}：${text}`) : text);
}

function troubleText() {
  const { online, error } = client.connection.getSnapshot();
  return online ? (PLAINER[error?.code] ?? error?.message) : OFFLINE;
}

export function Notices() {
  const [trouble, setTrouble] = useState(null);
  const [notice, setNotice] = useState(null);
  useEffect(() => {
    client.connection.subscribe(() => setTrouble(troubleText()));
    setTrouble(troubleText());
    notices.addEventListener("change", setNotice);
  }, []);
  useEffect(() => {
    const timer = setTimeout(setNotice, NOTICE_MS, null);
    return () => clearTimeout(timer);
  }, [notice]);
  return html`
    <div class="notices" role="alert">
      ${trouble && html`<p>${trouble}</p>`}
      ${notice?.detail && html`<p>${notice.detail}</p>`}
    </div>
  `;
}
