// One try at a request or a stream.
import { createParser } from "eventsource-parser";
import { Refused, refusalOf, Unreachable } from "./errors.js";

export interface Route {
  method: string;
  path: string;
  /** The arguments that go in the query. Those that are in neither it nor the path make up the body. */
  query?: readonly string[];
  /** Whether the operation takes an idempotency key. */
  keyed?: boolean;
  /** Whether the answer has a token that the session should take. */
  signsIn?: boolean;
  streams?: boolean;
}

export interface HttpRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

// React Native's responseText only grows, so a stream that has sent this much is opened anew.
const LONGEST_XHR = 4_000_000;

export function requestFor(base: string, route: Route, input: object): HttpRequest {
  const rest = new Map(Object.entries(input).filter(([, value]) => value !== undefined && value !== null));
  const path = route.path.replace(/{(\w+)}/g, (_, name) => {
    if (!rest.has(name)) throw new TypeError(`${route.method} ${route.path} needs a value for ${name}.`);
    const value = String(rest.get(name));
    rest.delete(name);
    // In a URL, an empty segment or one of dots would lead to another route. With a space it is just unknown.
    return encodeURIComponent(/^\.{0,2}$/.test(value) ? `${value} ` : value);
  });
  // With no body, unknown arguments go in the query too, where the service refuses a misspelt one.
  const hasBody = route.method !== "GET" && route.method !== "DELETE";
  const query: string[] = [];
  for (const [name, value] of rest) {
    if (hasBody && !route.query?.includes(name)) continue;
    for (const one of [value].flat()) query.push(`${name}=${encodeURIComponent(one)}`);
    rest.delete(name);
  }
  return {
    url: base + path + (query.length ? `?${query.join("&")}` : ""),
    method: route.method,
    headers: hasBody ? { "Content-Type": "application/json" } : {},
    body: hasBody ? JSON.stringify(Object.fromEntries(rest)) : undefined,
  };
}

/** Whatever fails short of a refusal is `Unreachable`, such as a hotel network's page in place of JSON. */
async function reaching<Result>({ url }: HttpRequest, task: () => Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    throw cause instanceof Refused ? cause : new Unreachable(`No answer from ${url}: ${cause}`, { cause });
  }
}

async function accepted(send: Fetch, { url, ...init }: HttpRequest, signal: AbortSignal): Promise<Response> {
  const response = await send(url, { ...init, signal });
  if (response.ok) return response;
  throw refusalOf(response.status, await response.text(), response.headers.get("Retry-After"));
}

export function fetchJson(request: HttpRequest, signal: AbortSignal, send: Fetch = fetch): Promise<unknown> {
  return reaching(request, async () => {
    const response = await accepted(send, request, signal);
    return response.status === 204 ? undefined : response.json();
  });
}

export interface StreamReader {
  onMessage(message: unknown): void;
  /** Called for all that arrives, heartbeats included. */
  heard(): void;
}

/** Reads server-sent events until they end. */
export function fetchEvents(request: HttpRequest, signal: AbortSignal, reader: StreamReader, send?: Fetch) {
  const parser = createParser({
    onEvent: ({ data }) => signal.aborted || reader.onMessage(JSON.parse(data)),
  });
  function onText(text: string) {
    reader.heard();
    parser.feed(text);
  }
  return reaching(request, async () => {
    if (!send && !("body" in Response.prototype)) return readByXhr(request, signal, onText);
    const chunks = (await accepted(send ?? fetch, request, signal)).body?.getReader();
    if (!chunks) throw new TypeError("This fetch cannot stream.");
    const decoder = new TextDecoder();
    for (let chunk = await chunks.read(); !chunk.done; chunk = await chunks.read()) {
      onText(decoder.decode(chunk.value, { stream: true }));
    }
  });
}

/** React Native's `fetch` gives a body only when it is complete, but its XMLHttpRequest streams. */
function readByXhr({ url, headers }: HttpRequest, signal: AbortSignal, onText: (text: string) => void) {
  return new Promise<void>((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    let read = 0;
    xhr.open("GET", url);
    for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
    xhr.onprogress = () => {
      if (xhr.status !== 200) return;
      const text = xhr.responseText.slice(read);
      read += text.length;
      onText(text);
      if (read > LONGEST_XHR) xhr.abort();
    };
    xhr.onloadend = () => {
      if (xhr.status < 400) resolve();
      else reject(refusalOf(xhr.status, xhr.responseText, xhr.getResponseHeader("Retry-After")));
    };
    signal.addEventListener("abort", () => xhr.abort());
    if (signal.aborted) resolve();
    else xhr.send();
  });
}
