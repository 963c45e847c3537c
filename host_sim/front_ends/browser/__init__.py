"""The front end in a browser. These modules run on MicroPython, in a worker of the page."""
