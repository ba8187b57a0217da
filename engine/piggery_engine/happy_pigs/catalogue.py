"""The game as a newcomer meets it: short rules, and every piece and option explained."""

from collections.abc import Iterator

from piggery_engine.game import Piece
from piggery_engine.happy_pigs import names
from piggery_engine.happy_pigs.cards import CARDS, COPIES, SeasonEvent
from piggery_engine.happy_pigs.pieces import IN_THE_BOX, ITEMS, Action
from piggery_engine.text import Text

SUMMARY = Text(
    "Raise pigs for 16 rounds; the richest farmer wins. You start with 45 coins and one pen, and may buy up "
    "to four pigs or tools. Each round a season card shows an event and how many of each action there are: "
    "feed, buy, mate and sell. Everybody picks one action in secret, and those who pick the same one share "
    "its count. What is left over goes one apiece to the earliest of them in turn order: three share 8 as "
    "3, 3 and 2. Farmers act in turn order, and each round the next seat goes first. An unused action pays "
    "1 coin. An event changes its round's prices, or gives a gift at the round's end; all who tie for a "
    "gift get the whole of it. Pigs gain value as they grow (3, 6, 10, 15), but must fit into your pens. "
    "After every fourth round, flu kills each pig that is not vaccinated; using a vaccine on your turn "
    "costs no action. At the end, all pigs are sold.",
    "養豬 16 輪，最有錢的農夫獲勝。每人一開始有 45 元和一間豬舍，並可先購買最多四樣豬隻或道具。"
    "每一輪翻開一張季節卡，上面有一個事件，以及餵食、採購、交配、販售四種行動的次數。"
    "每人祕密選擇一種行動，選到同一種的人平分次數；除不盡的部分依行動順序每人多分一次，"
    "例如三人分 8 次就是 3、3、2。大家依序行動，每一輪換下一位當起始玩家。沒用完的行動每次可換 1 元。"
    "事件會改變該輪的價格，或在該輪結束時發獎勵；並列最多的人都能拿到完整的獎勵。"
    "豬越大越值錢（3、6、10、15 元），但必須放得進豬舍。"
    "每四輪結束時會爆發流感，沒打疫苗的豬都會死掉；在自己的回合打疫苗不算行動。遊戲結束時賣出所有的豬。",
)

OPTIONS = {
    "open_choice": (
        Text("Open choice", "公開選擇"),
        Text("The advanced rule: actions are picked openly, in turn order.", "進階規則：依序公開選擇行動。"),
    ),
    "feed_once_per_round": (
        Text("One feed a round", "每輪限餵一次"),
        Text("Each pig may be fed at most once a round.", "每隻豬每輪最多只能餵食一次。"),
    ),
    "starting_pen_counts": (
        Text("Starting pen counts", "起始豬舍列入計價"),
        Text(
            "The starting pen counts as the first, so bought pens cost 10, 15, 20 and so on.",
            "起始豬舍算作第一間，之後購買的豬舍依序為 10、15、20 元，以此類推。",
        ),
    ),
    "label_raises_sale_price": (
        Text("Health label raises sale prices", "標章提高售價"),
        Text("The health label also adds 3 to sale prices.", "健康食品標章也會讓豬的售價增加 3 元。"),
    ),
    "festival_prices_final_sale": (
        Text("Festival prices in the final sale", "結算採用節慶價格"),
        Text(
            "A festival in round 16 prices the final sale too.", "若第 16 輪是節慶，最後結算也採用節慶價格。"
        ),
    ),
}

# By item.
_KINDS = ("PIG", "PIG", "PIG", "PIG", "TOOL", "TOOL", "TOOL", "PEN")
_ITEMS = (
    Text("Takes 2×2 squares and is worth 3 coins.", "佔 2×2 格，價值 3 元。"),
    Text("Takes 2×3 squares and is worth 6 coins.", "佔 2×3 格，價值 6 元。"),
    Text("An adult. Takes 3×3 squares and is worth 10 coins.", "成豬，佔 3×3 格，價值 10 元。"),
    Text("An adult. Takes 3×4 squares and is worth 15 coins.", "成豬，佔 3×4 格，價值 15 元。"),
    Text(
        "Costs 1 coin. Keeps one pig safe from flu for good. Using it takes no action.",
        "售價 1 元。讓一隻豬永遠不怕流感，使用時不算行動。",
    ),
    Text(
        "Costs 1 coin. Makes a piglet or a small pig grow two sizes in one feed.",
        "售價 1 元。餵食時讓幼豬或小豬一次長大兩級。",
    ),
    Text(
        "Costs 1 coin. Makes an adult bear a small pig instead of a piglet.",
        "售價 1 元。交配時讓成豬生下小豬，而不是幼豬。",
    ),
    Text(
        "6×6 squares for pigs. The first one you buy costs 5 coins, and each further one 5 more.",
        "可以養豬的 6×6 格空間。購買的第一間 5 元，之後每間再貴 5 元。",
    ),
)
_ACTIONS = {
    Action.FEED: Text("One pig grows one size. Large pigs can't grow.", "讓一隻豬長大一級；大豬不會再長大。"),
    Action.BUY: Text("Buy one pig, tool or pen.", "購買一隻豬、一個道具或一間豬舍。"),
    Action.MATE: Text(
        "One adult bears a piglet, at most once a round.", "讓一隻成豬生下幼豬；每隻成豬每輪限一次。"
    ),
    Action.SELL: Text("Sell one pig at this round's price.", "以本輪的價格賣出一隻豬。"),
}
_EVENTS_IN_CHINESE = {
    SeasonEvent.CHEAP_PENS: "每間豬舍便宜 3 元。",
    SeasonEvent.HEALTH_LABEL: "買豬時每隻貴 3 元。",
    SeasonEvent.CLEARANCE: "買一送一。",
    SeasonEvent.BACON_FESTIVAL: "豬的買賣價格改為 6、10、15、21 元。",
    SeasonEvent.HAM_FESTIVAL: "豬的買賣價格改為 5、9、14、20 元。",
    SeasonEvent.MATING_SEASON: "每人每有兩隻成豬，就獲得一隻幼豬。",
    SeasonEvent.VACCINATION: "小豬最多的人獲得 3 劑疫苗。",
    SeasonEvent.SUBSIDY: "幼豬最多的人獲得 3 份營養劑。",
    SeasonEvent.PIG_CONTEST: "大豬最多的人獲得 25 元。",
    SeasonEvent.FIELD_TRIP: "四種體型的豬都有的人獲得 25 元。",
    SeasonEvent.NO_EVENT: "什麼事都沒發生。",
}


def pieces() -> Iterator[Piece]:
    for place, item in enumerate(ITEMS):
        yield Piece(item.value, _KINDS[place], IN_THE_BOX[place], _title(names.ITEMS[place]), _ITEMS[place])
    for action, text in _ACTIONS.items():
        yield Piece(action.value, "ACTION", 1, _title(names.ACTIONS[action]), text)
    for card, copies in zip(CARDS, COPIES, strict=True):
        season, name = names.SEASONS[card.season], names.EVENTS[card.event]
        text = Text(
            f"Feed {card.feed}, buy {card.buy}, mate {card.mate}, sell {card.sell}. {card.event.description}",
            f"餵食 {card.feed}、採購 {card.buy}、交配 {card.mate}、販售 {card.sell}。"
            + _EVENTS_IN_CHINESE[card.event],
        )
        title = _title(Text(f"{season.en}: {name.en}", f"{season.zh}：{name.zh}"))
        yield Piece(card.id.value, "SEASON_CARD", copies, title, text)
    for event, chinese in _EVENTS_IN_CHINESE.items():
        count = sum(copies for card, copies in zip(CARDS, COPIES, strict=True) if card.event is event)
        yield Piece(
            event.value, "EVENT", count, _title(names.EVENTS[event]), Text(event.description, chinese)
        )


def _title(name: Text) -> Text:
    return Text(name.en.capitalize(), name.zh)
