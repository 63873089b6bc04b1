from django.urls import include, path

from annotation.api.tasks import Tasks
from annotation.pages import checking, labelling, tasks
from newsgroups.web.api.router import router

router.register("annotation/tasks", Tasks, "api-annotation-task")

task_patterns = [
    path("", tasks.task_page, name="annotate-task"),
    path("label/", labelling.label_page, name="annotate-label"),
    path("articles/<int:article>/", labelling.article_page, name="annotate-article"),
    path("disagreements/", checking.queue_page, {"queue": "disagreements"}, name="annotate-disagreements"),
    path("review/", checking.queue_page, {"queue": "review"}, name="annotate-review"),
    path("contradictions/", checking.clashes_page, name="annotate-clashes"),
    path("stories/", checking.stories_page, name="annotate-stories"),
    path("log/", checking.log_page, name="annotate-log"),
    path("export/", tasks.export, name="annotate-export"),
    path("manage/", tasks.manage, name="annotate-manage"),
]

urlpatterns = [
    path("annotate/", tasks.index, name="annotate"),
    path("annotate/events/", include("annotation.judging.urls")),
    path("annotate/<int:pk>/", include(task_patterns)),
]
