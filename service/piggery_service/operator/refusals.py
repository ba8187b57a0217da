"""Refusals of the operator's API."""

from piggery_engine import Text
from piggery_service.common.refusals import invalid_at, refusal

# fmt: off
no_operator = refusal("NOT_FOUND",
    "The operator's API is not set up on this server.", "這台伺服器沒有設定營運者 API。")
not_operator = refusal("NOT_OPERATOR",
    "This needs an operator key, not a player's token.", "這需要營運者金鑰，不能使用玩家的權杖。")
no_report = refusal("NOT_FOUND", "There is no such report.", "找不到這筆檢舉。")
not_a_time = invalid_at("bannedUntil",
    "This must be a time with its zone, such as 2030-01-31T18:00:00Z.",
    "這必須是含時區的時間，例如 2030-01-31T18:00:00Z。")
ban_in_past = invalid_at("bannedUntil",
    "This must be later than now, which is {now}.", "這必須晚於現在的時間（{now}）。")
end_without_ban = invalid_at("bannedUntil",
    "This bans the player, so it can't go with banned: false.",
    "這會將玩家停權，所以不能和 banned: false 一起使用。")
reason_without_ban = invalid_at("banReason",
    "A reason needs a ban. Send banned or bannedUntil with it.",
    "停權才需要原因，請一併傳送 banned 或 bannedUntil。")
no_entrant = refusal("NOT_FOUND", "There is no player with the id {id}.", "找不到 ID 為 {id} 的玩家。")
banned_entrant = Text("This player is banned.", "這位玩家已被停權。")
seated_twice = invalid_at("players", "A player can have only one seat.", "每位玩家只能有一個座位。")
wrong_seat_count = invalid_at("seats",
    "This must be {count}, the number of players and bots.", "這必須是 {count}，也就是玩家和電腦的總數。")
not_when_arranged = Text("An arranged match starts at once, with one seat for each player.",
    "安排的對局會立刻開始，每位玩家各有一個座位。")
# fmt: on
