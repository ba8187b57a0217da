// Friends, and requests to become one.
import { api, readList } from "./client.js";

export const friendLink = (code) => `${location.origin}/#/befriend/${code}`;

export const friendCode = async () => (await api.myFriendCode()).code;
export const renewFriendCode = () => api.renewFriendCode();

/** Friends and requests, or only those with this `status`. */
export const friends = async (status) => (await readList("myFriends", { status })).items;

/** Ask the player with this `code` or `playerId`, or accept their request. */
export const addFriend = (who) => api.addFriend(who);
export const removeFriend = (playerId) => api.removeFriend({ playerId });
export const withdrawRequest = (requestId) => api.withdrawFriendRequest({ requestId });
