"""A walk past every screen of the table, for the checks and for the screenshots."""

from pathlib import Path

from tests.harness.players import NEARLY_WON, play_on, seat

MISFITS = Path(__file__).with_name("misfits.js").read_text()


def _pigs(*sizes, vaccinated=False):
    return [{"size": size, "vaccinated": vaccinated} for size in sizes]


def _yard(*pigs):
    return {"pigs": [dict.fromkeys(pig.split(), True) for pig in pigs]}


MUDDY = {
    "hands": [["MUD", "FARMER", "LIGHTNING"], ["MUD", "MUD", "LOCK"], ["MUD", "MUD", "BARN"]],
    "drawPile": ["RAIN"],
    "yards": [
        _yard("dirty barn rod lock", "dirty", "barn", ""),
        _yard("dirty barn", "", "", ""),
        _yard("", "dirty barn lock", "barn rod", ""),
    ],
}
LONG_NAMES = [["RAIN", "LIGHTNING", "ROD", "FARMER"]] + [["MUD"] * 4] * 3
FARMS = [
    {
        "money": 23,
        "pens": 2,
        "vaccines": 2,
        "supplements": 1,
        "pigs": _pigs("LARGE", "MEDIUM", "SMALL", vaccinated=True)
        + _pigs("MEDIUM", "SMALL", "PIGLET", "PIGLET"),
    },
    {"money": 31, "pens": 2, "pigs": _pigs("LARGE", "LARGE", "MEDIUM", "PIGLET", "PIGLET", vaccinated=True)},
    {"money": 12, "charms": 1, "vaccines": 3, "pigs": _pigs("SMALL", "SMALL", "MEDIUM", "PIGLET")},
]


CROWDED = [FARMS[0] | {"pens": 3}, *FARMS[1:], {}, {}, {}]
LAST_ROUND = {"round": 16, "farms": [FARMS[1] | {"vaccines": 2}, FARMS[1], FARMS[2]]}
BOTS = {"seed": "tour", "firstSeat": 0}


def tour(visitor, controls, ada, bob):
    """Bring up each screen in turn, and yield its name. The server must be in test mode."""
    visitor.page.goto("/")
    visitor.page.locator(".new-match").wait_for()
    yield "welcome"
    visitor.page.evaluate("localStorage.clear()")
    visitor.become(ada).page.reload()
    for part in (_lobby, _people, _drecksau, _happy_pigs):
        yield from part(visitor, ada, bob)
    yield from _delays(visitor, controls, ada, bob)
    visitor.page.goto("/#/match/none")
    visitor.page.locator(".poster").wait_for()
    yield "gone"


def _lobby(visitor, ada, bob):
    page = visitor.page
    settings = {"visibility": "PUBLIC", "turnSeconds": 86_400, "options": {"happyPigs": {"openChoice": True}}}
    waiting = ada.createMatch(game="happy-pigs", seats=4, bots=["HARD"], **settings)
    bob.joinMatch(id=waiting["id"])
    bobs = bob.createMatch(game="drecksau", seats=3, visibility="PUBLIC", turnSeconds=120)
    others = seat([bob], bots=["EASY"], visibility="PUBLIC", firstSeat=0)
    seat([ada, bob], firstSeat=0)
    rated = play_on([ada, bob], seat([ada, bob], rated=True), moves=8)
    bob.resign(matchId=rated["id"])
    visitor.open(ada.wait_for(rated, lambda now: now["seats"][0]["ratingChange"]))
    yield "result"
    bob.createMatch(game="happy-pigs", seats=3, invite=[ada.id])
    page.goto("/#/")
    page.locator(".own .matches li").nth(2).wait_for()
    page.locator(".stack .matches li").nth(2).wait_for()
    yield "home"
    page.locator("[value=friends]").check()
    page.locator("summary").click()
    page.locator("details .choice").nth(1).scroll_into_view_if_needed()
    yield "variants"
    page.locator("summary").click()
    page.locator("[value=device]").check()
    page.locator(".names").scroll_into_view_if_needed()
    yield "names"
    page.goto(f"/#/join/{bobs['inviteCode']}")
    page.locator(".poster .name").wait_for()
    yield "invitation"
    visitor.open(waiting)
    yield "waiting-room"
    visitor.open(ada.createMatch(game="drecksau", seats=2))
    page.locator(".halves .button[aria-haspopup]").click()
    yield "opponents"
    page.keyboard.press("Escape")
    names = [player.me()["name"] for player in (ada, bob)]
    visitor.open(others)
    yield "watching"
    visitor.open(seat([ada], seats=2, hotSeat=True, names=names, turnSeconds=120))
    yield "curtain"


def _people(visitor, ada, bob):
    page = visitor.page
    for name, address in (("profile", "player/me"), ("rival", f"player/{bob.id}")):
        page.goto(f"/#/{address}")
        page.locator(".profile .variant" if name == "profile" else ".profile .row").first.wait_for()
        yield name
    page.goto("/#/leaderboard/drecksau")
    page.locator(".figures .rank").first.wait_for()
    yield "leaderboard"


def _drecksau(visitor, ada, bob):
    page = visitor.page
    match = seat([ada, bob], **NEARLY_WON)
    visitor.open(match).reach("RAIN")
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    page.locator(".bubble").wait_for()
    yield "two-seats"
    page.locator("header .icon").click()
    yield "emotes"
    page.keyboard.press("Escape")
    four = {"options": {"drecksau": {"handSize": 4}}, "setup": {"drecksau": {"hands": LONG_NAMES}}}
    visitor.open(seat([ada, bob], bots=["EASY"] * 2, **four, **BOTS))
    page.locator(".hand button").first.click()
    yield "four-seats"
    match = seat([ada], setup={"drecksau": MUDDY}, turnSeconds=120, bots=["NORMAL"] * 2, **BOTS)
    ada.send(match, "MUD 2")
    visitor.open(ada.wait_for(match, lambda now: now["legalCommands"])).reach("FARMER 1 0")
    yield "drecksau"
    page.locator(".status button").last.click()
    page.locator(".status .hinted").wait_for()
    yield "hint"
    page.locator("button.pile").click()
    yield "discards"
    page.keyboard.press("Escape")


def _happy_pigs(visitor, ada, bob):
    page = visitor.page

    def start(setup, seats=3, **more):
        bots = ["NORMAL"] * (seats - 1)
        match = seat([ada], "happy-pigs", setup={"happyPigs": setup}, bots=bots, **BOTS, **more)
        visitor.open(ada.wait_for(match, lambda now: now["toMove"] == [0]))

    start({}, turnSeconds=300, options={"happyPigs": {"openChoice": True, "startingPenCounts": True}})
    yield "opening"
    page.locator("header .rules").click()
    yield "rules"
    page.keyboard.press("Escape")
    start({"round": 8, "farms": FARMS})
    yield "choosing"
    visitor.tap("CHOOSE FEED")
    visitor.reach("FEED 5").wait_for()
    yield "happy-pigs"
    page.locator(".end").click()
    yield "flu"
    page.keyboard.press("Escape")
    start({"round": 7, "farms": CROWDED}, 6, turnSeconds=300)
    visitor.tap("CHOOSE BUY")
    page.locator(".shelf.lit").first.wait_for()
    page.locator(".status button").last.click()
    page.locator(".status .hinted").wait_for()
    yield "six-seats"
    if page.locator("header .show-log").count():
        page.locator("header .show-log").click()
        yield "log"
        page.keyboard.press("Escape")
    start(LAST_ROUND)
    visitor.tap("CHOOSE SELL")
    visitor.tap("END_TURN")
    page.locator(".result").wait_for()
    yield "final-sale"
    match = seat(
        [ada], "happy-pigs", bots=["NORMAL"] * 2, setup={"happyPigs": {"round": 11, "farms": FARMS}}, **BOTS
    )
    page.goto(f"/#/replay/{play_on([ada], match)['id']}")
    page.get_by_role("slider").fill("30")
    yield "replay"


def _delays(visitor, controls, ada, bob):
    page = visitor.page
    stalled = seat([ada, bob], firstSeat=1)
    match = seat([ada], "happy-pigs", bots=["EASY"] * 2, turnSeconds=2 * 86_400, **BOTS)
    rainy = {"drecksau": {"hands": [["RAIN", "RAIN", "LIGHTNING"], ["MUD"] * 3, ["MUD"] * 3]}}
    short = seat([ada], bots=["EASY"] * 2, setup=rainy, turnSeconds=2 * 86_400, **BOTS)
    controls.advance(days=3)
    visitor.open(short).reach("RAIN")
    yield "little-room"
    visitor.open(match).page.locator(".bars .warning").wait_for()
    yield "timed-out"
    visitor.context.set_offline(True)
    page.locator(".action").first.click()
    page.locator(".notices p").first.wait_for()
    yield "offline"
    visitor.context.set_offline(False)
    visitor.open(stalled).page.locator(".bars .warning").wait_for()
    yield "claim"
