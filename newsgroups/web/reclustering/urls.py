from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.reclustering import api, pages

router.register("runs", api.Runs, "api-run")

urlpatterns = [
    path("recluster/", pages.recluster_page, name="recluster"),
    path("recluster/built-in/", pages.restore_built_in, name="restore-built-in"),
    path("recluster/<int:pk>/", pages.run_page, name="run"),
    path("recluster/<int:pk>/<slug:action>/", pages.act, name="run-action"),
]
