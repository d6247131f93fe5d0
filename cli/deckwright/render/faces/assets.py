"""What the cards of one job share, so that each file is read once, and written once."""

from functools import cache, partial

from deckwright.files.workspace import Workspace
from deckwright.model.progress import Progress
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces.pictures.folders import ImageFolder
from deckwright.render.faces.pictures.reader import PictureReader


class Assets:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace = workspace
        self.pictures = PictureReader(workspace, progress)
        self.folder = cache(partial(ImageFolder, workspace))
        self.svg = SvgWriter()
        self.template_styles: dict[str, None] = {}
        # Whether a symbol has been drawn whose licence asks for credit.
        self.owes_credit = False
