"""Refusals about players, tokens and sign-ins."""

from piggery_service.common.refusals import for_now, invalid_at, refusal

# fmt: off
no_token = refusal("UNAUTHENTICATED",
    "This needs a token, sent as “Authorization: Bearer …”.",
    "需要權杖，請用「Authorization: Bearer …」傳送。")
wrong_token = refusal("UNAUTHENTICATED",
    "The token is wrong, revoked or expired.", "權杖不正確、已撤銷或已過期。")
wrong_id_token = refusal("UNAUTHENTICATED",
    "The ID token was refused: {why}.", "ID 權杖遭到拒絕：{why}。")
wrong_recovery_code = refusal("UNAUTHENTICATED",
    "The recovery code is wrong, or a newer one has replaced it.", "復原碼不正確，或已被新的復原碼取代。")
banned = refusal("BANNED", "This player is banned from this server.", "這位玩家已被這台伺服器停權。")
banned_until = refusal("BANNED",
    "This player is banned from this server until {until}.", "這位玩家已被這台伺服器停權，直到 {until}。")
day_token = refusal("DAY_TOKEN",
    "A token from the operator's sign-in can't make tokens or recovery codes, or change sign-ins.",
    "由營運者登入取得的權杖不能建立權杖或復原碼，也不能變更登入方式。")
identity_taken = refusal("IDENTITY_TAKEN",
    "This sign-in belongs to another player.", "這個登入帳號已經屬於另一位玩家。")
no_such_identity = refusal("NOT_FOUND", "You have no such sign-in.", "你沒有這個登入方式。")
no_such_token = refusal("NOT_FOUND", "You have no such token.", "你沒有這個權杖。")
no_sign_in = refusal("NOT_FOUND", "Sign-in is not set up on this server.", "這台伺服器沒有設定登入功能。")
no_player = refusal("NOT_FOUND", "There is no such player.", "找不到這位玩家。")
not_ranked = refusal("NOT_FOUND", "That player is not on this leaderboard.", "這位玩家不在這個排行榜上。")
no_friend_code = refusal("NOT_FOUND", "Nobody has this friend code.", "沒有人使用這個好友碼。")
own_friend_code = invalid_at("code", "This is your own friend code.", "這是你自己的好友碼。")
code_or_player = invalid_at("", "Give either code or playerId.", "請提供 code 或 playerId 其中一個。")
cannot_befriend = refusal("CANNOT_INVITE",
    "Without their friend code, you can add only people you have played with, and those who have asked you.",
    "沒有好友碼時，你只能加曾經一起玩過的人，或是邀請過你的人為好友。")
has_blocked = refusal("CANNOT_INVITE",
    "You have blocked this player. Unblock them first.", "你已經封鎖這位玩家，請先解除封鎖。")
automated_for_good = invalid_at("automated",
    "This is settled when a player is created, and can't change.", "這個設定在建立玩家時就已決定，不能變更。")
blocks_self = invalid_at("playerId", "You can't block yourself.", "你不能封鎖自己。")
reports_self = invalid_at("playerId", "You can't report yourself.", "你不能檢舉自己。")
no_keys = for_now("SIGN_IN_UNAVAILABLE", 5,
    "The sign-in provider can't be reached just now. Try again.", "目前無法連上登入服務，請再試一次。")
store_full = for_now("STORE_FULL", 60,
    "The server is nearly full, so nothing new can be stored. Running games go on.",
    "伺服器的空間快滿了，暫時不能儲存新的資料。進行中的對局不受影響。")
# fmt: on
