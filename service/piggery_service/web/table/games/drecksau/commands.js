// How Drecksau's commands are written. Which of them are legal is for the service to say.

const AT_OWN_PIG = ["MUD", "BARN", "ROD", "LOCK"];
const AT_RIVALS_PIG = ["FARMER", "LIGHTNING"];

/** [its verb, its arguments] */
export const detailsOf = (command) => Object.entries(command.drecksau).find(([, value]) => value);

/** A legal command with the card that it takes and the pig that it aims at, where it has them. */
export function aimed(move, you) {
  const [verb, details] = detailsOf(move.command);
  const { card = verb.toUpperCase(), targetSeat = you, pig } = details;
  return { ...move, verb, card, seat: targetSeat, pig };
}

/** The same card and pig for a code. */
export function aimOf(code, you) {
  const [verb, ...rest] = code.split(" ");
  if (AT_OWN_PIG.includes(verb)) return { card: verb, seat: you, pig: Number(rest[0]) };
  if (AT_RIVALS_PIG.includes(verb)) return { card: verb, seat: Number(rest[0]), pig: Number(rest[1]) };
  return verb === "EXCHANGE" ? { wholeHand: true } : { card: rest[0] ?? verb };
}

/** Every command that can be written for a card and a pig, legal or not. */
export function commandsFor(card, { yards }, you) {
  const pigs = yards.flatMap(({ seat, pigs }) => pigs.map((looks, pig) => ({ seat, pig, looks })));
  const coded = (keep, code) => pigs.filter(keep).map((target) => ({ ...target, code: code(target) }));
  if (AT_OWN_PIG.includes(card))
    return coded(
      ({ seat }) => seat === you,
      ({ pig }) => `${card} ${pig}`,
    );
  if (AT_RIVALS_PIG.includes(card))
    return coded(
      () => true,
      ({ seat, pig }) => `${card} ${seat} ${pig}`,
    );
  return [];
}

/** The API counts pigs from 0, and people count from 1. A pig's number is the last one in each text. */
export const countingFromOne = (text, pig) =>
  typeof pig === "number" ? text.replace(/\d+(?=\D*$)/, pig + 1) : text;
