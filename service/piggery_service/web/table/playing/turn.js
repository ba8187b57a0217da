// What the player can do on a turn: move, and ask for a hint.
import { moves } from "../api/client.js";
import { hint, readMatch } from "../api/matches.js";
import { say } from "../language.js";
import { isRefused, MovePending, useEffect, useRef, useState } from "../libraries.js";
import { complain, notify } from "../parts/notices.js";
import { useSnapshot } from "../parts/task.js";

const PATIENCE_MS = 15_000;
const TOO_LATE = ["TURN_CONFLICT", "MATCH_OVER", "NOT_YOUR_TURN"];
const STILL_SENDING = say("Wait: your last move is still on its way.", "請稍等，上一步還在傳送中。");

moves.addEventListener("refused", async ({ detail: { move, refusal } }) => {
  const tooLate = TOO_LATE.includes(refusal.code) && say("The turn was already over.", "那個回合已經結束了。");
  // Where one device is passed around, another player may be looking, so nothing may name a card.
  const match = await readMatch(move.input.id).catch(() => null);
  const notPlayed = say("The last move was not played. ", "上一步沒有執行。");
  if (match?.hotSeat) return notify(notPlayed + (tooLate || ""));
  const why = tooLate || refusal.message;
  notify(say(`“${move.label}” was not played. ${why}`, `「${move.label}」沒有執行。${why}`));
});

const underWay = ({ label, input }) => ({ label, code: input.commands[0].code, by: input.seat });

/** `match` is the one on screen, which is behind `live` while events are being told. */
export function useTurn(live, match) {
  // The move that was tapped here. Once the service has taken it, it also has the `version` that it made.
  const [move, setMove] = useState(null);
  const { pendingMove } = useSnapshot(live);
  const [advice, setAdvice] = useState(null);
  const warned = useRef(false);

  // A move is under way until the table shows it. After a failover of the store, it may never show.
  const earlier = pendingMove && underWay(pendingMove);
  const sent = move?.version <= match?.version ? null : (move ?? earlier);
  useEffect(() => {
    if (!move?.version) return;
    if (warned.current && !sent) notify(null);
    if (!sent) warned.current = false;
    const forget = () => setMove((now) => (now === move ? null : now));
    const timer = setTimeout(forget, sent ? PATIENCE_MS : 0);
    return () => clearTimeout(timer);
  }, [move, Boolean(sent)]);

  function warn() {
    warned.current = true;
    notify(STILL_SENDING);
  }

  function onFailure(error) {
    setMove(null);
    if (error instanceof MovePending) warn();
    else if (!isRefused(error)) complain(error);
  }

  return {
    // The next player at the same device is not shown which move it is.
    sent: sent && match?.hotSeat && sent.by !== match.you ? {} : sent,
    play(chosen) {
      if (sent) return warn();
      const own = { ...chosen, by: match.you };
      setMove(own);
      live.play(chosen, { seen: match }).then(({ cursor }) => setMove({ ...own, version: cursor }), onFailure);
    },
    hint: advice?.version === match?.version && match?.legalCommands.find(({ code }) => code === advice.code),
    askForHint: () => hint(match).then(({ code }) => setAdvice({ code, version: match.version }), complain),
  };
}
