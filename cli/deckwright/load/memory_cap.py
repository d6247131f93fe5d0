"""Lets a worker process limit its own memory, where the system allows that."""

import sys


def cap_memory(most_bytes: int | None) -> None:
    """None lifts the cap. A lower one that the user has set stays."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        is_lower = most_bytes is not None and (hard == resource.RLIM_INFINITY or most_bytes < hard)
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes if most_bytes and is_lower else hard, hard))
