"""The one route that needs no sign-in."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from newsgroups.archive.models import Article


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Article.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})
