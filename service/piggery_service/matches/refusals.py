"""Refusals about a match."""

from functools import partial

from piggery_engine import Text
from piggery_schema.contract.problems import Rejection
from piggery_service.common.refusals import invalid_at, refusal


class ShutOut(Rejection):
    """A match is closed to somebody who had a seat or an invitation, and so may be told the reason."""

    def __init__(self, reason: str, text: Text) -> None:
        super().__init__("NOT_FOUND", text)
        self.reason = reason


def _shut_out(reason: str, en: str, zh: str) -> partial[ShutOut]:
    return partial(ShutOut, reason, Text(en, zh))


# fmt: off
not_seated = refusal("NOT_SEATED", "You have no seat in this match.", "你在這場對局沒有座位。")
not_your_seat = refusal("NOT_SEATED", "Seat {seat} is not yours.", "座位 {seat} 不是你的。")
no_match = refusal("NOT_FOUND", "There is no such match.", "找不到這場對局。")
removed = _shut_out("REMOVED",
    "The host has removed you from this match. You can come back only by invitation.",
    "房主已經請你離開這場對局，收到邀請才能再加入。")
left = _shut_out("LEFT", "You have left this match.", "你已經離開這場對局了。")
search_ended = _shut_out("SEARCH_ENDED",
    "You no longer wait in this quick match.", "你已經不在這場快速配對裡等待了。")
cancelled = _shut_out("CANCELLED", "This match was cancelled.", "這場對局已經取消了。")
started_without = _shut_out("STARTED", "This match began without you.", "這場對局沒有等你就開始了。")
no_game = refusal("NOT_FOUND", "There is no such game.", "找不到這個遊戲。")
not_started = refusal("NOT_STARTED", "The match has not started yet.", "對局還沒開始。")
already_started = refusal("ALREADY_STARTED", "The match has already started.", "對局已經開始了。")
match_over = refusal("MATCH_OVER", "The match is over.", "對局已經結束了。")
not_finished = refusal("NOT_FINISHED", "The match has not finished yet.", "對局還沒結束。")
not_alone = refusal("NOT_ALONE",
    "A match with other players in it can't be deleted.", "對局裡還有其他玩家，不能刪除。")
arranged = refusal("NOT_ALONE",
    "The operator arranged this match, so only they can delete it.",
    "這場對局由營運者安排，只有營運者能刪除。")
turn_conflict = refusal("TURN_CONFLICT",
    "It is turn {turn}, not turn {expected}.", "現在是第 {turn} 回合，不是第 {expected} 回合。")
version_conflict = refusal("VERSION_CONFLICT",
    "The match is at version {version}, not {expected}.", "對局目前的版本是 {version}，不是 {expected}。")
rolled_back = refusal("VERSION_CONFLICT",
    "This checkpoint is not in the match's history. Read the match anew.",
    "這個檢查點不在對局的歷史裡，請重新讀取對局。")
other_game = refusal("INVALID_REQUEST",
    "This match is a game of {name}: use the key “{key}”.", "這場對局玩的是{name}，請使用「{key}」這個鍵。")
must_be_last = refusal("INVALID_REQUEST",
    "“{code}” can reveal a secret, so it must be the last command of its batch.",
    "「{code}」可能揭露祕密，所以必須是這一批的最後一個指令。")
unknown_game = invalid_at("game",
    "There is no such game. Choose one of: {games}.", "沒有這個遊戲。可以選擇：{games}。")
seat_count = invalid_at("seats", "{name} takes {low} to {high} seats.", "{name}需要 {low} 到 {high} 個座位。")
bad_checkpoint = invalid_at("checkpoint",
    "This is not a checkpoint. Send one from an Update as it is.",
    "這不是有效的檢查點，請原樣傳回 Update 裡的值。")
cannot_undo = refusal("CANNOT_UNDO", "There is no move that you can take back.", "沒有可以收回的步驟。")
too_early = refusal("TOO_EARLY",
    "You can claim only once you have waited three days for another player, in a match with no clock.",
    "只有在不計時的對局裡，等待其他玩家滿三天後，才能請求判定。")
unknown_emote = invalid_at("emote",
    "There is no such emote. Choose one of: {codes}.", "沒有這個表情。可以選擇：{codes}。")
hints_off = refusal("HINTS_OFF", "Hints are turned off in this match.", "這場對局不提供提示。")
no_such_seat = invalid_at("seat", "The seats are 0 to {last}.", "座位的編號是 0 到 {last}。")
seat_needed = invalid_at("seat",
    "You have no seat in this match, so name the one to review.", "你在這場對局沒有座位，請指定座位。")
cannot_replay = refusal("CANNOT_REPLAY",
    "The rules have changed since this match was played, so it can't be replayed.",
    "規則在這場對局之後有所更動，因此無法重播。")
# fmt: on
