"""Moved."""

from deckwright.play.match_setup import MatchSetup

Table = MatchSetup
