// A server in test mode for vitest, jest or node:test. Only this module needs Node.
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client, type ClientOptions } from "./client.js";
import { PiggeryError, refusalOf } from "./errors.js";
import { memoryStore } from "./session.js";
import type { OperationName } from "./types.js";

export interface ServerOptions {
  /** The program and its first arguments. By default it is `piggery`, from the path. */
  command?: string[];
  /** Settings by their names in lower case, such as `{ waiting_ttl_seconds: 3600 }`. */
  settings?: Record<string, string | number | boolean>;
}

export type FaultKind = "UNAVAILABLE" | "RATE_LIMITED" | "LOST_REPLY" | "DELAY" | "CUT_STREAM";
export type Webhook = { id: string; type: string } & Record<string, unknown>;
type MoreOptions = Partial<ClientOptions>;

/** The hooks of a test runner. */
export interface Hooks {
  beforeAll(hook: () => Promise<void>, timeoutMs: number): unknown;
  beforeEach(hook: () => Promise<void>): unknown;
  afterAll(hook: () => Promise<void>): unknown;
}

// The first start on a machine may have to install Redis.
const START_TIMEOUT_MS = 120_000;

/** A server for one test file: it starts before the tests, is reset before each, and stops after them. */
export function setUpPiggery(hooks: Hooks, options?: ServerOptions): TestServer {
  const server = new TestServer(options);
  hooks.beforeAll(() => server.start(), START_TIMEOUT_MS);
  hooks.beforeEach(() => server.reset());
  hooks.afterAll(() => server.stop());
  return server;
}

/** `piggery serve --test-mode` on a free port, with its controls. */
export class TestServer {
  #url?: string;
  #stop?: () => Promise<unknown>;
  readonly #clients: Client[] = [];

  constructor(private readonly options: ServerOptions = {}) {}

  get url(): string {
    if (!this.#url)
      throw new PiggeryError("The test server has not started: use it inside a test or a hook.");
    return this.#url;
  }

  async start(): Promise<void> {
    const { command = ["piggery"], settings = {} } = this.options;
    const [program = "", ...words] = command;
    const folder = mkdtempSync(join(tmpdir(), "piggery-"));
    const readyFile = join(folder, "url");
    const env = Object.fromEntries([
      ...Object.entries(process.env).filter(([name]) => !name.startsWith("PIGGERY_")),
      ...Object.entries(settings).map(([name, value]) => [`PIGGERY_${name.toUpperCase()}`, String(value)]),
    ]);
    const flags = ["serve", "--test-mode", "--port", "0", "--ready-file", readyFile];
    const child = spawn(program, [...words, ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    let ended = false;
    child.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
    });
    child.on("error", (error) => {
      log += `${error.message}. Install piggery, or name its program in \`command\`.`;
    });
    const kill = () => child.kill();
    process.once("exit", kill);
    const closed = new Promise((resolve) => child.on("close", resolve)).then(() => {
      ended = true;
      process.off("exit", kill);
    });
    this.#stop = () => {
      kill();
      return closed;
    };
    try {
      while (!existsSync(readyFile)) {
        if (ended) throw new PiggeryError(`The test server did not start: ${log}`);
        await setTimeout(20);
      }
      this.#url = readFileSync(readyFile, "utf8").trim();
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  async stop(): Promise<void> {
    this.#closeClients();
    await this.#stop?.();
  }

  /** Closes the clients that were made here, empties the server, and sets its clock back. */
  async reset(): Promise<void> {
    this.#closeClients();
    await this.#control("reset", {});
  }

  /** A client with no player yet, like an app that has just been installed. */
  client(options: MoreOptions = {}): Client {
    const client = new Client({ url: this.url, store: memoryStore(), ...options });
    this.#clients.push(client);
    return client;
  }

  /** A client of the player with this name, who is made on first use. */
  player(name: string, options?: MoreOptions): Client {
    return this.client({ token: `test:${name}`, ...options });
  }

  operator(options?: MoreOptions): Client {
    return this.client({ token: "test-operator", ...options });
  }

  /** Moves the clock, and waits for the timeouts and bots that fall due. It gives the new time. */
  async advance({ seconds = 0, minutes = 0, hours = 0, days = 0 } = {}): Promise<Date> {
    const advanceSeconds = seconds + 60 * (minutes + 60 * (hours + 24 * days));
    return new Date((await this.#control<{ now: string }>("clock", { advanceSeconds })).now);
  }

  /** Makes the next calls of an operation meet a fault. */
  async fault(
    name: OperationName,
    kind: FaultKind,
    more?: { times?: number; delayMs?: number },
  ): Promise<void> {
    // Faults go by GraphQL's names, where both ways to join are one operation.
    await this.#control("faults", { operation: name === "joinByInvite" ? "joinMatch" : name, kind, ...more });
  }

  /** An ID token from the stand-in sign-in provider, for `signIn` and `linkIdentity`. */
  async idToken(subject: string, nonce?: string): Promise<string> {
    return (await this.#control<{ idToken: string }>("id-tokens", { subject, nonce })).idToken;
  }

  /** The webhooks that would have been posted, oldest first. */
  async webhooks(): Promise<Webhook[]> {
    const all: Webhook[] = [];
    let cursor: string | null = "";
    while (cursor !== null) {
      const path: string = `webhooks?cursor=${encodeURIComponent(cursor)}`;
      const page = await this.#control<{ items: Webhook[]; nextCursor: string | null }>(path);
      all.push(...page.items);
      cursor = page.nextCursor;
    }
    return all;
  }

  #closeClients(): void {
    for (const client of this.#clients.splice(0)) client.close();
  }

  async #control<Answer>(path: string, input?: object): Promise<Answer> {
    const request = input && { method: "POST", body: JSON.stringify(input) };
    const response = await fetch(`${this.url}/v1/test/${path}`, request);
    const text = await response.text();
    if (!response.ok) throw refusalOf(response.status, text, null);
    return JSON.parse(text || "null");
  }
}
