// The address says which screen is shown, so a reload comes back to it.
import { catalogue } from "./api/matches.js";
import { language } from "./language.js";
import { html, render, useEffect, useState } from "./libraries.js";
import { Notices, complain } from "./parts/notices.js";
import { Home } from "./screens/home.js";
import { Invitation } from "./screens/invitation.js";
import { Match } from "./screens/match.js";

function Screen() {
  const [address, setAddress] = useState(location.hash);
  const [games, setGames] = useState(null);
  useEffect(() => {
    catalogue().then(setGames, complain);
    addEventListener("hashchange", () => {
      setAddress(location.hash);
      scrollTo(0, 0);
    });
    setAddress(location.hash);
  }, []);
  if (!games) return null;
  const [, screen, id] = address.split("/");
  if (screen === "match" && id) return html`<${Match} key=${id} id=${id} games=${games} />`;
  if (screen === "join" && id) return html`<${Invitation} code=${id} />`;
  return html`<${Home} games=${games} />`;
}

document.documentElement.lang = language;
render(html`<${Notices} /><${Screen} />`, document.body);
