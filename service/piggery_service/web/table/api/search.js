// A quick match must not pair a player whose page is closed. So closing it ends the search at once,
// and a reload, which looks the same at that moment, takes it up again.
import { useEffect } from "../libraries.js";
import { api } from "./client.js";
import { searchLike } from "./lobby.js";

const DAY_SECONDS = 86_400;

export const isSearch = ({ status, host, you }) => status === "WAITING" && host === null && you !== null;

/** Whether the clock is so short that the player must be there when the match begins. */
export const isHurried = ({ turnSeconds }) => turnSeconds !== null && turnSeconds < DAY_SECONDS;

const keptSearches = () => JSON.parse(sessionStorage.searches ?? "[]");
const leavingKey = ({ id, version }) => `leave-${id}-${version}`;

function endSearch(match) {
  sessionStorage.searches = JSON.stringify([...keptSearches(), match]);
  // The client's requests end with the page, and only one with `keepalive` outlives it.
  const headers = { Authorization: `Bearer ${localStorage.token}`, "Idempotency-Key": leavingKey(match) };
  fetch(`/v1/matches/${match.id}/leave`, { method: "POST", headers, keepalive: true }).catch(() => {});
}

/** End the searches among these matches if the page closes while the component shows. */
export function useEndWithPage(matches) {
  useEffect(() => {
    const end = () => matches.filter(isSearch).filter(isHurried).forEach(endSearch);
    addEventListener("pagehide", end);
    return () => removeEventListener("pagehide", end);
  });
}

async function resume(match) {
  // With the same key, the old page's request can't come late and end the new search.
  await api.leaveMatch({ id: match.id }, { idempotencyKey: leavingKey(match) });
  const { id } = await searchLike(match);
  if (location.hash === `#/match/${match.id}`) location.replace(`#/match/${id}`);
}

/** A search that can't be taken up, as when its match has begun, is left to the screens to explain. */
export function resumeSearches() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const kept = reloaded ? keptSearches() : [];
  delete sessionStorage.searches;
  return Promise.allSettled(kept.map(resume));
}

// The browser may bring back a page that it had put aside, with no new start.
addEventListener("pageshow", ({ persisted }) => persisted && delete sessionStorage.searches);
