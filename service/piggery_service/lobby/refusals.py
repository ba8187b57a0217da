"""Refusals about creating, joining and hosting a match, and about invitations."""

from piggery_engine import Text
from piggery_service.common.refusals import invalid_at, refusal

# fmt: off
no_invite = refusal("NOT_FOUND", "No match has this invite code.", "沒有對局使用這個邀請碼。")
match_full = refusal("MATCH_FULL", "Every seat is taken.", "座位已經坐滿了。")
too_many_bots = invalid_at("bots",
    "Seat 0 is the creator's, so there is room for {most} at most.",
    "座位 0 屬於建立者，所以最多只能有 {most} 個。")
no_first_seat = invalid_at("firstSeat", "The seats are numbered 0 to {high}.", "座位編號是 0 到 {high}。")
never_public = invalid_at("visibility",
    "A hot-seat match, or one with a seed or a set-up, can't be public.",
    "單機輪流、指定種子或指定盤面的對局不能公開。")
id_or_invite = invalid_at("", "Give either id or inviteCode.", "請提供 id 或 inviteCode 其中一個。")
names_need_hot_seat = invalid_at("names",
    "Only a hot-seat match takes names.", "只有單機輪流的對局可以指定名字。")
name_count = invalid_at("names",
    "Give one name for each human seat: {count} in all.", "請為每個真人座位各取一個名字，共 {count} 個。")
not_when_rated = Text("A rated match can't have this.", "積分對局不能使用這個設定。")
rated_clock = invalid_at("turnSeconds",
    "A rated match needs at least {least} seconds for a turn.", "積分對局每回合至少要有 {least} 秒。")
rated_match = refusal("RATED_MATCH", "A rated match can't have bots.", "積分對局不能加入電腦。")
quick_clock = invalid_at("turnSeconds", "Choose one of: {choices}.", "可以選擇：{choices}。")
nobody_to_invite = invalid_at("invite",
    "The creator and the bots take every seat, so nobody can be invited.",
    "建立者和電腦已經坐滿所有座位，無法再邀請別人。")
cannot_invite = refusal("CANNOT_INVITE",
    "You can invite only friends, people you have played with, and those who are open to invitations.",
    "你只能邀請好友、曾經一起玩過的人，或是開放邀請的人。")
invites_to_hot_seat = refusal("CANNOT_INVITE",
    "Nobody can be invited to a hot-seat match.", "單機輪流的對局不能邀請別人。")
no_invitation = refusal("NOT_FOUND", "You have no invitation to this match.", "你沒有收到這場對局的邀請。")
not_host = refusal("NOT_HOST", "Only the host can do this.", "只有房主可以這麼做。")
not_alone = refusal("NOT_HOST",
    "You can add bots to a quick match only while you wait in it alone.",
    "快速對局只有在你獨自等待時才能加入電腦。")
no_seat = refusal("NOT_FOUND", "The seats are numbered 0 to {high}.", "座位編號是 0 到 {high}。")
own_seat = invalid_at("seat",
    "This seat is yours. Leave the match instead.", "這是你自己的座位，請改用離開對局。")
too_few_players = refusal("TOO_FEW_PLAYERS",
    "{name} needs at least {least} players.", "{name}至少需要 {least} 位玩家。")
needs_every_seat = refusal("TOO_FEW_PLAYERS",
    "A match with a set-up or a chosen first seat can start only when it is full.",
    "指定了盤面或先手的對局，必須坐滿才能開始。")
# fmt: on
