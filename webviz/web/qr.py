"""A link as a QR code."""

import segno

from webviz.engine.messages import N_, UserError

MAX_QR_BYTES = 2953  # the largest code, with the least error correction


def qr_picture(link: str) -> str:
    """An SVG as a data: address. Black on white in any theme, as cameras expect."""
    data = link.encode(errors="replace")
    if len(data) > MAX_QR_BYTES:
        template = N_("This is too much for a QR code. Use the link or the file.")
        raise UserError("too_long_for_qr", template)
    return segno.make_qr(data, error="L").svg_data_uri(light="white", omitsize=True)
