"""The event for a new report, which other features handle."""

from dataclasses import dataclass

from piggery_schema.contract.reports import ReportReason

# All reports lie in the shard of this made-up id. So must any job that is committed with a report.
REPORTS_OWNER = "all"


@dataclass(frozen=True)
class PlayerReported:
    """A new report. It is also the report's stored form, so a field that is added needs a default."""

    id: str
    reporter_id: str
    player_id: str
    # The name at the time of the report is kept, since the name itself may be the offence.
    player_name: str
    match_id: str | None
    reason: ReportReason
    at: int
    # If this is a copy that has passed through a sign-in, the id of the report that was made.
    original: str | None = None
    # If the copy waits for the sign-in's next player, since when. `player_id` is then the sign-in's digest.
    held_at: int | None = None
    resolved_at: int | None = None
