"""Each promised rule id is what a program gets for its fault."""

import json
import re
from pathlib import Path

import pytest
import yaml
from PIL import Image

from support import ROOT, write

PROMISED = yaml.safe_load(Path(__file__).with_name("findings.yaml").read_text("utf-8"))
# It reaches no program, only the studio's page.
CLASH = "clash"


@pytest.mark.parametrize("rule", PROMISED["cases"])
def test_a_fault_has_its_id(run, rule):
    files = PROMISED["files"] | PROMISED["cases"][rule]
    line = files.pop("run")
    for name, text in files.items():
        write(name, text)
    Image.radial_gradient("L").resize((40, 40)).save("coarse.jpg")
    printed = json.loads(run(f"{line} --format json").out)
    findings = (printed["decks"][0] if line.startswith("validate") else printed)["findings"]
    assert rule in [each["rule"] for each in findings], findings


def test_no_id_is_public_by_accident_and_the_manual_explains_each():
    promised = {*PROMISED["cases"], CLASH}
    source = "".join(path.read_text("utf-8") for path in (ROOT / "cli").rglob("*.py"))
    assert set(re.findall(r'(?:\bFinding|\.finding|\bFlaw)\(\s*"([a-z-]+)"', source)) <= promised
    table = (ROOT / "docs" / "commands.md").read_text("utf-8").partition("## Findings")[2].partition("## JSON")[0]
    assert set(re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))) == promised
