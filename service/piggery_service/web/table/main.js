// The address says which screen is shown, so a reload comes back to it.
import { isSharedPage } from "./api/client.js";
import { catalogue } from "./api/matches.js";
import { saveName, typeName } from "./api/player.js";
import { resumeSearches } from "./api/search.js";
import { language } from "./language.js";
import { html, render, useEffect, useState } from "./libraries.js";
import { loadArt } from "./parts/art.js";
import { Notices } from "./parts/notices.js";
import { Missing } from "./parts/page.js";
import { guardTaps } from "./parts/tap-guard.js";
import { useLoaded } from "./parts/task.js";
import { Elsewhere } from "./screens/elsewhere.js";
import { Befriend, Friends } from "./screens/friends.js";
import { Home } from "./screens/home.js";
import { Invitation } from "./screens/invitation.js";
import { Keep } from "./screens/keep.js";
import { Leaderboard } from "./screens/leaderboard.js";
import { Match } from "./screens/match.js";
import { Profile } from "./screens/profile.js";
import { Replay } from "./screens/replay.js";
import { Review } from "./screens/review.js";
import { Shared } from "./screens/shared.js";

// `#/match/ID` shows Match, and so on.
const SCREENS = new Map([
  ["match", Match],
  ["join", Invitation],
  ["replay", Replay],
  ["player", Profile],
  ["leaderboard", Leaderboard],
  ["review", Review],
  ["friends", Friends],
  ["befriend", Befriend],
  ["keep", Keep],
]);
const SHARED_SCREENS = new Map([
  ["match", Shared],
  ["replay", Replay],
  ["review", Review],
]);

/** Any other address needs the device's player, and so a page that may have one. */
const LeaveShared = () => location.replace(`/${location.hash}`);

function Screen() {
  const [address, setAddress] = useState(location.hash);
  const prepare = () => Promise.all([catalogue().catch((refused) => refused), loadArt(), resumeSearches()]);
  const [games] = useLoaded(prepare, []) ?? [];
  useEffect(() => {
    addEventListener("hashchange", () => {
      setAddress(location.hash);
      scrollTo(0, 0);
    });
    setAddress(location.hash);
    // A name that was typed just before the page closed is sent now, or dropped if it is refused.
    saveName().catch(() => typeName(""));
  }, []);
  if (!games) return null;
  if (games instanceof Error) return html`<${Missing} title=${games.message} />`;
  const [, name, id, more] = address.split("/");
  const [screens, other] = isSharedPage ? [SHARED_SCREENS, LeaveShared] : [SCREENS, Home];
  const Shown = (id && screens.get(name)) || other;
  return html`
    <${Elsewhere} key="above ${address}" shown=${Shown === Match && id} games=${games} />
    <${Shown} key=${address} id=${id} more=${more} games=${games} />
  `;
}

document.documentElement.lang = language;
guardTaps();
render(html`<${Notices} /><${Screen} />`, document.getElementById("page"));
