from django import template

from newsgroups.stories.reclustering.defaults import settings_of

register = template.Library()
register.filter("settings", settings_of)
