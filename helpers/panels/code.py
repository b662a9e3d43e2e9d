"""Lesson 06: the plain Keras code for the settings in the playground."""

from helpers.drawing.markup import Html, code, join, title
from helpers.models.plain_keras import training_script
from helpers.panels.base import Panel
from helpers.panels.playground import Playground, differences
from helpers.panels.sources import made_from


def code_panel(playground: Playground) -> Panel:
    def draw() -> Html:
        script = training_script(playground.settings, playground.training)
        return join(title(f"Plain Keras for {differences(playground.settings)}"), code(script))

    panel = Panel(draw, {}, height=None)
    for control in playground.controls.values():
        control.observe(lambda change: panel.refresh(), "value")
    return made_from(playground, panel, content=False)
