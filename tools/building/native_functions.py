"""The methods that a plain build also has as machine code, by class. Choose them by profile.

Each costs heap, and shows in no traceback. So the tasks' `handle` and the screens' `draw` are not
here, and only classes that stay loaded are.
"""

# Their arithmetic is all on small integers.
VIPER_FUNCTIONS = {
    "firmware.kernel.kernel.Kernel": "run post_input",
    "firmware.kernel.timers.Timers": "post_due",
    "firmware.drivers.buttons.Buttons": "_take",
    "firmware.drivers.frame_sender.FrameSender": "send send_next_change _send_difference",
    "firmware.drivers.panel_link.I2cLink": "send",
    "firmware.game.board.Board": (
        "fits landing put top_row clear_lines _move_row _empty_row _find_surface"
    ),
    "firmware.ui.views.field_view.FieldView": "_paint_row _stamp _send_pair _send_cells",
}
# These gain less, but no longer borrow their frames from the heap.
NATIVE_FUNCTIONS = {
    "firmware.kernel.kernel.Kernel": "post",
    "firmware.kernel.timers.Timers": "set",
    "firmware.drivers.oled.Oled": "show_box",
    "firmware.gui.font.Font": "draw width",
}
