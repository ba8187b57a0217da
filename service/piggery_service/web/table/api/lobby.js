// Getting into a match, and getting it started.
import { api, orNull, readList } from "./client.js";

export const { createMatch } = api;
export const quickMatch = ({ game, seats, rated, turnSeconds }) =>
  api.quickMatch({ game, seats, rated, turnSeconds });
export const searchLike = (match) => quickMatch({ ...match, seats: match.seats.length });
export const rematch = (id) => api.rematch({ id });

/** What an invite code leads to, or null. */
export const readInvite = (code) => api.invite({ code }).catch(orNull);

export const joinMatch = (id) => api.joinMatch({ id });
export const joinByCode = (code) => api.joinByInvite({ code });
export const declineInvitation = (id) => api.declineInvitation({ id });
export const leaveMatch = (id) => api.leaveMatch({ id });

export const addBot = (id, level) => api.addBot({ id, level });
export const pastOpponents = async () => (await readList("myOpponents")).items;
export const invitePlayer = (id, playerId) => api.invitePlayer({ id, playerId });

// The version makes sure that the host removes the player whom they saw in that seat.
export const clearSeat = ({ id, version }, seat) => api.clearSeat({ id, seat, expectedVersion: version });
export const startMatch = (id) => api.startMatch({ id });
export const cancelMatch = (id) => api.cancelMatch({ id });
