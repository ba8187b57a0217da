// The games, and everything that can be done in a match except following it and moving.
import { api, orNull, readList } from "./client.js";

const asSeat = ({ id, you }) => ({ id, seat: you });

export const catalogue = async () => (await readList("games")).items;

/** The match, or null. */
export const readMatch = (id) => api.match({ id }).catch(orNull);

/** What has happened since this version of the match. */
export const eventsSince = async ({ id, version }) => (await api.updates({ id, after: version })).events;

/** The table after each version, as `seat` saw it. */
export const readFrames = async ({ id }, seat) => (await readList("frames", { id, seat })).items;

export const hint = (match) => api.hint(asSeat(match));

/** Whether a command is `legal` now, and if not, the `refusal` and its `detail`. */
export const check = (match, code) => api.checkCommand({ ...asSeat(match), code });

// The version makes sure that what is taken back is the move that the player is looking at.
export const undo = (match) => api.undo({ ...asSeat(match), expectedVersion: match.version });
export const resign = (match) => api.resign(asSeat(match));
export const claim = ({ id }) => api.claim({ id });

export const emotes = async () => (await readList("emotes")).items;
export const sendEmote = ({ id }, emote) => api.sendEmote({ id, emote });
