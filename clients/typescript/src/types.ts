// Each operation's arguments and answer, derived from the generated types.
import type { routes, StreamMessages } from "./generated/routes.js";
import type { components, operations } from "./generated/schema.js";

/** Every type of the API by its name, as in `Schemas["DrecksauView"]`. */
export type Schemas = components["schemas"];
export type Match = Schemas["Match"];
export type MatchEvent = Schemas["Event"];
export type LegalCommand = Schemas["LegalCommand"];
export type Player = Schemas["Player"];
export type Problem = Schemas["Problem"];
export type Update = Schemas["Update"];

export type OperationName = keyof typeof routes;
export type StreamName = keyof StreamMessages;
export type CallName = Exclude<OperationName, StreamName>;

type Part<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : undefined;
type Responses<Name extends OperationName> = operations[Name]["responses"];

/** The parameters of the path and the query, and the fields of the body, in one object. */
export type Arguments<Name extends OperationName> = Part<operations[Name]["parameters"]["path"]> &
  Part<operations[Name]["parameters"]["query"]> &
  Part<Json<operations[Name]["requestBody"]>> &
  object;

export type Answer<Name extends CallName> = Json<
  Responses<Name>[keyof Responses<Name> & (200 | 201 | 202 | 204)]
>;
export type Message<Name extends StreamName> = Schemas[StreamMessages[Name]];

export interface CallOptions {
  /** Stops the call and its retries. */
  signal?: AbortSignal;
  /** By default each call gets a new key, which all of its retries share. */
  idempotencyKey?: string;
}

/** An operation's arguments may be left out if none is required. */
export type CallParameters<Name extends OperationName> =
  object extends Arguments<Name>
    ? [input?: Arguments<Name>, options?: CallOptions]
    : [input: Arguments<Name>, options?: CallOptions];

export type Api = { [Name in CallName]: (...parameters: CallParameters<Name>) => Promise<Answer<Name>> };

type NamesAnswering<Shape> = { [Name in CallName]: Answer<Name> extends Shape ? Name : never }[CallName];
export type PagedName = NamesAnswering<{ nextCursor: string | null }> | "frames";
export type ListName = PagedName & NamesAnswering<{ items: unknown[] }>;
export type Item<Name extends ListName> = Answer<Name> extends { items: (infer One)[] } ? One : never;
