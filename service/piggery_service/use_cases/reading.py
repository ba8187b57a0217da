"""A match as it is now, and its record."""

from piggery_schema import answers, arguments
from piggery_schema.answers import RECORD_FORMAT, Status
from piggery_schema.shapes import Keyed
from piggery_service import refusals
from piggery_service.caller import Caller
from piggery_service.presenting import show_match
from piggery_service.service import Service
from piggery_service.use_cases.access import alive, viewer


async def read_match(service: Service, caller: Caller, asked: arguments.ReadMatch) -> answers.Match:
    match = alive(await service.matches.load(asked.id))
    seat = viewer(match, caller, asked.seat)
    caller.etag = f'"{match.commit}.{seat}.{caller.language}"'
    return show_match(match, seat, caller.language)


async def record(service: Service, caller: Caller, asked: arguments.ReadRecord) -> answers.Record:
    match = alive(await service.matches.load(asked.match_id))
    viewer(match, caller)
    plan, game = match.plan, match.plan.game
    finished = match.status is Status.FINISHED
    if not (finished or (plan.scripted and len(match.humans) == 1)):
        raise refusals.not_finished()
    return answers.Record(
        format=RECORD_FORMAT,
        game=game.id,
        seats=len(match.seats),
        options=Keyed(game.key, plan.options),
        seed=plan.seed,
        setup=None if plan.setup is None else Keyed(game.key, plan.setup),
        first_seat=plan.first_seat,
        moves=await service.matches.moves(match),
        result=game.result(match.state) if finished else None,
    )
