"""Makes imported decks searchable."""

from collections.abc import Callable
from dataclasses import replace

from bot.library.report import Report
from bot.ops.errors import VivaError
from bot.store.database import Database

Progress = Callable[[str], None]


def indexed(db: Database, report: Report, progress: Progress | None = None) -> Report:
    """Index the decks of a report. If that cannot be done now, the report says so."""
    from bot.explain import index_deck

    def tell(done: int, total: int) -> None:
        if progress:
            progress(f"Indexing {report.file}: {done:,} of {total:,}")

    try:
        for each in () if report.dry_run else (report, *report.others):
            index_deck(db, each.deck.id, tell)
    except VivaError as error:
        return replace(report, warning=f"The cards are saved, but not yet indexed for search. {error}")
    return report
