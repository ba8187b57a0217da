"""REST and GraphQL give the same answers and the same refusals, for every operation.

Each scene is played once through either API. Test mode repeats its ids, seeds and times after a reset, so
the two transcripts must be equal. That is why the tests of a feature need to run through only one API.
"""

from types import SimpleNamespace

import pytest

from piggery_schema.contract.operations import OPERATIONS
from tests.harness.controls import OPERATOR_KEY, Controls
from tests.harness.issuers import Issuer
from tests.harness.players import Client
from tests.harness.recording import Recorder, arguments_of
from tests.harness.threads import ThreadServer
from tests.harness.transports import GraphQL, Rest
from tests.service.api.scenes import SCENES


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Issuer() as issuer:
        sign_in = {"jwt_issuer": issuer.name, "jwt_audience": "app", "jwt_jwks_url": issuer.keys_url}
        with (
            ThreadServer(tmp_path_factory.mktemp("parity"), test_mode=True, **sign_in) as server,
            Controls(server.url) as controls,
        ):
            id_tokens = {name: issuer.token(name, nonce="n", exp=2**33) for name in ("ada", "bob")}
            yield SimpleNamespace(controls=controls, id_tokens=id_tokens)


def transcript(scene, kind, site):
    site.controls.reset()
    with kind(site.controls.url) as transport:
        recorder = Recorder(transport, site.controls, probed=SCENES[scene])
        scene(api=Client(recorder), operator=Client(recorder, OPERATOR_KEY), **vars(site))
    return recorder.calls


def differences(one, other, path=""):
    """Each place at which two JSON values differ. pytest's own comparison is unreadable for a whole match."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from differences(one[key], other[key], f"{path}/{key}")
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        yield from differences(dict(enumerate(one)), dict(enumerate(other)), path)
    else:
        yield f"{path}: REST gave {one!r}, and GraphQL {other!r}"


def test_every_operation_is_in_a_scene():
    assert sorted(name for names in SCENES.values() for name in names) == sorted(OPERATIONS)


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_both_apis_answer_and_refuse_alike(site, scene):
    over_rest, over_graphql = (transcript(scene, kind, site) for kind in (Rest, GraphQL))

    for expected, call in zip(over_rest, over_graphql, strict=True):
        found = list(differences(expected._asdict(), call._asdict()))
        assert not found, "\n".join([f"{call.name} {call.given}", *found[:10]])
    for name in SCENES[scene]:
        calls = [call for call in over_rest if call.name == name]
        statuses = {call.problem["status"] for call in calls if call.problem}
        assert any(call.problem is None for call in calls), f"{name} never answered"
        assert statuses, f"{name} never refused"
        assert statuses - {401} or not OPERATIONS[name].errors, f"{name} refused nothing but a token"
        passed = {argument for call in calls for argument in call.given}
        assert not arguments_of(name) - passed, f"{name} was not given all its arguments"
