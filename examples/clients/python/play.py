"""Plays a whole game of each kind over REST, through the client that openapi-python-client generates."""

import random
import sys
import uuid

from piggery_api import AuthenticatedClient, Client
from piggery_api.api.matches import create_match, play, updates
from piggery_api.api.players import create_player
from piggery_api.models import CommandInput, CreateMatchInput, Level, NameInput, PlayInput, Problem, Status


def accepted(answer):
    if isinstance(answer, Problem):
        sys.exit(f"{answer.code}: {answer.detail}")
    return answer


def play_game(client, game, seats):
    request = CreateMatchInput(game=game, seats=seats, bots=[Level.EASY] * (seats - 1))
    match = accepted(create_match.sync(client=client, body=request))
    while match.status is Status.PLAYING:
        if match.legal_commands:
            command = CommandInput.from_dict(random.choice(match.legal_commands).command.to_dict())
            move = PlayInput(commands=[command], expected_turn=match.turn)
            update = play.sync(match.id, client=client, body=move, idempotency_key=str(uuid.uuid4()))
        else:
            update = updates.sync(match.id, client=client, after=match.version, wait=30)
        match = accepted(update).match
    return match


url = sys.argv[1]
token = accepted(create_player.sync(client=Client(url), body=NameInput(name="Ada"))).token
with AuthenticatedClient(url, token) as client:
    match = play_game(client, "drecksau", 2)
    dirty = sum(pig.dirty for pig in match.state.drecksau.yards[match.you].pigs)
    print(f"drecksau: {match.result.reason}, with {dirty} dirty pigs")

    match = play_game(client, "happy-pigs", 3)
    print(f"happy-pigs: {match.result.reason}, with ${match.state.happy_pigs.farms[match.you].money}")
