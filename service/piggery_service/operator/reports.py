"""The operator's operations on players' reports."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.reports import ReportPage
from piggery_service.operator.audit import log_change
from piggery_service.operator.refusals import no_report
from piggery_service.players.caller import Caller
from piggery_service.reports.store import Reports


@dataclass
class OperatorReports:
    reports: Reports

    async def page(self, _: Caller, page: Page) -> ReportPage:
        return await self.reports.page(page)

    async def delete(self, _: Caller, asked: contract.OperatorReportId) -> None:
        if not await self.reports.delete(asked.id):
            raise no_report()
        log_change(contract.DELETE_REPORT, reportId=asked.id)
