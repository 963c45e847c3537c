"""What differs from board to board. The PC writes its own values in their place."""

LOG_WORDS = 512
TEXT_BYTES = 2048
VITAL_TASKS = 0xFFFF  # one bit for each task whose signals may fill the whole log
PATIENCE = 14  # how often frames are sent again, before the PC counts as gone
TIMER_ID = -1
PAGE_BYTES = 132
DC_PIN: "int | str" = 0
RECORDS = False
HAS_PANEL = True  # and the buttons. A small heap goes without them
HOOKS_STAY = True  # unless all classes that matter are defined before the kernel first runs
