#!/usr/bin/env python
"""The same as the `newsgroups` command."""

from newsgroups.site.cli import main

if __name__ == "__main__":
    main()
