# AK Tetris. boot.py must return at once: USB only starts after it.
try:
    import pyb

    # Stop the PC from mounting the filesystem while the game writes its saves to it.
    pyb.usb_mode("VCP")
except (ImportError, AttributeError):
    pass  # Not an STM32, or one without USB.
