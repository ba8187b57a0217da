"""The name by which events and labels call each seat."""

from collections import Counter
from functools import lru_cache

from piggery_engine import Text, Voice
from piggery_engine.text import Language
from piggery_schema.codecs.names import appearance, is_visible
from piggery_service.matches.model import Seat

BOT = Text("Bot {seat}", "電腦 {seat}")
NAMELESS = Text("Player {seat}", "玩家 {seat}")
NAMESAKE = Text("{name} (seat {seat})", "{name}（座位 {seat}）")


@lru_cache(maxsize=4096)
def voice_for(seats: tuple[Seat, ...], language: Language) -> Voice:
    """Names that read alike get their seat's number, so that no text can be about either of two players."""
    plain = Voice(language)
    names = [_own_name(number, seat, plain) for number, seat in enumerate(seats)]
    looks = {number: appearance(names[number]) for number, seat in enumerate(seats) if not seat.free}
    unnumbered = set(looks)
    # A numbered name can in turn read like another player's own, such as "Ada (seat 1)".
    while namesakes := unnumbered & _alike(looks):
        unnumbered -= namesakes
        for number in namesakes:
            names[number] = plain(NAMESAKE, name=names[number], seat=number)
            looks[number] = appearance(names[number])
    return Voice(language, names)


def _own_name(number: int, seat: Seat, voice: Voice) -> str:
    # Such a name is refused as input, but older stored data may hold one that has no visible character.
    if seat.name and is_visible(seat.name):
        return seat.name
    return voice(BOT if seat.bot else NAMELESS, seat=number)


def _alike(looks: dict[int, str]) -> set[int]:
    counts = Counter(looks.values())
    return {number for number, look in looks.items() if counts[look] > 1}
