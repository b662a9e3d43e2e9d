"""What the file panels share: upload or name a file, and say why it cannot be read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from helpers.data.files import ENCODINGS, existing
from helpers.drawing.markup import Html, join, notice
from helpers.panels.base import Panel
from helpers.panels.controls import choice, word_box
from helpers.panels.upload import Uploader

GUESS = {"(guess)": "(guess)"}


class FilePanel(Panel):
    """Holds `example` until a file is given. Subclasses say how to read and show one.

    `name` is the name of the file, or of the example.
    """

    def __init__(self, example: Any, name: str, menus: Mapping[str, str]) -> None:
        self.example, self._example_name, self.name = example, name, name
        self._content, self._problem, self._path = None, "", ""
        self.uploader = Uploader(lambda path: self.set(path=str(path)))
        path = word_box("File or folder", "", width=784)
        path.placeholder, path.continuous_update = "Type a path and press Enter, or upload", False
        menus = {**menus, "encoding": "Encoding"}
        controls = {"path": path, **{key: choice(label, GUESS) for key, label in menus.items()}}
        super().__init__(self._draw, controls, None, extras=[self.uploader.box], record=True)

    @property
    def content(self) -> Any:
        """What the panel shows. A file that could not be read is never swapped for the example."""
        if self._content is None:
            raise ValueError(f"The panel above has no usable file. {self._problem}")
        return self._content

    def read(self, path: str) -> tuple[Any, Html]:
        """The content, and its picture. An empty path stands for the example."""
        raise NotImplementedError

    def unusable(self) -> Html:
        """What to show under the reason why a file could not be read."""
        return Html()

    def offer(self, key: str, options: Mapping[str, Any]) -> None:
        """Refill a menu, and keep its choice if that is still there."""
        menu, options = self.controls[key], {**GUESS, **options}
        with self.quietly():
            chosen = menu.value if menu.value in options.values() else "(guess)"
            menu.options = list(options.items())
            menu.value, menu.disabled = chosen, len(options) == 1

    def chosen(self, key: str) -> Any:
        return None if self.values[key] == "(guess)" else self.values[key]

    def _draw(self, path: str, **menus: Any) -> Html:
        path = path.strip().strip('"')
        if path != self._path or not path:  # choices made for one file say nothing of the next
            for key in menus:
                self.offer(key, {})
        self._content, self._path, self.name = None, path, Path(path).name or self._example_name
        try:
            self.uploader.check(path)
            if path:
                with existing(path):
                    self.offer("encoding", {name: name for name in ENCODINGS})
            self._content, picture = self.read(path)
        except (ValueError, OSError) as problem:
            self._problem = str(problem).partition("\n")[0]  # the rest is advice for scripts
            picture = join(notice(self._problem), self.unusable())
        return join(picture, self.uploader.advice())
