from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.search import api, pages

router.register("search", api.Search, "api-search")
router.register("entities", api.EntityNews, "api-entity-news")

urlpatterns = [
    path("search/", pages.search_page, name="search"),
    path("search/complete/", pages.complete, name="complete-search"),
]
