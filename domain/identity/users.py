"""Users. An account belongs to the instance, and a membership to an organisation."""

import re
from contextlib import suppress
from enum import StrEnum
from unicodedata import normalize

from domain.common.aggregates import Deletion, Listing, Resource
from domain.common.errors import Invalid
from domain.common.events import ERASED, Creation, Event, private

MIN_PASSWORD, MAX_PASSWORD = 12, 200


class Role(StrEnum):
    ORG_ADMIN = "org_admin"
    PROJECT_ADMIN = "project_admin"
    TESTER = "tester"
    AUDITOR = "auditor"
    MEMBER = "member"


class UserRegistered(Creation):
    TOPIC = "user.registered"
    super_admin: bool
    password_ref: str
    email: str = private(default=ERASED)


class PasswordChanged(Event):
    TOPIC = "user.password_changed"
    password_no: int


class UserErased(Event):
    TOPIC = "user.erased"

    def apply(self, user: "User") -> None:
        user.erased = True


class User(Resource):
    TOPIC = "user"
    NOUN = "user"
    email: str
    super_admin: bool
    """True if the account was set up as a super admin. This counts only while a membership `is_founding`."""
    password_ref: str
    password_no: int = 1
    """This rises with each change of password, which ends the sessions and grants made under the old one."""
    erased: bool = False

    def erase(self) -> None:
        self.emit(UserErased)

    def change_password(self) -> None:
        self.emit(PasswordChanged, password_no=self.password_no + 1)

    def listing(self) -> Listing:
        return Listing(active=not self.erased, lookup=None if self.erased else email_key(self.email))


class MembershipGranted(Creation):
    TOPIC = "membership.granted"
    user_id: str
    role: Role
    project_ids: tuple[str, ...] | None = None


class RoleChanged(Event):
    TOPIC = "membership.role_changed"
    role: Role
    project_ids: tuple[str, ...] | None


class MembershipEnded(Deletion):
    TOPIC = "membership.ended"


class Membership(Resource):
    TOPIC = "membership"
    NOUN = "membership"
    SUBJECT = "user_id"
    user_id: str
    role: Role
    project_ids: tuple[str, ...] | None
    """None means every project, including those created later."""
    active: bool = True

    @property
    def is_founding(self) -> bool:
        """True if it was granted when the instance was set up, not by invitation, and was never changed or ended."""
        return self.version == 1 and self.created_by != f"user:{self.user_id}"

    def end(self) -> None:
        self.emit(MembershipEnded)

    def listing(self) -> Listing:
        return Listing(active=self.active, parent_id=self.user_id, status=self.role)


def checked_email(text: str) -> str:
    email = text.strip()
    if len(email) > 254 or not email.isprintable() or not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise Invalid("email", "It must be an email address.")
    return email


def email_key(email: str) -> str:
    """The same key for every spelling. Keyboards encode accents differently, and a browser may send Punycode."""
    name, at, domain = normalize("NFC", email.strip().casefold()).rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return name + at + domain


def check_password(password: str, field: str = "password") -> None:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Invalid(field, f"A password has from {MIN_PASSWORD} to {MAX_PASSWORD} characters.")
