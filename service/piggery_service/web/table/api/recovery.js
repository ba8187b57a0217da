// Recovery codes. A link carries one in its fragment, which browsers don't send to any server.
import { api } from "./client.js";

const LINK = "#/recover/";

export const recoveryLink = (code) => `${location.origin}/${LINK}${code}`;

export const newRecoveryCode = async () => (await api.createRecoveryCode()).code;

/** Play as the code's player from now on. After a wrong code, the device still has the player that it had. */
export async function recover(code) {
  const { player } = await api.recoverPlayer({ code });
  localStorage.name = player.name;
  delete localStorage.newName;
  return player;
}

/** The code that waits for the player's yes or no. It outlasts a reload, such as the language switch makes. */
export const offeredCode = () => sessionStorage.recoveryCode;

export function offerCode(code) {
  if (code) sessionStorage.recoveryCode = code;
  else delete sessionStorage.recoveryCode;
}

/** Take a link's code out of the address bar and the tab's history. Going anywhere else forgets it. */
function takeCodeFromAddress() {
  if (location.hash.startsWith(LINK)) {
    offerCode(location.hash.slice(LINK.length));
    history.replaceState(null, "", "#/keep/me");
  } else if (location.hash !== "#/keep/me") offerCode(null);
}

takeCodeFromAddress();
addEventListener("hashchange", takeCodeFromAddress);
