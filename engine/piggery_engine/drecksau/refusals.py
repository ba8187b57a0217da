"""What a player is told when a command is against the rules."""

from piggery_engine.text import Text

CARD_NOT_IN_HAND = Text("You have no {card} card in your hand.", "你的手牌裡沒有「{card}」。")
NO_SUCH_SEAT = Text("Nobody has pigs at seat {seat}.", "{seat} 號座位沒有小豬。")
NO_SUCH_PIG = Text(
    "There is no pig {pig}. Pigs are numbered from 0 to {last}.", "沒有 {pig} 號小豬，編號是 0 到 {last}。"
)
HAND_IS_PLAYABLE = Text(
    "You can play your {card} card, so you can't exchange your hand.",
    "你的「{card}」還能打出，所以不能換手牌。",
)

OWN_PIG = Text("That card is played on other players' pigs only.", "這張牌只能用在其他玩家的小豬身上。")
ALREADY_DIRTY = Text("Pig {pig} is already dirty.", "{pig} 號小豬已經是髒的了。")
ALREADY_CLEAN = Text("Pig {pig} is already clean.", "{pig} 號小豬已經是乾淨的了。")
ALREADY_IN_BARN = Text("Pig {pig} already has a barn.", "{pig} 號小豬已經有豬舍了。")
ALREADY_HAS_ROD = Text("The barn of pig {pig} already has a rod.", "{pig} 號小豬的豬舍已經有避雷針了。")
ALREADY_LOCKED = Text("The barn of pig {pig} is already locked.", "{pig} 號小豬的豬舍已經鎖住了。")
NO_BARN = Text("Pig {pig} has no barn.", "{pig} 號小豬沒有豬舍。")
ROD_PROTECTS = Text(
    "A rod keeps lightning off the barn of pig {pig}.", "{pig} 號小豬的豬舍有避雷針，不怕打雷。"
)
LOCK_PROTECTS = Text("A lock keeps the farmer away from pig {pig}.", "{pig} 號小豬的豬舍鎖住了，農夫進不去。")
LOCK_NEEDS_DIRT = Text(
    "Pig {pig} is clean, and only a dirty pig can be locked in.",
    "{pig} 號小豬是乾淨的，只有髒小豬的豬舍才能鎖住。",
)
