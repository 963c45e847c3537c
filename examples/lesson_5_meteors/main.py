"""Lesson 5: Meteors. This file makes the game's objects, and joins them to the kit."""

from menus import OptionsScreen, ScoresScreen, SignScreen, TitleScreen
from play import PlayScreen
from program import Program
from signals import TASK_RULES

from firmware.system.kit import Kit
from firmware.system.program import run_program


def set_up(kit: Kit) -> None:
    program = Program(kit)
    kit.kernel.add_task(TASK_RULES, 2, program.rules.handle)
    gui = kit.add_screens(
        title=TitleScreen,
        play=PlayScreen,
        sign=SignScreen,
        scores=ScoresScreen,
        settings=OptionsScreen,
    )
    gui.program = program  # each screen gets it as `self.program`
    gui.navigator.show("title")


run_program(set_up)
