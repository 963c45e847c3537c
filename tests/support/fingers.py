"""Presses with the timing of real fingers and real contacts."""


def play(handheld, presses, chance=None, bounce_ms=5):
    """Each press is (button, down at, up at). With `chance`, every edge may bounce."""
    edges = []
    for button, down, up in presses:
        for at, level in ((down, True), (up, False)):
            bounces = chance.randrange(3) if chance else 0
            times = sorted(chance.choices(range(bounce_ms + 1), k=2 * bounces)) if chance else []
            for index, delay in enumerate([0, *times]):
                edges.append((at + delay, len(edges), button, level ^ (index % 2 == 1)))
    began = handheld.now
    for at, _, button, level in sorted(edges):
        handheld.wait(max(began + at - handheld.now, 0)).set(button, level)
    return handheld.wait(30)


def times_of(handheld, signal):
    return [int(words[0]) for words in handheld.trace if words[2] == f"TT_GAME_{signal}"]
