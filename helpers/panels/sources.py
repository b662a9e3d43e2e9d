"""A panel that was made from another says so when it no longer matches it."""

from helpers.drawing.markup import bold, join, menu, notice, tag
from helpers.panels.base import Panel


def made_from(
    source: Panel, panel: Panel, called: str = "the playground", content: bool = True
) -> Panel:
    """Return `panel`, which will go out of date when `source`, known to learners as `called`, does.

    It will also when the source's cell is run again and, with `content`, when `source.content`
    becomes another object.
    """
    at_first = content_of(source)

    def check() -> None:
        if source.out_of_date:
            mark_out_of_date(panel, source.out_of_date)
        elif source.replaced or (content and content_of(source) is not at_first):
            mark_out_of_date(panel, changed(called))

    source.followers.append(check)
    check()
    return panel


def content_of(source: Panel) -> object:
    try:
        return getattr(source, "content", None)
    except ValueError:  # a file that could not be read
        return None


def changed(called: str) -> str:
    return (
        f"Since this was made, {called} has changed. "
        f"Click the text just below {called}, and choose {menu('below')}."
    )


def mark_out_of_date(panel: Panel, advice: str) -> None:
    """Stop the panel for good, and fade its picture."""
    if panel.out_of_date:
        return
    panel.out_of_date = advice
    panel.worker.drop("")
    for widget in panel.top.children:
        widget.disabled = True
    faded = tag("div", "opacity:0.4", panel.picture)
    panel.show(join(notice(bold("Out of date. "), advice), faded))
