from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.briefs import actions, api, pages

router.register("briefs", api.Briefs, "api-brief")

urlpatterns = [
    path("briefs/", pages.index, name="briefs"),
    path("briefs/save/<int:pk>/", actions.save_story, name="save-story"),
    path("briefs/<int:pk>/", pages.brief_page, name="brief"),
    path("briefs/<int:pk>/edit/", pages.edit_page, name="edit-brief"),
    path("briefs/<int:pk>/edit/<slug:verb>/", actions.edit, name="change-brief"),
    path("briefs/<int:pk>/write/", actions.write, name="write-brief"),
    path("briefs/<int:pk>/share/", actions.share, name="share-brief"),
    path("briefs/<int:pk>/copy/", actions.copy, name="copy-brief"),
    path("briefs/<int:pk>/delete/", actions.delete, name="delete-brief"),
]
