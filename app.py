"""The WSGI app (`app:app`). Run as a script, it takes the flags of `webviz serve`."""

import sys

if __name__ == "__main__":
    from webviz.cli import main

    sys.exit(main(["serve", *sys.argv[1:]]))
else:
    from webviz.web.factory import create_app

    app = create_app()
