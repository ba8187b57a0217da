import { lookOf } from "../games/index.js";
import { markUndone } from "./undone.js";

/**
 * All that a board gets. `event` is what is being shown now, if anything; `moves` wait until it is over.
 * `turn` has `play(move)`, the move that was `sent` and hasn't shown yet, and the `hint`.
 */
export function tableOf({ match, log, event = null }, games, turn = {}) {
  const listed = games.find(({ id }) => id === match.game);
  const options = match.options[listed.key] ?? {};
  const game = lookOf(listed.id).withVariants?.(listed, options) ?? listed;
  return {
    match,
    game,
    options,
    state: match.state?.[game.key],
    piece: (code) => game.pieces.find((piece) => piece.code === code),
    log: markUndone(log, game.key),
    event,
    moves: event ? [] : match.legalCommands,
    ...turn,
  };
}
