"""One-time sign-in links, for a first start, a new user and a locked-out admin."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

from newsgroups.accounts.models import Role, User


class LinkTokens(PasswordResetTokenGenerator):
    key_salt = "newsgroups.sign-in-link"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # Signing in changes last_login, which spends the link. Django's own version drops its microseconds.
        return f"{user.pk}{user.password}{user.last_login and user.last_login.timestamp()}{timestamp}"


def link_path(user: User) -> str:
    return reverse("sign-in-link", args=[user.pk, LinkTokens().make_token(user)])


def link_owner(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if LinkTokens().check_token(user, token) else None


def active_admins() -> list[User]:
    return list(User.objects.filter(role=Role.ADMIN, is_active=True).order_by("pk"))


def first_admin() -> User:
    """The oldest admin. If there is none, a new one without a password."""
    if admins := active_admins():
        return admins[0]
    taken = set(User.objects.filter(username__startswith="admin").values_list("username", flat=True))
    name = next(name for n in range(len(taken) + 1) if (name := f"admin{n or ''}") not in taken)
    return User.objects.create_user(name, role=Role.ADMIN)
