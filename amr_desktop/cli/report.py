from typing import Annotated

from typer import Option

from amr_desktop.cli import options
from amr_desktop.cli.history import ProductNumber, Since, Source, Until, period
from amr_desktop.cli.output import complain, progress_bar
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin


def command(
    output: options.Output,
    data: options.Data = None,
    product: ProductNumber = None,
    since: Since = None,
    until: Until = None,
    source: Source = Origin.MICROPHONE,
    serial: Annotated[
        str | None, Option(help="One unit: its certificate as PDF, or its results as CSV.")
    ] = None,
    decimal_comma: Annotated[
        bool, Option("--decimal-comma", help="CSV for an Excel that writes 0,5 and expects ';'.")
    ] = False,
) -> None:
    """Write a period's report or a unit's certificate (.pdf), or every result (.csv)."""
    from amr_desktop.reports.spreadsheet import write_results
    from amr_desktop.storage.folder import DataFolder
    from amr_desktop.storage.history import History, Query

    suffix = output.suffix.lower()
    if suffix not in (".pdf", ".csv"):
        raise AmrError(f'"{output}" must end in .pdf or .csv. Choose another name after -o.')
    since, end = period(since, until)
    if suffix == ".pdf" and serial is not None and (since or until):
        raise AmrError("A certificate lists every attempt. Leave out --since and --until.")
    if suffix == ".pdf" and serial is not None and source != Origin.MICROPHONE:
        raise AmrError("Only a microphone's results reach a certificate. Leave out --source.")
    history = History.to_read(DataFolder.find(data))
    options.keep_inputs(output, history.folder.database)
    query = Query(origin=source, serial=serial, product=product, since=since, until=end)

    with progress_bar("Reading the history") as progress:
        if suffix == ".csv":
            write_results(output, history, query, progress, decimal_comma=decimal_comma)
        else:
            from amr_desktop.reports.certificate import certificate
            from amr_desktop.reports.certificate_pdf import write_certificate
            from amr_desktop.reports.paper import start_without_window
            from amr_desktop.reports.period import reports
            from amr_desktop.reports.period_pdf import write_reports

            start_without_window()
            if serial is None:
                write_reports(output, query, reports(history, query, progress))
            else:
                write_certificate(output, certificate(history, serial, product))
    if not history.latest(query, 1):
        complain(f'No {source} result fits, so "{output}" holds none. See --source in --help.')
