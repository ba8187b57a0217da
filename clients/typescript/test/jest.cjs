// Run by jest in `make clients`.
const { isRefused } = require("piggery-client");
const { setUpPiggery } = require("piggery-client/testing");

const piggery = setUpPiggery({ beforeAll, beforeEach, afterAll });

test("a refusal from the helper's client is the package's own kind of error", async () => {
  const refusal = await piggery
    .player("ada")
    .api.match({ id: "none" })
    .catch((error) => error);
  expect(isRefused(refusal, "NOT_FOUND")).toBe(true);
});
