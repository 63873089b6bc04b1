from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from entities.admin import Screened
from newsgroups.accounts.links import active_admins, link_path
from newsgroups.accounts.models import Role, User

admin.site.unregister(Group)


class UserForm(UserChangeForm):
    def clean(self) -> None:
        stays_admin = self.cleaned_data.get("role") == Role.ADMIN and self.cleaned_data.get("is_active")
        if not stays_admin and active_admins() == [self.instance]:
            raise forms.ValidationError("This is the only admin. Make someone else an admin first.")
        super().clean()


@admin.register(User)
class UserAdmin(Screened, auth.UserAdmin):
    form = UserForm
    list_display = ["username", "role", "email", "time_zone", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    fieldsets = [(None, {"fields": ["username", "password", "role", "is_active", "email", "time_zone"]})]
    add_fieldsets = [(None, {"fields": ["username", "role", "usable_password", "password1", "password2"]})]
    actions = ["make_links"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """People's work records who did it, so a user is deactivated instead."""
        return False

    @admin.action(description="Make a one-time sign-in link")
    def make_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=True):
            self.message_user(request, f"{user}, valid for a day: {request.build_absolute_uri(link_path(user))}")
