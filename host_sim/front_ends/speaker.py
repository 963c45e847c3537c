"""The buzzer as sound."""

from array import array

import pygame

SAMPLE_RATE = 44_100
LOUDNESS = 1800


class Speaker:
    """Silent, with `works` False, where there is no audio."""

    def __init__(self, channel: int = 0) -> None:
        """Those on different channels sound together."""
        self._channel = channel
        self._waves: dict[int, pygame.mixer.Sound] = {}
        self._hertz = 0
        try:
            pygame.mixer.init(SAMPLE_RATE, -16, 1, 256, allowedchanges=0)
            self.works = True
        except (pygame.error, NotImplementedError):
            self.works = False

    def tone(self, hertz: int) -> None:
        if self.works and hertz != self._hertz:
            self._hertz = hertz
            if hertz:
                pygame.mixer.Channel(self._channel).play(self._wave(hertz), loops=-1)
            else:
                pygame.mixer.Channel(self._channel).stop()

    def _wave(self, hertz: int) -> pygame.mixer.Sound:
        """A square wave of whole periods, so that it loops without a click."""
        if hertz not in self._waves:
            periods = max(hertz // 20, 1)
            length = max(round(periods * SAMPLE_RATE / hertz), 2)
            samples = (
                LOUDNESS if 2 * periods * n // length % 2 else -LOUDNESS for n in range(length)
            )
            self._waves[hertz] = pygame.mixer.Sound(buffer=array("h", samples))
        return self._waves[hertz]
