"""What the pieces are called inside a sentence."""

from piggery_engine.happy_pigs.cards import Season, SeasonEvent
from piggery_engine.happy_pigs.pieces import Action
from piggery_engine.text import Text

# By item.
ITEMS = (
    Text("piglet", "幼豬"),
    Text("small pig", "小豬"),
    Text("medium pig", "中豬"),
    Text("large pig", "大豬"),
    Text("vaccine", "疫苗"),
    Text("supplement", "營養劑"),
    Text("charm", "生產御守"),
    Text("pen", "豬舍"),
)
PLURALS = tuple(Text(f"{name.en}s", name.zh) for name in ITEMS)
_MEASURE_WORDS = "隻隻隻隻劑份個間"

ACTIONS = {
    Action.FEED: Text("feed", "餵食"),
    Action.BUY: Text("buy", "採購"),
    Action.MATE: Text("mate", "交配"),
    Action.SELL: Text("sell", "販售"),
}
SEASONS = {
    Season.SPRING: Text("spring", "春季"),
    Season.SUMMER: Text("summer", "夏季"),
    Season.AUTUMN: Text("autumn", "秋季"),
    Season.WINTER: Text("winter", "冬季"),
}
EVENTS = {
    SeasonEvent.CHEAP_PENS: Text("cheap pens", "低購價"),
    SeasonEvent.HEALTH_LABEL: Text("health label", "健康食品標章"),
    SeasonEvent.CLEARANCE: Text("clearance sale", "清倉拍賣"),
    SeasonEvent.BACON_FESTIVAL: Text("bacon festival", "培根節"),
    SeasonEvent.HAM_FESTIVAL: Text("ham festival", "火腿節"),
    SeasonEvent.MATING_SEASON: Text("mating season", "發情期"),
    SeasonEvent.VACCINATION: Text("vaccination", "疫苗接種"),
    SeasonEvent.SUBSIDY: Text("subsidy", "政府補貼"),
    SeasonEvent.PIG_CONTEST: Text("pig contest", "豬公大賽"),
    SeasonEvent.FIELD_TRIP: Text("field trip", "校外教學"),
    SeasonEvent.NO_EVENT: Text("no event", "無事件"),
}


def counted(item: int, count: int) -> Text:
    english = f"a {ITEMS[item].en}" if count == 1 else f"{count} {PLURALS[item].en}"
    return Text(english, f"{count} {_MEASURE_WORDS[item]}{ITEMS[item].zh}")


def coins(count: int) -> Text:
    return Text("1 coin" if count == 1 else f"{count} coins", f"{count} 元")
