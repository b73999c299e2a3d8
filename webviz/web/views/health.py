"""The health check for a hosted server."""

from flask import Blueprint

from webviz.web.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/api/health")
def health() -> dict[str, str]:
    database().ping()
    return {"status": "ok"}
