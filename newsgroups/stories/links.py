"""Where a link to a story leads."""

from newsgroups.stories.models import Story


def current_story(story: Story) -> Story | None:
    """The story itself or, if it was absorbed, the one that its headline article is in now."""
    if story.articles:
        return story
    return Story.objects.filter(members__article=story.headline_id).first() if story.headline_id else None
