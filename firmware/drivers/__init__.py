"""OLED, buttons, buzzer and save files. They know nothing of Tetris."""
