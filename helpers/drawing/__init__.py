"""Pure functions from data to HTML. Figures travel inside the HTML as PNG images."""
