"""Why something is trending, in words."""

from datetime import timedelta

from newsgroups.stories.trending import CompanyTrend, StoryTrend
from newsgroups.web.templatetags.news import counted, duration


def story_reason(trend: StoryTrend) -> str:
    publishers = len(trend.pickups)
    if publishers == 1:
        reason = f"{counted(trend.reports, 'report')} from 1 publisher"
    else:
        span = duration(trend.pickups[-1].at - trend.pickups[0].at)
        reason = f"{publishers} publishers in {span}, usually {round(trend.usual)}"
    if trend.reprints:
        reason += f"; {trend.reprints:,} more {'is a reprint' if trend.reprints == 1 else 'are reprints'}"
    return reason


def company_reason(trend: CompanyTrend, period: timedelta) -> str:
    usual = "none" if trend.rise.usual < 0.5 else round(trend.rise.usual)
    comparison = f"usually {usual}" if trend.has_past else "with no earlier news to compare"
    publishers, reports = counted(trend.rise.publishers, "publisher"), counted(trend.reports, "report")
    return f"{publishers} in {duration(period)}, {comparison}; {reports}"
