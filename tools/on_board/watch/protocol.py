"""What the board and the PC say to each other. Both import this. See docs/watching.md."""

# A frame, from the board: SYNC, its number, its kind, the payload, and the sum of all that.
# All are 16-bit numbers. Frames are sent again until the PC has confirmed them.
FRAME_BYTES = 64
PAYLOAD_BYTES = 56
SYNC = 0xA7F5  # no text has these two bytes
NUMBERS = 64
WINDOW = 4  # the most that are on their way. They fit a USB port's buffer, so no write waits

# A kind below PICTURE_PARTS is that part of the picture.
PICTURE_PARTS = 19
WORDS = 32  # 32-bit words of the log
PRINTED = 33  # text, which a zero byte ends
NEWS = 34  # JSON: a topic, and its facts
STATUS = 35

# The picture is the panel's RAM, page after page, and then its last command of each of these sorts.
RAM_BYTES = 1056
COLUMN_ORDER = 0
ROW_ORDER = 1
INVERSION = 2
POWER = 3
CONTRAST = 4  # its argument
SH1106_PUMP = 5  # no other chip is sent this one

# An even word is a kernel's message, times two. An odd word is number << 4 | sort << 1 | 1.
NUMBER_MASK = 0x3FFFFFF
BEGAN = 0  # at this microsecond. Before it come the handler's message, and then all that wait
TOOK = 1  # microseconds, in that handler
TOOK_LAST = 2  # the same, and the queues are empty
FIRED = 3  # the timer with this task << 8 | signal
CROWDED = 4  # too many messages waited to be listed
ANSWERED = 5  # microseconds from a press to its last pixel
DROPPED = 6  # one record or more
DROPPED_VITAL = 7  # the same, and a recording needed one of them

# The places in a status, which is 32-bit words too.
TIME = 0
FREE_HEAP = 1
DROP_COUNT = 2
NOISE_COUNT = 3
FULLEST = 4  # and the next two: for each queue, the highest priority first
HAS_NO_PANEL = 7
HAS_ENDED = 8  # the program
IS_LAST = 9
STATUS_WORDS = 10

# A command, from the PC, is 16 bits and a check byte, in four bytes of six bits each. They are all
# above 127, so none means anything to the REPL. Only the first has both of its top bits set.
BUTTONS_SHIFT = 6  # below them is the number of the frame that the PC waits for
BUTTONS_MASK = 0x1FF
LEAVE = 0x8000
CHECK_PRIME = 251  # the check byte is command % CHECK_PRIME ^ CHECK_BITS
CHECK_BITS = 0xAA
