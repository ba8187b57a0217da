// What only a finished match has: a link to share, and a review.
import { api, readList } from "./client.js";

export const share = (id) => api.shareMatch({ id });
export const unshare = (id) => api.unshareMatch({ id });

export const readReview = async ({ id }, seat) => (await readList("review", { id, seat })).items;
