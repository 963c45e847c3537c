"""Duel and versus: what joins a rival to the screens. Loaded only when one is chosen."""
