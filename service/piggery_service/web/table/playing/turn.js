// What the player can do on a turn: move, and ask for a hint.
import { hint } from "../api/matches.js";
import { hasKeptMove, keepMove, sendKeptMove } from "../api/moves.js";
import { useEffect, useState } from "../libraries.js";
import { complain } from "../parts/notices.js";

const PATIENCE_MS = 15_000;

export function useTurn(id, match) {
  const [sending, setSending] = useState(() => hasKeptMove(id));
  const [made, setMade] = useState(null);
  const [advice, setAdvice] = useState(null);

  function send() {
    setSending(true);
    sendKeptMove(id)
      .then(setMade, complain)
      .finally(() => setSending(false));
  }
  useEffect(() => void (sending && send()), []);

  // A move is under way until the table shows it.
  const busy = sending || made > match?.version;
  useEffect(() => void (busy || setMade(null)), [busy]);
  // After a failover of the store, it may never show.
  useEffect(() => {
    const timer = setTimeout(setMade, PATIENCE_MS, null);
    return () => clearTimeout(timer);
  }, [made]);

  return {
    busy,
    play(code) {
      if (busy || hasKeptMove(id)) return;
      keepMove(match, code);
      send();
    },
    hint: advice && advice.version === match?.version ? advice : null,
    askForHint() {
      hint(id, match.you).then((move) => setAdvice({ ...move, version: match.version }), complain);
    },
  };
}
