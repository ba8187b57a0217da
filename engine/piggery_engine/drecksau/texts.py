"""The catalogue, the buttons' labels and the events' sentences."""

from piggery_engine.declare import Command, Event
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rain, Rod
from piggery_engine.drecksau.events import CardDiscarded, CardDrawn, CardPlayed, HandExchanged, PileReshuffled
from piggery_engine.drecksau.pieces import CARD, COPIES, Card
from piggery_engine.game import Piece
from piggery_engine.text import Text, Voice

NAME = Text("Drecksau", "髒小豬")
SUMMARY = Text(
    "Be the first whose pigs are all dirty. On your turn, play or discard one card, then draw one; if no "
    "card in your hand can be played, you may exchange the whole hand instead. Mud dirties one of your pigs. "
    "Rain washes every pig outside a barn, and the farmer washes one rival pig. A barn keeps off rain, a "
    "lock keeps out the farmer, and a rod keeps lightning from burning the barn.",
    "最先讓自己的小豬全部變髒的玩家獲勝。輪到你時，打出或棄掉一張牌，再抽一張；如果手牌全都不能打，也可以整手換掉。"
    "泥巴澡會弄髒你的一隻小豬。下雨會洗淨所有不在豬舍裡的小豬，農夫會洗淨對手的一隻小豬。"
    "豬舍能擋雨，鎖住豬舍能擋農夫，避雷針能讓豬舍不被雷燒毀。",
)
OPTION_TEXTS = {
    "hand_size": (
        Text("Hand size", "手牌張數"),
        Text("Three cards, or four for the quick variant.", "一般是三張，快速玩法是四張。"),
    )
}

NAMES = {
    Card.MUD: Text("Mud", "泥巴澡"),
    Card.RAIN: Text("Rain", "下雨"),
    Card.BARN: Text("Barn", "豬舍"),
    Card.LIGHTNING: Text("Lightning", "打雷"),
    Card.ROD: Text("Lightning Rod", "避雷針"),
    Card.FARMER: Text("Farmer", "農夫洗小豬"),
    Card.LOCK: Text("Lock", "鎖住豬舍"),
}
_EFFECTS = {
    Card.MUD: Text(
        "One of your clean pigs gets dirty, in a barn or not.", "讓你的一隻乾淨小豬變髒，在豬舍裡也可以。"
    ),
    Card.RAIN: Text(
        "Washes every pig outside a barn, yours too.", "洗淨所有不在豬舍裡的小豬，包括你自己的。"
    ),
    Card.BARN: Text(
        "Keeps rain off one of your pigs, clean or dirty.", "替你的一隻小豬擋雨，乾淨的或髒的都可以。"
    ),
    Card.LIGHTNING: Text(
        "Burns a rival's barn that has no rod, and its lock. The pig stays as it is.",
        "燒毀對手一間沒有避雷針的豬舍，鎖也一起燒掉。小豬維持原狀。",
    ),
    Card.ROD: Text("Keeps lightning off one of your barns for good.", "讓你的一間豬舍永遠不怕打雷。"),
    Card.FARMER: Text(
        "Washes a rival's dirty pig, even in a barn, unless the barn is locked.",
        "洗淨對手的一隻髒小豬，在豬舍裡也一樣，除非豬舍鎖住了。",
    ),
    Card.LOCK: Text(
        "Keeps the farmer out of the barn of one of your dirty pigs.",
        "鎖住你一隻髒小豬的豬舍，不讓農夫進來。",
    ),
}
PIECES = tuple(Piece(card.value, "CARD", COPIES[x], NAMES[card], _EFFECTS[card]) for x, card in CARD.items())

_LABELS: dict[type[Command], Text] = {
    Mud: Text("Roll pig {pig} in the mud", "讓 {pig} 號小豬洗泥巴澡"),
    Rain: Text("Make it rain", "下雨"),
    Barn: Text("Build a barn for pig {pig}", "幫 {pig} 號小豬蓋豬舍"),
    Lightning: Text("Burn the barn of {owner}'s pig {pig}", "打雷燒毀 {owner} 的 {pig} 號小豬的豬舍"),
    Rod: Text("Put a rod on the barn of pig {pig}", "幫 {pig} 號小豬的豬舍裝避雷針"),
    Farmer: Text("Have the farmer wash {owner}'s pig {pig}", "請農夫洗 {owner} 的 {pig} 號小豬"),
    Lock: Text("Lock the barn of pig {pig}", "鎖住 {pig} 號小豬的豬舍"),
    Discard: Text("Discard {card}", "棄掉「{card}」"),
    Exchange: Text("Exchange the whole hand", "換掉所有手牌"),
}

_PLAYED = {
    Card.MUD: Text("{name} rolls pig {pig} in the mud.", "{name} 讓 {pig} 號小豬洗了泥巴澡。"),
    Card.BARN: Text("{name} builds a barn for pig {pig}.", "{name} 幫 {pig} 號小豬蓋了豬舍。"),
    Card.LIGHTNING: Text(
        "{name} burns the barn of {owner}'s pig {pig} with lightning.",
        "{name} 打雷燒毀了 {owner} 的 {pig} 號小豬的豬舍。",
    ),
    Card.ROD: Text("{name} puts a rod on the barn of pig {pig}.", "{name} 幫 {pig} 號小豬的豬舍裝了避雷針。"),
    Card.FARMER: Text(
        "{name} has the farmer wash {owner}'s pig {pig}.", "{name} 請農夫洗淨了 {owner} 的 {pig} 號小豬。"
    ),
    Card.LOCK: Text("{name} locks the barn of pig {pig}.", "{name} 鎖住了 {pig} 號小豬的豬舍。"),
}
# For none, one and several pigs washed.
_RAINED = (
    Text("{name} makes it rain, but no pig is washed.", "{name} 打出下雨，但沒有小豬被洗淨。"),
    Text("{name} makes it rain, and one pig is washed.", "{name} 打出下雨，洗淨了 1 隻小豬。"),
    Text("{name} makes it rain, and {count} pigs are washed.", "{name} 打出下雨，洗淨了 {count} 隻小豬。"),
)
_DISCARDED = Text("{name} discards {card}.", "{name} 棄掉了「{card}」。")
_EXCHANGED = Text(
    "{name} can play no card, and exchanges {cards}.", "{name} 沒有牌能打，換掉了手牌：{cards}。"
)
_COMMA = Text(", ", "、")
_DRAWN = Text("{name} draws {card}.", "{name} 抽到了「{card}」。")
_DRAWN_UNSEEN = Text("{name} draws a card.", "{name} 抽了一張牌。")
_RESHUFFLED = Text(
    "The discards are shuffled into a new draw pile of {size} cards.",
    "棄牌堆洗成了新的抽牌堆，共 {size} 張。",
)


def label(command: Command, voice: Voice) -> str:
    text = _LABELS[type(command)]
    if isinstance(command, Discard):
        return voice(text, card=NAMES[command.card])
    if isinstance(command, (Mud, Barn, Rod, Lock)):
        return voice(text, pig=command.pig)
    if isinstance(command, (Lightning, Farmer)):
        return voice(text, pig=command.pig, owner=voice.names[command.target_seat])
    return voice(text)


def describe(event: Event, voice: Voice) -> str:
    name = "" if event.seat is None else voice.names[event.seat]
    match event:
        case CardDrawn(card=card):
            return voice(_DRAWN, name=name, card=NAMES[card]) if card else voice(_DRAWN_UNSEEN, name=name)
        case CardPlayed(target_seat=int(owner)):
            return voice(_PLAYED[event.card], name=name, owner=voice.names[owner], pig=event.pig)
        case CardPlayed(washed=washed):
            return voice(_RAINED[min(len(washed), 2)], name=name, count=len(washed))
        case CardDiscarded():
            return voice(_DISCARDED, name=name, card=NAMES[event.card])
        case HandExchanged():
            cards = voice(_COMMA).join(voice(NAMES[card]) for card in event.cards)
            return voice(_EXCHANGED, name=name, cards=cards)
    assert isinstance(event, PileReshuffled)
    return voice(_RESHUFFLED, size=event.size)
