"""Who is at the browser. The server issues every session, and nothing else in a request names a learner."""

from datetime import timedelta

from bot.accounts import access
from bot.channels.web.site import Site
from bot.ops.errors import VivaError
from bot.store import learners, secrets
from bot.store.database import Database
from bot.store.learners import Learner, Role
from bot.store.schema import new_id

SESSION, SIGN_IN = "web session", "web sign-in"
LINK_HOURS = 12
_SESSION_LIFETIME = timedelta(days=5 * 365)  # It is a guest's only key to their progress.


def sign_in_link(db: Database, site: Site) -> str:
    """A link that signs the owner in. Its secret is in the fragment, which no proxy or log sees."""
    secret = access.issue(db, SIGN_IN, learners.owner(db).id, timedelta(hours=LINK_HOURS))
    return f"{site.url}#sign-in={secret}"


def start(db: Database, learner: Learner) -> str:
    """A new session."""
    return access.issue(db, SESSION, learner.id, _SESSION_LIFETIME)


def new_guest(db: Database) -> Learner:
    """An anonymous learner."""
    return learners.identify(db, "web", new_id(), Role.GUEST)


def sign_in(db: Database, secret: str, session: str) -> str:
    """Trade a link's secret for the owner's session. What a guest did in this browser is kept."""
    owner = access.holder(db, SIGN_IN, secret)
    if not owner:
        raise VivaError("That sign-in link has expired. Run ./run sign-in for a new one.")
    before = access.holder(db, SESSION, session)
    if before == owner:
        return session
    if before and before.role is Role.GUEST:
        access.merge(db, before.id, owner.id)
        access.revoke(db, SESSION, session)
    return start(db, owner)


def sign_out_owner(db: Database) -> None:
    """End the owner's sessions in every browser, and void the links already printed."""
    with db.write() as conn:
        for purpose in (SESSION, SIGN_IN):
            secrets.remove_all(conn, purpose, learners.OWNER_ID)
