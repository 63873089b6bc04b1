"""The one router that every part of the API registers with, so that /api/ lists them all."""

from rest_framework.routers import DefaultRouter

router = DefaultRouter()
router.include_format_suffixes = False
