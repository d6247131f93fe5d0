"""YAML and JSON text to positioned nodes, and values back to YAML."""
