// What interrupts: being offline, and a refusal.
import { connection, isOffline } from "../api/retry.js";
import { say } from "../language.js";
import { html, useEffect, useState } from "../libraries.js";

const COMPLAINT_MS = 8000;
const OFFLINE = say("Offline. Reconnecting… No move is lost.", "連線中斷，正在重新連線……你的行動不會遺失。");

const complaints = new EventTarget();

export function complain(error) {
  complaints.dispatchEvent(new CustomEvent("change", { detail: error.message }));
}

export function Notices() {
  const [offline, setOffline] = useState(false);
  const [complaint, setComplaint] = useState(null);
  useEffect(() => {
    connection.addEventListener("change", () => setOffline(isOffline()));
    complaints.addEventListener("change", setComplaint);
  }, []);
  useEffect(() => {
    const timer = setTimeout(setComplaint, COMPLAINT_MS, null);
    return () => clearTimeout(timer);
  }, [complaint]);
  return html`
    <div class="notices" role="alert">
      ${offline && html`<p>${OFFLINE}</p>`}
      ${complaint && html`<p>${complaint.detail}</p>`}
    </div>
  `;
}
