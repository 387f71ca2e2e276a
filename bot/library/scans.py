"""Reads scans and photos as background work, a few pages to a job, and then brings their decks up to date."""

import hashlib
from dataclasses import astuple, dataclass, replace
from subprocess import SubprocessError

from sqlalchemy.engine import Connection

from bot.library import indexing, page_pictures, recognition, updates
from bot.library.identity import Source
from bot.library.report import Report
from bot.library.updates import Choice, Options, Update
from bot.notes import isolated, limits
from bot.notes.reading import Reading, ScannedLine, UnreadableError
from bot.store import decks, imports, jobs, learners, scans
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.learners import Role
from bot.store.scans import Scan
from bot.store.schema import batches, utcnow
from bot.text.phrasing import count

KIND = "scan"
FAILED = "Cannot import"  # How the outcome begins when nothing could be read.
MAX_PAGES = 500
GUEST_PAGES = 20  # Waiting at any one time.
_PAGES_A_JOB = 10  # Over which the time to load the models is spread.
_TRIES = 3


@dataclass(frozen=True)
class Progress:
    """How far the reading of a deck's scan has got."""

    done: int
    total: int
    outcome: str  # The report, once there is one.

    @property
    def finished(self) -> bool:
        """Whether the deck has what could be read."""
        return bool(self.outcome)

    @property
    def text(self) -> str:
        """The progress as a learner is told it."""
        return self.outcome or f"Reading the scan: {self.done:,} of {count(self.total, 'page')}."


def progress(conn: Connection, deck_id: str) -> Progress | None:
    """The progress of a deck whose last file needed OCR."""
    scan = scans.get(conn, deck_id)
    return Progress(scans.count_read(conn, deck_id), len(scan.pages), scan.outcome) if scan else None


def outcome(conn: Connection, deck_id: str) -> str | None:
    """The report on a deck's scan, once it has been read."""
    scan = scans.get(conn, deck_id)
    return scan.outcome if scan and scan.outcome else None


def check(conn: Connection, source: Source, reading: Reading, file: bytes) -> None:
    """Refuse a file that has more pages or pixels to read than its importer may ask for."""
    limits.check_count(len(reading.scans), MAX_PAGES, "scanned pages")
    learner = learners.get(conn, source.importer_id)
    is_guest = learner and learner.role is Role.GUEST
    if is_guest and len(reading.scans) + scans.pages_waiting(conn, source.importer_id) > GUEST_PAGES:
        raise UnreadableError(f"a guest can have {GUEST_PAGES} scanned pages read at a time.")
    page_pictures.check(file)


def foreseen(conn: Connection, update: Update, file: bytes) -> Update:
    """An update by a scan that has nothing but its name in common with a deck, so far as can yet be told."""
    known, source = update.known, update.source
    if not known or update.options.choice or update.reading.entries or source.has_path:
        return update
    if (before := scans.get(conn, known.id)) and before.digest == _digest(file):
        return update
    if page_pictures.is_pdf(file):
        return replace(update, is_unread=True)
    return updates.plan(conn, source, update.reading, update.options, None)  # Cameras give one name to all.


def queue(conn: Connection, update: Update, deck_id: str, file: bytes) -> None:
    """Keep a file, and ask for its pages to be read."""
    options, pages = update.options, list(update.reading.scans)
    choice = options.choice.value if options.choice in (Choice.REPLACE, Choice.ADD) else ""
    scans.put(conn, Scan(deck_id, _digest(file), update.source.name, pages, options.import_id, choice), file)
    jobs.remove(conn, deck_id, KIND, [job.key for job in jobs.of_deck(conn, deck_id, KIND)])
    shares = range(0, len(pages), _PAGES_A_JOB)
    jobs.add(conn, *(Job(deck_id, KIND, str(start), position=start) for start in shares))


def _digest(file: bytes) -> str:
    return hashlib.sha256(file).hexdigest()


def run(db: Database, job: Job) -> None:
    """Read a job's pages. The job that reads the last of a file's pages also updates the deck."""
    with db.read() as conn:
        scan, file = scans.get(conn, job.deck_id), scans.file_of(conn, job.deck_id)
        done = scans.pages_read(conn, job.deck_id)
    if not scan or not file:
        return
    pages = [page for page in scan.pages[job.position :][:_PAGES_A_JOB] if page not in done]
    # After a failure the pages go one by one, so that a bad one does not take the others with it.
    for some in batches(pages, 1 if job.failures else _PAGES_A_JOB):
        try:
            found = recognition.recognise(file, some)
        except SubprocessError:
            if job.failures + 1 < _TRIES:
                raise
            found = dict.fromkeys(some)
        with db.write() as conn:
            if scans.get(conn, job.deck_id) != scan:
                return
            for page, lines in found.items():
                scans.save_page(conn, job.deck_id, page, lines and list(map(astuple, lines)))
    with db.read() as conn:
        done = scans.pages_read(conn, job.deck_id)
    if done.keys() >= set(scan.pages) and (report := _complete(db, scan, file, done)):
        indexing.indexed(db, report)


def _complete(db: Database, scan: Scan, file: bytes, done: dict[int, list | None]) -> Report | None:
    recognised = {page: [ScannedLine(*line) for line in lines or ()] for page, lines in done.items()}
    try:
        reading = isolated.read(scan.name, file, recognised=recognised)
    except UnreadableError as error:
        with db.write() as conn:
            if scans.get(conn, scan.deck_id) == scan:
                scans.finish(conn, scan, f"{FAILED} {scan.name}: {error}")
                if not imports.size(conn, scan.deck_id):
                    decks.retire(conn, scan.deck_id, utcnow())
        return None
    while True:
        with db.read() as conn:
            if not (update := _plan(conn, scan, reading, is_whole=None not in done.values())):
                return None
        with db.write() as conn:
            imports.take_turn(conn)
            if scans.get(conn, scan.deck_id) != scan:
                return None
            if updates.is_current(conn, update):
                report = updates.apply(conn, update)
                scans.finish(conn, scan, _described(report, done))
                return report


def _plan(conn: Connection, scan: Scan, reading: Reading, *, is_whole: bool) -> Update | None:
    """Nobody is there to be asked, so where an import would ask, nothing is removed."""
    deck = decks.get(conn, scan.deck_id)
    if not deck or deck.retired_at:
        return None
    source, choice = (
        Source(scan.name, deck.origin, deck.learner_id),
        Choice(scan.choice) if scan.choice else None,
    )
    options = Options(public=deck.public, choice=choice if is_whole else Choice.ADD, import_id=scan.import_id)
    update = updates.plan(conn, source, reading, options, deck, is_sequel=True)
    if update.question:
        return updates.plan(conn, source, reading, replace(options, choice=Choice.ADD), deck, is_sequel=True)
    return update


def _described(report: Report, done: dict[int, list | None]) -> str:
    failed = [str(page) for page, lines in done.items() if lines is None]
    lines = [
        f"Read {count(len(done) - len(failed), 'scanned page')}. Check the text: OCR makes mistakes.",
        f"These pages could not be read, so nothing was removed: {', '.join(failed)}." if failed else "",
    ]
    return "\n".join(filter(None, [report.text, *lines]))
