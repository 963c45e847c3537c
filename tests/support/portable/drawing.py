from array import array
from binascii import hexlify


def draw(cases, framebuf=None):
    """For each case of (format, width, height, calls): what the calls return, and the buffer."""
    framebuf = framebuf or __import__("framebuf")
    results = []
    for layout, width, height, calls in cases:
        buffer = bytearray(2048)
        target = framebuf.FrameBuffer(buffer, width, height, getattr(framebuf, layout))
        returned = []
        for name, *arguments in calls:
            if name == "blit":
                data, *shape = arguments[0]
                shape[2] = getattr(framebuf, shape[2])
                arguments[0] = framebuf.FrameBuffer(bytearray(data), *shape)
                if len(arguments) == 5:
                    arguments[4] = framebuf.FrameBuffer(
                        bytearray(arguments[4]), len(arguments[4]), 1, framebuf.GS8
                    )
            if name == "poly" and arguments[2] != ["a list"]:
                arguments[2] = array("h", arguments[2])
            try:
                returned.append(getattr(target, name)(*arguments))
            except TypeError:
                returned.append("TypeError")
        results.append([returned, hexlify(buffer).decode()])
    return results
