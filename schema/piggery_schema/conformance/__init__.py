"""What the service expects of every game. `pytest --pyargs piggery_schema.conformance` runs it.

That command is the public interface; the modules here may change.

The suite checks that:

- the game passes the server's start-up check;
- the census never changes, and agrees with the catalogue;
- every legal command is accepted, and every other is refused and changes nothing;
- codes, commands, snapshots and events round-trip, and a loaded snapshot plays on identically;
- views and events fit their types, and every text is translated if the game's `summary` is;
- `turn`, `to_move` and `result` agree with each other, also after any seat resigns;
- games end with every seat count and combination of options, and bots play legal commands;
- a set-up is either refused with a path, whatever the seed, or gives a sound game;
- a seat can't tell a state from one that `resample` made, by its view, commands, refusals or events;
- a command for which `reveals` is false shows no secret, so it is safe to undo.
"""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in ("play", "rules", "secrecy", "wire")))
