"""A Drecksau bot: `python bot.py URL [INVITE_CODE]`. With no code, it takes on the service's EASY bot."""

import sys

import httpx

FAVOURITES = ["LOCK", "ROD", "MUD", "BARN", "FARMER", "LIGHTNING", "EXCHANGE", "DISCARD", "RAIN"]


def choose(match):
    codes = [legal["code"] for legal in match["legalCommands"]]
    return min(codes, key=lambda code: FAVOURITES.index(code.split()[0]))


def call(http, method, path, **more):
    response = http.request(method, path, **more)
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


def main(url, invite_code=None):
    with httpx.Client(base_url=f"{url}/v1", timeout=40) as http:
        token = call(http, "POST", "/players", json={"name": "Muddy"})["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        if invite_code:
            match = call(http, "POST", f"/invites/{invite_code}/join")
        else:
            match = call(http, "POST", "/matches", json={"game": "drecksau", "seats": 2, "bots": ["EASY"]})
        path, cursor = f"/matches/{match['id']}", match["version"]
        while match["status"] in ("WAITING", "PLAYING"):
            if match["legalCommands"]:
                move = {"commands": [{"code": choose(match)}], "after": cursor}
                update = call(http, "POST", f"{path}/commands", json=move)
            else:
                update = call(http, "GET", f"{path}/updates", params={"after": cursor, "wait": 30})
            match, cursor = update["match"], update["cursor"]
            for event in update["events"]:
                print(event["text"])


if __name__ == "__main__":
    main(*sys.argv[1:])
