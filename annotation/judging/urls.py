from django.urls import path

from annotation.judging import api, pages
from newsgroups.web.api.router import router

router.register("annotation/events", api.Pools, "api-pool")
router.register("annotation/event-methods", api.MethodFigures, "api-event-method")

urlpatterns = [
    path("", pages.pools_page, name="judging"),
    path("report/", pages.report_page, name="judging-report"),
    path("<int:pk>/", pages.judge_page, name="judge-event"),
]
