"""The same jobs, done with other tools. Each is run as a script."""

YAML_AND_JSONSCHEMA = """
import jsonschema, yaml
card = {
    "type": "object",
    "required": ["name", "type", "attack", "health"],
    "properties": {
        "name": {"type": "string"},
        "type": {"enum": ["fire", "water", "forest", "storm"]},
        "attack": {"type": "integer", "minimum": 0, "maximum": 9},
        "health": {"type": "integer", "minimum": 1, "maximum": 9},
        "text": {"type": "string"},
    },
}
jsonschema.validate(yaml.load(open("pool.yaml"), yaml.CSafeLoader), {"type": "array", "items": card})
"""

# The fields of deckwright's general face, in plain boxes: no emblem, symbols, gradients or text fitting.
PROTOGRAF = """
from protograf import *
Create(filename="protograf.pdf", paper="A4", margin=1)
Data(filename="cards-600.csv")
Deck(width=6.3, height=8.8, grid_marks=True)
colors = {"fire": "red", "water": "blue", "forest": "green", "storm": "purple"}
for kind, color in colors.items():
    Card("all", S("{{ type == '%s' }}" % kind, rectangle(x=0, y=0, width=6.3, height=8.8, fill=color)))
Card(
    "all",
    rectangle(x=0.3, y=0.3, width=5.7, height=0.9, fill="white"),
    circle(cx=0.8, cy=0.8, radius=0.55, fill="white"),
    rectangle(x=0.3, y=4.8, width=5.7, height=2.5, fill="white"),
    rectangle(x=0.3, y=7.5, width=2.8, height=1, fill="white"),
    rectangle(x=3.2, y=7.5, width=2.8, height=1, fill="white"),
    text(text=T("{{ cost }}"), x=0.8, y=1, font_size=16),
    text(text=T("{{ name }}"), x=3.5, y=0.95, font_size=12),
    text(text=T("{{ type }}"), x=1.5, y=5.2, font_size=8),
    text(text=T("{{ text }}"), x=0.5, y=5.4, width=5.3, height=1.8, font_size=9, wrap=True, align="left"),
    text(text=T("Attack {{ attack }}"), x=1.7, y=8.2, font_size=12),
    text(text=T("Health {{ health }}"), x=4.6, y=8.2, font_size=12),
)
Save()
"""
