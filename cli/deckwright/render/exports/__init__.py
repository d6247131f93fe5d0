"""Faces as files: HTML, PDF, PNG and Tabletop Simulator."""
