"""The health checks for a hosted server."""

from flask import Blueprint

from webviz.web.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/api/health")
def health() -> dict[str, str]:
    database().ping()
    return {"status": "ok"}


@blueprint.get("/api/alive")
def alive() -> dict[str, str]:
    """For a host that asks all day, which would keep a sleeping database awake."""
    return {"status": "ok"}
