import sys

try:
    from tools.cli import main
except KeyboardInterrupt:  # that import is most of the start-up
    sys.exit("tetris: interrupted")

sys.exit(main())
