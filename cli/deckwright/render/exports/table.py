"""Moved."""

from deckwright.render.exports.kinds import NAMED_EXPORTS as NAMED_EXPORTS
from deckwright.render.exports.kinds import export_for as export_for
