"""The headers that confine every response."""

from flask import Flask, Response

_STRICT_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data:",
    "connect-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}


def policy_header(**changes: str | None) -> dict[str, str]:
    """The strict policy, with any directive replaced, or dropped by None."""
    policy = _STRICT_POLICY | {name.replace("_", "-"): value for name, value in changes.items()}
    directives = (f"{name} {value}" for name, value in policy.items() if value)
    return {"Content-Security-Policy": "; ".join(directives)}


def _confine(response: Response) -> Response:
    defaults = policy_header() | {
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
    }
    for name, value in defaults.items():
        response.headers.setdefault(name, value)
    return response


def init_app(app: Flask) -> None:
    app.after_request(_confine)
