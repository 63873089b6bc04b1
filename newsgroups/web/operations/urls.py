from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.operations import views

router.register("status", views.Status, "api-status")

urlpatterns = [path("status/", views.status_page, name="status")]
