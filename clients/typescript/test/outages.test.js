// Both games go on through a `kill -9` and a restored backup. This needs `piggery` on the path.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Client, isRefused } from "piggery-client";
import { assertWholeLog, choose, recordedCodes } from "./helpers.js";

class Service {
  folder = mkdtempSync(join(tmpdir(), "piggery-"));
  data = join(this.folder, "data");
  port = "0";

  async start() {
    const ready = join(this.folder, "url");
    rmSync(ready, { force: true });
    const flags = ["--port", this.port, "--data-dir", this.data, "--ready-file", ready];
    const env = { ...process.env, PIGGERY_RATE_LIMIT: "off" };
    this.process = spawn("piggery", ["serve", ...flags], { env, stdio: "ignore" });
    while (!existsSync(ready)) {
      assert.equal(this.process.exitCode, null);
      await setTimeout(20);
    }
    this.url = readFileSync(ready, "utf8").trim();
    this.port = new URL(this.url).port;
  }

  async stop(signal) {
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  backUp() {
    execFileSync("piggery", ["backup", join(this.folder, "backup"), "--data-dir", this.data], {
      stdio: "pipe",
    });
  }

  restore() {
    this.data = join(this.folder, "restored");
    execFileSync("piggery", ["restore", join(this.folder, "backup"), "--data-dir", this.data], {
      stdio: "pipe",
    });
  }
}

for (const game of ["drecksau", "happy-pigs"]) {
  test(`${game} is played to its end through a kill and a restore`, { timeout: 300_000 }, async (t) => {
    const service = new Service();
    await service.start();
    const client = new Client({ url: service.url });
    t.after(async () => {
      client.close();
      await service.stop("SIGTERM");
      rmSync(service.folder, { recursive: true });
    });
    await client.ensurePlayer({ name: "Ada" });
    const { id } = await client.api.createMatch({ game, seats: 3, bots: ["EASY", "EASY"], seed: "outages" });
    const live = client.liveMatch(id);
    let [log, played, backedUp, version, resets, turns, starting] = [[], [], [], 0, 0, 0];

    // Each happens between seeing a turn and moving in it, so the move is sent while the service is away.
    const MISHAPS = {
      async 2() {
        await service.stop("SIGKILL");
        starting = service.start();
      },
      3() {
        service.backUp();
        backedUp = [...played];
      },
      async 5() {
        await service.stop("SIGTERM");
        service.restore();
        played = backedUp;
        starting = service.start();
      },
    };

    for await (const { match, events, reset } of live) {
      assert.ok(reset || match.version > version);
      version = match.version;
      resets += reset;
      log = reset ? [...events] : [...log, ...events];
      if (match.result) break;
      if (!match.legalCommands.length) continue;
      await MISHAPS[++turns]?.();
      const command = choose(match, turns);
      const outcome = await live.play(command).catch((error) => error);
      await starting;
      if (turns === 5) assert.ok(isRefused(outcome, "VERSION_CONFLICT"));
      else if (outcome instanceof Error) throw outcome;
      else played.push(command.code);
    }
    assert.equal(resets, 2);
    assert.deepEqual(await recordedCodes(client, id), played);
    await assertWholeLog(client, id, log);
  });
}
