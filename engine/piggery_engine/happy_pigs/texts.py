"""Labels for commands and sentences for events."""

from functools import lru_cache

from piggery_engine.declare import Command, Event
from piggery_engine.happy_pigs import events, names
from piggery_engine.happy_pigs.commands import Buy, Choose, Feed, Mate, Sell, Vaccinate
from piggery_engine.happy_pigs.legality import price_of
from piggery_engine.happy_pigs.pieces import ITEM_PLACES, SIZES, SizeIndex
from piggery_engine.happy_pigs.pigs import numbered, size_of
from piggery_engine.happy_pigs.state import ACT, State, market
from piggery_engine.text import Language, Text, Voice

CHOOSE = Text("Choose to {action}", "選擇{action}")
BUY = Text("Buy a {item} for {coins}", "用 {coins}買{item}")
FEED = Text("Feed {size} {pig}", "餵食 {pig} 號{size}")
FEED_SUPPLEMENT = Text("Feed {size} {pig} with a supplement", "用營養劑餵食 {pig} 號{size}")
MATE = Text("Mate {size} {pig}", "讓 {pig} 號{size}交配")
MATE_CHARM = Text("Mate {size} {pig} with a charm", "讓 {pig} 號{size}帶著生產御守交配")
SELL = Text("Sell {size} {pig} for {coins}", "以 {coins}賣出 {pig} 號{size}")
VACCINATE = Text("Vaccinate {size} {pig}", "幫 {pig} 號{size}打疫苗")
END_TURN = Text("End your turn", "結束回合")
END_TURN_PAID = Text("End your turn and take {coins}", "結束回合並領取 {coins}")


def label(state: State, seat: int, command: Command, voice: Voice) -> str:
    farmer = state.farmers[seat]
    size = coins = 0
    if isinstance(command, (Feed, Mate, Sell, Vaccinate)):
        size = size_of(numbered(farmer.pigs, command.pig))
        if isinstance(command, Sell):
            coins = market(state).sell[size]
    elif isinstance(command, Buy):
        coins = price_of(state, farmer, ITEM_PLACES[command.item])
    elif state.phase == ACT:
        coins = farmer.actions_left
    return _label(command, size, coins, voice.language)


@lru_cache(maxsize=8192)
def _label(command: Command, size: SizeIndex, coins: int, language: Language) -> str:
    voice = Voice(language)
    match command:
        case Choose(action):
            return voice(CHOOSE, action=names.ACTIONS[action])
        case Buy(item):
            return voice(BUY, item=names.ITEMS[ITEM_PLACES[item]], coins=names.coins(coins))
        case Feed(pig, supplement):
            text = FEED_SUPPLEMENT if supplement else FEED
        case Mate(pig, charm):
            text = MATE_CHARM if charm else MATE
        case Sell(pig):
            text = SELL
        case Vaccinate(pig):
            text = VACCINATE
        case _:
            return voice(END_TURN_PAID if coins else END_TURN, coins=names.coins(coins))
    return voice(text, pig=pig, size=names.ITEMS[size], coins=names.coins(coins))


ROUND_STARTED = Text(
    "Round {round}, {season}: {event}. {who} starts.", "第 {round} 輪，{season}：{event}。由 {who} 開始。"
)
CHOSE_SECRETLY = Text("{who} picks an action.", "{who} 選好了行動。")
CHOSE = Text("{who} chooses to {action}.", "{who} 選擇了{action}。")
SHARED = Text("The actions are shared out: {shares}.", "行動次數分配完成：{shares}。")
SHARE = Text("{who} may {action} ×{count}", "{who} {action} {count} 次")
COMMA = Text(", ", "、")
BOUGHT = Text("{who} buys {items} for {coins}.", "{who} 用 {coins}買了 {items}。")
FED = Text("{who} feeds pig {pig}, now a {size}.", "{who} 餵食 {pig} 號豬，牠長成了{size}。")
FED_SUPPLEMENT = Text(
    "{who} feeds pig {pig} with a supplement, and it is now a {size}.",
    "{who} 用營養劑餵食 {pig} 號豬，牠長成了{size}。",
)
BORN = Text(
    "{who} mates pig {parent}, which bears piglet {pig}.", "{who} 的 {parent} 號豬生下了 {pig} 號幼豬。"
)
BORN_CHARM = Text(
    "{who} mates pig {parent} with a charm, and it bears small pig {pig}.",
    "{who} 的 {parent} 號豬靠生產御守生下了 {pig} 號小豬。",
)
SOLD = Text("{who} sells pig {pig} for {coins}.", "{who} 以 {coins}賣出了 {pig} 號豬。")
VACCINATED = Text("{who} vaccinates pig {pig}.", "{who} 幫 {pig} 號豬打了疫苗。")
ENDED = Text("{who} ends the turn.", "{who} 結束了回合。")
ENDED_PAID = Text("{who} ends the turn and takes {coins}.", "{who} 結束了回合，並領取 {coins}。")
GIFT = Text("{who} gets {gift} from the {event}.", "{event}：{who} 獲得 {gift}。")
FLU = Text("{who} loses pig {pigs} to flu.", "{who} 的 {pigs} 號豬死於流感。")
FLU_SEVERAL = Text("{who} loses pigs {pigs} to flu.", "{who} 的 {pigs} 號豬都死於流感。")
HERD_SOLD = Text("{who} sells the whole herd for {coins}.", "{who} 賣出所有的豬，獲得 {coins}。")


def describe(event: Event, voice: Voice) -> str:
    who = "" if event.seat is None else voice.names[event.seat]
    match event:
        case events.PigFed(_, pig, size, supplement):
            grown = names.ITEMS[SIZES.index(size)]
            return voice(FED_SUPPLEMENT if supplement else FED, who=who, pig=pig, size=grown)
        case events.TurnEnded(_, coins):
            return voice(ENDED_PAID if coins else ENDED, who=who, coins=names.coins(coins))
        case events.ActionChosen(_, action):
            if action is None:
                return voice(CHOSE_SECRETLY, who=who)
            return voice(CHOSE, who=who, action=names.ACTIONS[action])
        case events.ItemBought(_, item, count, price):
            items = names.counted(ITEM_PLACES[item], count)
            return voice(BOUGHT, who=who, items=items, coins=names.coins(price))
        case events.PigBorn(_, pig, _, parent, charm):
            return voice(BORN_CHARM if charm else BORN, who=who, pig=pig, parent=parent)
        case events.PigSold(_, pig, price):
            return voice(SOLD, who=who, pig=pig, coins=names.coins(price))
        case events.PigVaccinated(_, pig):
            return voice(VACCINATED, who=who, pig=pig)
        case events.RoundStarted(_, number, card, start_seat):
            season, name = names.SEASONS[card.season], names.EVENTS[card.event]
            return voice(ROUND_STARTED, round=number, season=season, event=name, who=voice.names[start_seat])
        case events.ActionsShared(_, shares):
            parts = [
                voice(SHARE, who=voice.names[s.seat], action=names.ACTIONS[s.action], count=s.count)
                for s in shares
            ]
            return voice(SHARED, shares=voice(COMMA).join(parts))
        case events.GiftReceived(_, cause, coins, given, count):
            gift = names.coins(coins) if given is None else names.counted(ITEM_PLACES[given], count)
            return voice(GIFT, who=who, event=names.EVENTS[cause], gift=gift)
        case events.FluStruck(_, pigs):
            numbers = voice(COMMA).join(map(str, pigs))
            return voice(FLU if len(pigs) == 1 else FLU_SEVERAL, who=who, pigs=numbers)
    assert isinstance(event, events.HerdSold)
    return voice(HERD_SOLD, who=who, coins=names.coins(event.coins))
