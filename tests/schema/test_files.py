from pathlib import Path

import pytest

from piggery_schema.files import contents

SCHEMA = Path(__file__).parents[2] / "schema"


@pytest.mark.parametrize("name", ["openapi.json", "schema.graphql"])
def test_the_committed_schema_is_fresh_and_is_the_one_served(rest, name):
    committed = (SCHEMA / name).read_text(encoding="utf-8")
    # By lines, which pytest compares in no time.
    assert committed.splitlines() == contents()[name].splitlines(), "Run `make schema`."
    assert committed.splitlines() == rest.door.request("GET", f"/{name}").text.splitlines()
