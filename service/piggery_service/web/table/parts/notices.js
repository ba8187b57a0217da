// What interrupts: being offline, and a refusal.
import { connection, isOffline } from "../api/retry.js";
import { say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";

const complaints = new EventTarget();

export const complain = (error) => complaints.dispatchEvent(new CustomEvent("change", { detail: error.message }));

/** [start, busy]: `start` runs a request, and shows its refusal if there is one. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  function start(task) {
    if (busy) return;
    setBusy(true);
    task().catch(complain).finally(() => setBusy(false));
  }
  return [start, busy];
}

export function Notices() {
  const [offline, setOffline] = useState(isOffline);
  const [complaint, setComplaint] = useState(null);
  useEffect(() => {
    connection.addEventListener("change", () => setOffline(isOffline()));
    complaints.addEventListener("change", setComplaint);
  }, []);
  useEffect(() => {
    const timer = setTimeout(setComplaint, 8000, null);
    return () => clearTimeout(timer);
  }, [complaint]);
  return html`<div class="notices" role="alert">
    ${offline && html`<p>${say("Offline. Reconnecting… No move is lost.", "連線中斷，正在重新連線……你的行動不會遺失。")}</p>`}
    ${complaint && html`<p>${complaint.detail}</p>`}
  </div>`;
}
