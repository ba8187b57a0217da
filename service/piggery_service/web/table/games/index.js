// How each game looks. A look has:
//   Board          draws `table.state`, and offers `table.moves`, which are the match's legalCommands
//   fields(game)   what to select of the state, of a command and of an event
//   pause(e, own)  for how many milliseconds an event is shown
//   cover          its picture; also, if it likes, a `pitch` and the `picturedKinds` of its pieces
import * as drecksau from "./drecksau/board.js";
import * as happyPigs from "./happy-pigs/board.js";
import * as plain from "./plain.js";

const LOOKS = new Map([
  ["drecksau", drecksau],
  ["happy-pigs", happyPigs],
]);

export const lookOf = (gameId) => LOOKS.get(gameId) ?? plain;
