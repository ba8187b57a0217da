// How each game looks. A look has:
//   Board                   draws `table.state`, and offers `table.moves`: see playing/table.js
//   pause(event, own)       for how many milliseconds an event is shown
//   cover                   its picture
// It may also have:
//   pitch                   a line for the first screen
//   picturedKinds           the kinds of pieces that Rules lists, with their pictures
//   listedKinds             the kinds that Rules lists without pictures, each with its heading
//   optionChoices           the values to offer for an option that is not true or false, the usual one first
//   withVariants(game, o)   the catalogue's entry, as it reads under the options `o`
//   reword(text, about)     the service's text about an event or a command, as players should read it
//   aimOf(code, seat)       the pieces that a seat's command uses, which the review marks: see parts/move.js
//   isMove(event)           false for what befalls a seat, such as a gift
//   partOfResigning         the types of events that are not told when they come with a resignation
//   chart(states, match)    what the replay plots: see parts/chart.js
//   scoring                 what the result says: `explain(standing, table)`, `note(table)` and `tieBreak`
import * as drecksau from "./drecksau/board.js";
import * as happyPigs from "./happy-pigs/board.js";
import * as plain from "./plain.js";

const LOOKS = new Map([
  ["drecksau", drecksau],
  ["happy-pigs", happyPigs],
]);

export const lookOf = (gameId) => LOOKS.get(gameId) ?? plain;
