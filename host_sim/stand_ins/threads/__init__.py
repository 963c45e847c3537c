"""`_thread`. Threads take turns whenever time passes, so every run is the same."""
