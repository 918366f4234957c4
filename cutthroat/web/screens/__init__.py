"""One router for each screen. Its page is the module of the same name in static/js/screens."""
