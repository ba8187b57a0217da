import { setUpPiggery } from "piggery-client/testing";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

// Each file has a server of its own, so vitest can run files side by side.
const piggery = setUpPiggery({ beforeAll, beforeEach, afterAll });

async function startMatch() {
  const [ada, bob] = [piggery.player("ada"), piggery.player("bob")];
  const { inviteCode } = await ada.api.createMatch({ game: "drecksau", seats: 2, firstSeat: 0, turnSeconds: 60 });
  const { id } = await bob.api.joinByInvite({ code: inviteCode });
  return { ada, bob, id };
}

test("a late player times out", async () => {
  const { bob, id } = await startMatch();

  await piggery.advance({ seconds: 60 });

  const { events } = await bob.api.updates({ id, after: 0 });
  expect(events).toContainEqual(expect.objectContaining({ type: "TIMED_OUT", seat: 0 }));
});

test("a move whose reply is lost is played once", async () => {
  const { ada, id } = await startMatch();
  const { legalCommands, version } = await ada.api.match({ id });

  await piggery.fault("play", "LOST_REPLY");

  const { match, replayed } = await ada.api.play({ id, commands: [{ code: legalCommands[0].code }] });
  expect([replayed, match.version]).toEqual([true, version + 1]);
});
