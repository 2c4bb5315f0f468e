"""The JSON API, which `events/openapi.yaml` describes."""
