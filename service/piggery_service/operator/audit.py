"""The log of the operator's changes."""

from hashlib import sha256

from piggery_schema.contract.declaration import Operation
from piggery_service.common.logs import log
from piggery_service.players.authentication import bearer_token
from piggery_service.players.caller import Caller


def log_change(caller: Caller, operation: Operation, **fields: object) -> None:
    """Write the audit line. Give it only ids, times and flags: no token, subject, name or reason."""
    # The fingerprint is a plain SHA-256, so that whoever holds a key can work it out with `sha256sum`.
    fingerprint = sha256((bearer_token(caller.authorization) or "").encode()).hexdigest()[:12]
    line = {"operation": operation.name, "keyFingerprint": fingerprint, **fields}
    log.info("The operator made a change", extra={"fields": line})
