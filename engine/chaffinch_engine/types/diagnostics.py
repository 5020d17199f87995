"""The diagnostic report. Its keys are stable, and are not translated."""

import json
from collections.abc import Iterator

type DiagnosticValue = str | float | bool | DiagnosticReport | list[DiagnosticReport] | None
type DiagnosticReport = dict[str, DiagnosticValue]


def format_report(report: DiagnosticReport, prefix: str = "") -> Iterator[str]:
    """Yield one `dotted.key: value` line for each fact in `report`."""
    for key, value in report.items():
        if isinstance(value, list):
            value = {str(number): entry for number, entry in enumerate(value, 1)}
        if isinstance(value, dict):
            yield from format_report(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}: {value if isinstance(value, str) else json.dumps(value)}"
