"""The operator's operations on reports."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.reports import Report, ReportPage
from piggery_service.operator.audit import log_change
from piggery_service.operator.refusals import no_report
from piggery_service.players.caller import Caller
from piggery_service.reports.store import Reports, show_report


@dataclass
class OperatorReports:
    reports: Reports

    async def page(self, _: Caller, asked: contract.OperatorReportFilter) -> ReportPage:
        if asked.player_id:
            return await self.reports.page_about(asked.player_id, asked, asked.resolved)
        return await self.reports.page(asked, asked.resolved)

    async def change(self, caller: Caller, asked: contract.OperatorReportChange) -> Report:
        if (report := await self.reports.set_resolved(asked.id, asked.resolved)) is None:
            raise no_report()
        log_change(caller, contract.CHANGE_REPORT, reportId=asked.id, resolved=asked.resolved)
        return show_report(report)

    async def delete(self, caller: Caller, asked: contract.OperatorReportId) -> None:
        if not await self.reports.delete([asked.id]):
            raise no_report()
        log_change(caller, contract.DELETE_REPORT, reportId=asked.id)
