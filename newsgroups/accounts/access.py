"""Who may open what. A page or API route that says nothing needs an analyst."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import BasePermission

from newsgroups.accounts.models import Role, User

View = TypeVar("View")


class SignedInRequest(HttpRequest):
    """The type of every request that has passed the middleware."""

    user: User


def allow(role: Role) -> Callable[[View], View]:
    """Mark a view function or an API view class as needing at least this role."""

    def mark(view: View) -> View:
        setattr(view, "least_role", role)  # noqa: B010
        return view

    return mark


def may_open(user: Any, view: object) -> bool:
    return user.is_authenticated and user.role >= getattr(view, "least_role", Role.ANALYST)


class AccessMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Any, *rest: Any) -> HttpResponseBase | None:
        # API views opt out here, because their tokens are only read later; HasRole guards them.
        if request.user.is_authenticated and getattr(view_func, "login_required", True):
            if not may_open(request.user, view_func):
                raise PermissionDenied
            return None
        return super().process_view(request, view_func, *rest)


class HasRole(BasePermission):
    message = "Your role does not allow this."

    def has_permission(self, request: Any, view: Any) -> bool:
        return may_open(request.user, view)
