"""A walk past every screen of the table, for the checks and for the screenshots."""

from tests.harness.players import NEARLY_WON, seat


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


def tour(visitor, ada, bob):
    """Bring up each screen in turn, and yield its name."""
    page = visitor.become(ada).page
    waiting = ada.createMatch(game="happy-pigs", seats=4, bots=["HARD"], visibility="PUBLIC")
    bob.joinMatch(id=waiting["id"])
    others = seat([bob], bots=["EASY"], visibility="PUBLIC", firstSeat=0)
    page.goto("/")
    page.locator(".matches").last.wait_for()
    yield "home"
    page.locator("summary").click()
    page.locator(".variant").first.wait_for()
    yield "variants"
    page.goto(f"/#/join/{waiting['inviteCode']}")
    page.locator(".poster").wait_for()
    yield "invitation"
    visitor.open(waiting)
    yield "waiting-room"
    visitor.open(others)
    yield "watching"

    bots = {"bots": ["NORMAL", "NORMAL"], "seed": "tour", "firstSeat": 0}
    match = seat([ada], setup={"drecksau": MUDDY}, turnSeconds=120, **bots)
    ada.send(match, "MUD 2")
    visitor.open(ada.wait_for(match, lambda now: now["legalCommands"])).reach("FARMER 1 0")
    yield "drecksau"
    page.locator(".status button").click()
    page.locator(".status .hinted").wait_for()
    yield "hint"
    page.locator("header button").first.click()
    yield "rules"
    page.keyboard.press("Escape")
    visitor.open(seat([ada], seats=2, hotSeat=True))
    yield "curtain"
    visitor.open(ada.send(seat([ada, bob], **NEARLY_WON), "MUD 0")["match"])
    yield "result"

    visitor.open(seat([ada], "happy-pigs", **bots))
    yield "opening"
    match = seat([ada], "happy-pigs", setup={"happyPigs": {"round": 8, "farms": FARMS}}, **bots)
    visitor.open(ada.wait_for(match, lambda now: now["toMove"] == [0]))
    yield "choosing"
    visitor.tap("CHOOSE FEED")
    visitor.reach("FEED 4")
    yield "happy-pigs"
    page.goto("/#/match/none")
    page.locator(".poster").wait_for()
    yield "gone"
    ada.deletePlayer()
    bob.deletePlayer()
