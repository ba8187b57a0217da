from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import pytest

from piggery_schema import contract
from piggery_schema.contract.declaration import by_name
from piggery_schema.contract.operations import OPERATIONS, Operation


def test_every_declared_operation_is_listed():
    modules = [import_module(f"{contract.__name__}.{one.name}") for one in iter_modules(contract.__path__)]
    declared = {value for module in modules for value in vars(module).values() if type(value) is Operation}
    assert declared == set(OPERATIONS.values())


def test_two_operations_may_not_share_a_name():
    with pytest.raises(ValueError, match="Two operations are named me"):
        by_name(OPERATIONS["me"], replace(OPERATIONS["games"], name="me"))
