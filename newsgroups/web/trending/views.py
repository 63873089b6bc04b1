"""/trending/ and /api/trending/"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from entities.models import Entity
from newsgroups.accounts.access import SignedInRequest
from newsgroups.archive.calendar import FIRST_DAY, LAST_DAY
from newsgroups.desk.reading import read_stories
from newsgroups.search.names import entity_filters
from newsgroups.stories import trending
from newsgroups.web.api.fields import query
from newsgroups.web.api.names import EntitySerializer
from newsgroups.web.api.stories import StorySerializer
from newsgroups.web.rows import story_rows
from newsgroups.web.search.rows import search_url
from newsgroups.web.tables import download
from newsgroups.web.trending import figures
from newsgroups.web.trending.reasons import company_reason, story_reason

LABELS = {"3h": "3 hours", "6h": "6 hours", "day": "Day", "week": "Week"}
MINUTE = timedelta(minutes=1)


class TrendingQuery(serializers.Serializer):
    period = serializers.ChoiceField(list(trending.PERIODS), default="day")
    at = serializers.DateTimeField(required=False, help_text="The period's end. Default: now, or the last news.")

    def validate_at(self, at: datetime) -> datetime:
        if not FIRST_DAY <= at.date() <= LAST_DAY:
            raise serializers.ValidationError("That time is out of range.")
        return at


@dataclass(frozen=True)
class Trends:
    end: datetime
    period: timedelta
    stories: figures.Listed
    companies: list[trending.CompanyTrend]


def load(period: str, at: datetime | None = None) -> Trends:
    length = trending.PERIODS[period]
    end = at or trending.latest_moment(timezone.now(), length)
    trends = {trend.story: trend for trend in trending.trending_stories(end, length)}
    stories = [(row, trends[row.story.pk]) for row in story_rows(list(trends), timezone.localdate(end))]
    return Trends(end, length, stories, trending.trending_companies(end, length))


def trending_page(request: SignedInRequest) -> HttpResponseBase:
    asked = TrendingQuery(data=request.GET)
    options = asked.validated_data if asked.is_valid() else {"period": "day"}
    trends = load(**options)
    if kind := request.GET.get("format"):
        table = figures.trend_table(trends.stories, trends.companies, trends.period, request.build_absolute_uri)
        return download(table, "trending", kind)
    context = {
        "end": trends.end,
        "start": trends.end - trends.period,
        "later": later(trends) if "at" in options else None,
        "period": options["period"],
        "periods": LABELS,
        "is_misread": bool(asked.errors),
        "stories": [(row, story_reason(trend)) for row, trend in trends.stories],
        "read": read_stories(request.user, [row.story.pk for row, _ in trends.stories]),
        "companies": rising(trends),
        "pickups": trends.stories and figures.pickup_chart(trends.stories, trends.end),
        "rises": trends.companies and figures.rise_chart(trends.companies),
    }
    return render(request, "trending/trending.html", context)


def later(trends: Trends) -> datetime | None:
    """The end of the next period, unless that would be the latest."""
    end = trends.end + trends.period
    return end if end < trending.latest_moment(timezone.now(), trends.period) else None


def rising(trends: Trends) -> list[tuple[Entity, str, str]]:
    """Each company with its reason, and the search for its stories on the period's days."""
    days = f"since:{timezone.localdate(trends.end - trends.period + MINUTE)} until:{timezone.localdate(trends.end)}"
    filters = entity_filters([trend.company for trend in trends.companies])
    return [
        (trend.company, company_reason(trend, trends.period), search_url(f"{about} {days}"))
        for trend, about in zip(trends.companies, filters, strict=True)
    ]


class StoryTrendSerializer(serializers.Serializer):
    story = StorySerializer()
    score = serializers.FloatField()
    reason = serializers.CharField()


class CompanyTrendSerializer(serializers.Serializer):
    company = EntitySerializer()
    score = serializers.FloatField()
    publishers = serializers.IntegerField()
    usual = serializers.FloatField()
    reason = serializers.CharField()


@extend_schema_serializer(many=False)
class TrendsSerializer(serializers.Serializer):
    end = serializers.DateTimeField()
    stories = StoryTrendSerializer(many=True)
    companies = CompanyTrendSerializer(many=True)


class Trending(viewsets.ViewSet):
    """Stories by coverage and pace, and companies by the rise over their usual level."""

    @extend_schema(parameters=[TrendingQuery], responses=TrendsSerializer)
    def list(self, request: Request) -> Response:
        trends = load(**query(request, TrendingQuery))
        found: dict[str, Any] = {
            "end": trends.end,
            "stories": [{"story": row, "score": t.score, "reason": story_reason(t)} for row, t in trends.stories],
            "companies": [
                {"company": t.company, "reason": company_reason(t, trends.period), **vars(t.rise)}
                for t in trends.companies
            ],
        }
        return Response(TrendsSerializer(found).data)
