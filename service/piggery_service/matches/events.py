"""The events that every match has, whatever its game. The log stores them under their class names."""

from dataclasses import dataclass

from piggery_engine import Event, Text


@dataclass(frozen=True, slots=True)
class PlayerEvent(Event):
    """An event that names its player, since a seat may change hands before play starts."""

    player: str


class PlayerJoined(PlayerEvent):
    pass


class PlayerLeft(PlayerEvent):
    pass


class PlayerRemoved(PlayerEvent):
    pass


class PlayerInvited(PlayerEvent):
    """The seat and the player are those of the sender, not of the invitee."""


class InvitationDeclined(Event):
    pass


class BotAdded(Event):
    pass


class BotRemoved(Event):
    pass


class MatchStarted(Event):
    pass


class TimedOut(Event):
    pass


class Resigned(Event):
    pass


@dataclass(frozen=True, slots=True)
class Undone(Event):
    # The moves of this version and of all later ones are taken back.
    version: int


@dataclass(frozen=True, slots=True)
class Emoted(Event):
    emote: str


class MatchFinished(Event):
    pass


class MatchCancelled(Event):
    pass


class Rated(Event):
    pass


class RematchOffered(Event):
    pass


class RematchWithdrawn(Event):
    pass


TEXTS: dict[type[Event], Text] = {
    PlayerJoined: Text("{name} joins.", "{name} 加入對局。"),
    PlayerLeft: Text("{name} leaves.", "{name} 離開對局。"),
    BotAdded: Text("{name} takes a seat.", "{name} 入座。"),
    MatchStarted: Text("The game begins.", "遊戲開始。"),
    TimedOut: Text("{name} runs out of time.", "{name} 的時間到了。"),
    Resigned: Text("{name} resigns.", "{name} 認輸。"),
    MatchFinished: Text("The game is over. First place: {winners}.", "遊戲結束，由 {winners} 獲勝。"),
    MatchCancelled: Text("The match is cancelled.", "對局已取消。"),
    RematchOffered: Text("{name} offers a rematch.", "{name} 提議再來一局。"),
    PlayerRemoved: Text("The host removes {name}.", "房主請 {name} 離開座位。"),
    PlayerInvited: Text("{name} sends an invitation.", "{name} 送出邀請。"),
    InvitationDeclined: Text("An invitation is declined.", "有人婉拒了邀請。"),
    BotRemoved: Text("The host removes {name}.", "房主請 {name} 離開座位。"),
    Undone: Text("{name} takes a move back.", "{name} 收回一步。"),
    Emoted: Text("{name}: {emote}", "{name}：{emote}"),
    Rated: Text("The ratings are updated.", "積分已更新。"),
    RematchWithdrawn: Text("The rematch is called off.", "再來一局的提議已取消。"),
}
ABANDONED = Text("Everybody has stopped playing, so nobody wins.", "所有人都沒有再行動，這局沒有贏家。")
# These replace the text of `Resigned` for a player who did not choose to leave.
TIMED_OUT_FOR_GOOD = Text("{name} is out, after three timeouts in a row.", "{name} 連續三次逾時，出局了。")
CLAIMED = Text(
    "{name} is out, after not moving for three days: another player has ended the wait.",
    "{name} 三天沒有行動，其他玩家結束等待，因此出局了。",
)
