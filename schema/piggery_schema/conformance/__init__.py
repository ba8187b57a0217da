"""What the service expects of every game. `pytest --pyargs piggery_schema.conformance` runs it.

That command is the public interface; the modules here may change.
"""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in ("play", "rules", "secrecy", "wire")))
