"""The methods that a plain build also has as machine code, by class. Choose them by profile.

Each costs heap, and shows in no traceback. Only classes that stay loaded can be here.
After a change to these lists or to one of the methods, run: python -m scripts.native_checksums
"""

# Their arithmetic is all on small integers.
VIPER_FUNCTIONS = {
    "firmware.system.loop.Loop": "step",
    "firmware.system.button_source.ButtonSource": "poll report",
    "firmware.drivers.buttons.Buttons": "poll _take",
    "firmware.kernel.kernel.Kernel": "run check post_input",
    "firmware.kernel.timers.Timers": "post_due",
    "firmware.gui.navigator.Navigator": "handle _press draw",
    "firmware.ui.gesture_task.GestureTask": "take handle _press _press_side",
    "firmware.game.block_task.BlockTask": "handle _steer _moved",
    "firmware.game.block.Block": "shift shift_further",
    "firmware.game.board.Board": (
        "fits landing put fill_row top_row clear_lines raise_stack _move_row _empty_row"
        " _find_surface"
    ),
    "firmware.ui.views.field_view.FieldView": (
        "draw_piece _stamp _fill _send _send_cells _paint_row"
    ),
    "firmware.drivers.change_sender.ChangeSender": "send_pages send_next_change",
    "firmware.gui.font.Font": "width",
    "firmware.drivers.panel_link.I2cLink": "send",
}
# These gain less, but no longer borrow their frames from the heap.
NATIVE_FUNCTIONS = {
    "firmware.kernel.kernel.Kernel": "post discard",
    "firmware.kernel.timers.Timers": "set",
    "firmware.drivers.oled.Oled": "show_box work",
    "firmware.gui.font.Font": "draw",
}
