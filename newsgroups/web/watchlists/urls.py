from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.watchlists import actions, api, feed, pages

router.register("watchlists", api.Watchlists, "api-watchlist")

urlpatterns = [
    path("watchlists/", pages.index, name="watchlists"),
    path("watchlists/watch/", actions.watch, name="watch"),
    path("watchlists/<int:pk>/", pages.grid_page, name="watchlist"),
    path("watchlists/<int:pk>/alerts/", pages.alerts_page, name="watchlist-alerts"),
    path("watchlists/<int:pk>/settings/", pages.settings_page, name="watchlist-settings"),
    path("watchlists/<int:pk>/<slug:verb>/", actions.act, name="change-watchlist"),
    path("feeds/<slug:key>.atom", feed.alert_feed, name="alert-feed"),
]
