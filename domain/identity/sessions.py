"""Sign-ins. A session belongs to one user in one organisation. The vault holds its token's hash."""

from datetime import datetime, timedelta

from domain.common.aggregates import Aggregate, Listing, Resource
from domain.common.events import Creation, Event, private, shared_fields
from domain.identity.users import User

SESSION_START = "tgo_session_"
LIFETIME = timedelta(hours=12)


@shared_fields
class _SessionFields:
    user_id: str
    password_no: int
    expires_at: datetime
    address: str | None = private(default=None)
    user_agent: str | None = private(default=None)


class SignedIn(_SessionFields, Creation):
    TOPIC = "session.opened"


class SignedOut(Event):
    TOPIC = "session.closed"

    def apply(self, session: "Session") -> None:
        session.closed = True


class Session(_SessionFields, Resource):
    TOPIC = "session"
    NOUN = "session"
    SUBJECT = "user_id"
    closed: bool = False

    def close(self) -> None:
        if not self.closed:
            self.emit(SignedOut)

    def is_open(self, user: User, at: datetime) -> bool:
        return not (self.closed or user.erased) and at < self.expires_at and self.password_no == user.password_no

    def listing(self) -> Listing:
        return Listing(active=not self.closed, parent_id=self.user_id)


class SignInRefused(Creation):
    TOPIC = "sign_in.refused"
    user_id: str
    address: str | None = private(default=None)


class FailedSignIn(Aggregate):
    TOPIC = "sign_in"
    SUBJECT = "user_id"
    user_id: str
    address: str | None
