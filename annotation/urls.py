from django.urls import include, path

urlpatterns = [path("annotate/events/", include("annotation.judging.urls"))]
