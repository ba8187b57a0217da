export { Client, type ClientOptions } from "./client.js";
export type { Connection, ConnectionSnapshot } from "./connection.js";
export { Aborted, isRefused, MovePending, PiggeryError, Refused, Unreachable } from "./errors.js";
export type { ListSnapshot, LiveList } from "./live-list.js";
export type { Command, LiveMatch, LiveMatchOptions, MatchSnapshot, MatchUpdate } from "./live-match.js";
export type { Move } from "./moves.js";
export { memoryStore, type Session, type SessionSnapshot, type Store } from "./session.js";
export type * from "./types.js";
