"""Tunes as text. `tetris assets` packs those of assets/ with this too."""

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_GAP_UNITS = 3


def tune(text: str) -> bytes:
    """Pack notes such as "C6:10 0:5 440:20" for `Sound`: a pitch, and a length in 10 ms.

    0 is a rest. A named note ends with a short rest, so that two of the same are heard apart.
    """
    notes = []
    for word in text.split():
        pitch, _, length = word.upper().partition(":")
        units = _whole_number(length)
        hertz = _hertz_of_name(pitch) or _whole_number(pitch)
        if hertz < 0 or not 1 <= units <= 255:
            raise ValueError("%r is no note; write 440:20 or A4:20, length 1 to 255" % word)
        if hertz and not 20 <= hertz <= 20_000:
            raise ValueError("%d Hz is outside 20 to 20000" % hertz)
        if pitch.isdigit() or units <= _GAP_UNITS:
            notes += [hertz & 255, hertz >> 8, units]
        else:
            notes += [hertz & 255, hertz >> 8, units - _GAP_UNITS, 0, 0, _GAP_UNITS]
    return bytes(notes)


def _whole_number(text: str) -> int:
    """-1 if it is none."""
    return int(text) if 0 < len(text) <= 5 and not text.strip("0123456789") else -1


def _hertz_of_name(name: str) -> int:
    """0 unless it is a name such as A4 or G#5."""
    octave = _whole_number(name[-1:])
    if not (name[:1] in _SEMITONES and name[1:-1] in ("", "#") and 2 <= octave <= 8):
        return 0
    from_a4 = _SEMITONES[name[0]] + len(name[1:-1]) + 12 * (octave - 4) - 9
    return int(440 * 2 ** (from_a4 / 12) + 0.5)
