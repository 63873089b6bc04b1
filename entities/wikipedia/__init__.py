"""Wikipedia pages, from a dump or a live wiki, and the entities that an event's page relates to."""
