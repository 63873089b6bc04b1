from django.urls import path

from newsgroups.web.api.router import router
from newsgroups.web.sources import feed_api, feed_pages, import_api, import_pages, settings_api, settings_page

router.register("feeds", feed_api.Feeds, "api-feed")
router.register("imports", import_api.Imports, "api-import")
router.register("intranet-hosts", settings_api.IntranetHosts, "api-intranet-host")
router.register("retention", settings_api.RetentionPeriod, "api-retention")

urlpatterns = [
    path("sources/", feed_pages.feed_list, name="sources"),
    path("sources/add/", feed_pages.add, name="add-feed"),
    path("sources/starter/", feed_pages.add_starter, name="starter-set"),
    path("sources/opml/", feed_pages.import_opml, name="import-opml"),
    path("sources/feeds.opml", feed_pages.export_opml, name="export-opml"),
    path("sources/change/", feed_pages.change_many, name="change-feeds"),
    path("sources/feeds/<int:pk>/", feed_pages.feed_page, name="feed"),
    path("sources/files/", import_pages.import_list, name="imports"),
    path("sources/files/upload/", import_pages.upload, name="upload"),
    path("sources/files/<int:pk>/", import_pages.import_page, name="import"),
    path("sources/files/<int:pk>/change/", import_pages.change, name="change-import"),
    path("sources/settings/", settings_page.settings_page, name="source-settings"),
    path("sources/settings/change/", settings_page.change, name="change-source-settings"),
]
