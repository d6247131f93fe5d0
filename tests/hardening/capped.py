"""Runs the program with 1 GB of memory for each request on standard input, in a copy of a process that has started."""

import json
import os
import resource
import sys
from importlib import import_module

from deckwright.__main__ import main
from deckwright.files.text import decode


def become_the_program(folder, words, outputs):
    os.chdir(folder)
    for stream, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), stream)
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    sys.argv = ["deckwright", *words]
    main()


for command in ("app", "validate", "cost", "render"):
    import_module(f"deckwright.commands.{command}")
decode("", b"This loads the language models.")
for request in sys.stdin:
    if not (child := os.fork()):
        become_the_program(*json.loads(request))
        sys.exit("The program did not end itself.")
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
