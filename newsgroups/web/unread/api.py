"""/api/new/"""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.response import Response

from newsgroups.desk import reading
from newsgroups.stories.models import Story
from newsgroups.web.api.stories import StorySerializer
from newsgroups.web.rows import story_rows


class NewStorySerializer(serializers.Serializer):
    story = StorySerializer()
    is_continuing = serializers.BooleanField()
    unread = serializers.IntegerField(help_text="Its new reports.")


class New(viewsets.GenericViewSet):
    """The stories with coverage that is new since your last visit, the most covered first."""

    queryset = Story.objects.all()
    serializer_class = NewStorySerializer

    def list(self, request: Any) -> Response:
        news = reading.news_for(request.user)
        unread = news.stories()
        ids = self.paginate_queryset([*unread]) or []
        continuing = news.continuing(ids)
        rows = [
            {"story": row, "is_continuing": row.story.pk in continuing, "unread": unread[row.story.pk]}
            for row in story_rows(ids)
        ]
        return self.get_paginated_response(NewStorySerializer(rows, many=True).data)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post", "delete"])
    def read(self, request: Any, pk: str) -> Response:
        """POST marks the story with this id as read, and DELETE as unread."""
        (reading.mark_read if request.method == "POST" else reading.mark_unread)(request.user, self.get_object().pk)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def clear(self, request: Any) -> Response:
        """Everything that has arrived so far stops being new."""
        reading.record_visit(request.user, reading.last_article(), caught_up=True)
        return Response(status=204)
