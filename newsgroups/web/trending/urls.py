from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.trending import views

router.register("trending", views.Trending, "api-trending")

urlpatterns = [path("trending/", views.trending_page, name="trending")]
