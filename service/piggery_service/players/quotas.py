"""Every rate limit and quota, with its refusal. `Limits` spends and checks them."""

from collections.abc import Callable
from dataclasses import dataclass

from piggery_service.common.refusals import QUOTA_RETRY_SECONDS
from piggery_service.common.settings import DAY, Settings

MINUTE = 60


@dataclass(frozen=True)
class Quota:
    # A number, or the setting that holds it. A setting of None means no limit.
    most: int | Callable[[Settings], int | None]
    # The refusal's text in each language. It may quote `{most}`.
    en: str
    zh: str
    # A rate has a counter in Redis: its name, and the seconds after which it starts again.
    # Without one, the quota bounds something that its feature counts for itself.
    counter: tuple[str, int] | None = None
    retry_seconds: int = QUOTA_RETRY_SECONDS
    # Whether it holds even with `PIGGERY_RATE_LIMIT=off`.
    always: bool = False


_TOO_FAST = "Too many requests. Wait a moment.", "請求太頻繁，請稍候再試。"
_GUESSES = "Too many wrong codes. Wait a moment.", "代碼輸入錯誤太多次，請稍候再試。"
_STREAMS = "Too many streams are open. Close one first.", "開啟的串流太多，請先關閉一個。"
_REPORTS = "You have sent too many reports. Try again later.", "你送出的檢舉太多了，請稍後再試。"

# fmt: off
# Rates
REQUESTS = Quota(lambda settings: settings.requests_per_minute, *_TOO_FAST, ("requests", MINUTE))
SIGN_UPS = Quota(lambda settings: settings.sign_ups_per_minute,
    "Too many sign-ups from this address. Wait a moment.", "這個位址的註冊次數太多，請稍候再試。",
    ("sign-ups", MINUTE))
WRONG_CODES_PER_PLAYER = Quota(20, *_GUESSES, ("invites", MINUTE))
WRONG_CODES_PER_ADDRESS = Quota(200, *_GUESSES, ("invites", MINUTE))
# This counts idempotency keys that are stored with no move, since no other limit bounds their memory.
EXTRA_KEYS = Quota(20_000,
    "You have used too many idempotency keys today.", "你今天使用的冪等鍵太多了。", ("keys", DAY))
MATCHES_PER_ADDRESS = Quota(lambda settings: settings.stored_matches_per_address,
    "Too many matches were created from this address today.", "這個位址今天建立的對局太多了。",
    ("matches", DAY))
DAILY_MATCHES = Quota(lambda settings: settings.daily_matches_per_player,
    "You have begun {most} matches in a day. You can play on in those, and begin more within 24 hours.",
    "你在一天內已經開始了 {most} 場對局。這些對局可以繼續進行，24 小時內就能再開始新的對局。",
    ("new-matches", DAY))
# `api/growth.py` says which operations spend these three.
DAILY_WRITES = Quota(lambda settings: settings.daily_writes_per_address,
    "Too much was stored from this address today. Running games go on.",
    "這個位址今天儲存的資料太多了。進行中的對局不受影響。", ("writes", DAY))
DAILY_MOVES = Quota(lambda settings: settings.daily_moves_per_player,
    "You have made {most} moves today. Try again later.", "你今天已經走了 {most} 步，請稍後再試。",
    ("moves", DAY))
SPARE_WRITES = Quota(20,
    "You can't block or report more players today.", "你今天不能再封鎖或檢舉更多玩家了。", ("spare", DAY))
INVITATIONS_SENT = Quota(500,
    "You have sent too many invitations today.", "你今天送出的邀請太多了。", ("invitations", DAY))
FRIEND_REQUESTS_SENT = Quota(100,
    "You have sent {most} friend requests today.", "你今天已經送出 {most} 個好友邀請了。",
    ("friend-requests", DAY))

# What one player can hold
TOKENS = Quota(100, "You have {most} tokens. Revoke one first.", "你已經有 {most} 個權杖，請先撤銷一個。")
IDENTITIES = Quota(20,
    "You have {most} sign-ins. Unlink one first.", "你已經連結了 {most} 個登入方式，請先解除一個。")
BLOCKS = Quota(1000,
    "You have blocked {most} players. Unblock one first.", "你已經封鎖了 {most} 位玩家，請先解除一位。")
FRIENDS = Quota(500,
    "You have {most} friends and open requests. Remove one first.",
    "你的好友和尚未回覆的好友邀請已經有 {most} 個，請先移除一個。")
FRIEND_REQUESTS_RECEIVED = Quota(500,
    "This player has too many open friend requests.", "這位玩家尚未回覆的好友邀請太多了。")
OPEN_MATCHES = Quota(lambda settings: settings.open_matches_per_player,
    "You have {most} open matches. Finish, leave or delete one first.",
    "你已經有 {most} 場尚未結束的對局，請先完成、離開或刪除一場。")
STORED_MATCHES = Quota(lambda settings: settings.stored_matches_per_player,
    "You have {most} matches. That is all that this server keeps for one player.",
    "你已經有 {most} 場對局，這台伺服器無法再為你保存更多。")
INVITATIONS_RECEIVED = Quota(200,
    "This player has too many open invitations.", "這位玩家尚未回覆的邀請太多了。")
REPORTS_PER_DAY = Quota(20, *_REPORTS, retry_seconds=3600)
STORED_REPORTS = Quota(500, *_REPORTS, retry_seconds=3600)

# What one match can hold
INVITATIONS_PER_MATCH = Quota(50,
    "This match has {most} open invitations already.", "這場對局已經有 {most} 個尚未回覆的邀請。")
# Each offer lengthens the old match's log and invites its players, and a withdrawn one can be made again.
REMATCH_OFFERS = Quota(50,
    "A rematch has been offered {most} times already. Create a new match instead.",
    "這場對局已經提議再來一局 {most} 次了，請改為建立新的對局。")
# Sharing and revoking each lengthen the match's log.
SHARES_PER_SEAT = Quota(20,
    "You have shared this match {most} times already.", "你已經分享這場對局 {most} 次了。")
# Past it, nobody can join or be invited. It bounds the log of a match that people keep joining and leaving.
WAITING_VERSIONS = Quota(1000,
    "This match has changed too often while waiting. Create a new one.",
    "這場對局在等待期間變動太多次了，請重新建立一場。")
# Past it, a new idempotency key is accepted only with a request that changes the match.
RECEIPTS = Quota(10_000, *_TOO_FAST, always=True)
# Each seat has this many in each turn, and as many again after the end.
EMOTES_PER_TURN = Quota(3,
    "You have sent {most} emotes this turn.", "你這回合已經送出 {most} 個表情了。", always=True)
# A running match takes no emotes from this version on, since a record or an undo reads the whole log.
VERSIONS_WITH_EMOTES = Quota(3000,
    "This match is too long for more emotes until it ends.", "這場對局太長了，結束之前不能再傳送表情。")

# What one worker keeps open
STREAMS_PER_PLAYER = Quota(lambda settings: settings.streams_per_player, *_STREAMS)
STREAMS_PER_PROCESS = Quota(lambda settings: settings.streams_per_process, *_STREAMS)
# fmt: on
