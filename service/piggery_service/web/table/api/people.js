// Other players: their results, and keeping away from them.
import { api, orNull, readList } from "./client.js";

export const profile = (id) => api.player({ id }).catch(orNull);

/** The best `count` players of a game, or as many `around` one of them. */
export const leaderboard = (game, count, around) => readList("leaderboard", { game, around }, count);
export const friendsLeaderboard = (game, count) => readList("leaderboard", { game, friends: true }, count);

export const blockedPlayers = async () => (await readList("myBlocks")).items;
export const block = (playerId) => api.blockPlayer({ playerId });
export const unblock = (playerId) => api.unblockPlayer({ playerId });
export const report = (playerId, reason, matchId) => api.reportPlayer({ playerId, reason, matchId });

export const settings = () => api.mySettings();
export const setOpenToInvitations = (openToInvitations) => api.changeSettings({ openToInvitations });
