from django.contrib.auth.decorators import login_required
from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from newsgroups.web.api import articles, jobs, names, stories
from newsgroups.web.api.router import router

router.register("stories", stories.Stories, "api-story")
router.register("articles", articles.Articles, "api-article")
router.register("entities", names.Entities, "api-entity")
router.register("publishers", names.Publishers, "api-publisher")
router.register("jobs", jobs.Jobs, "api-job")

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", login_required(SpectacularSwaggerSplitView.as_view()), name="api-docs"),
    *router.urls,
]
