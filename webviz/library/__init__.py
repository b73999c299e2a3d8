"""Saved cases and groups: models, store, migrations."""
