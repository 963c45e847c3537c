"""From the source to the files that go on a board."""
