#!/usr/bin/env python3
"""Run a command, and print its processor time in milliseconds and its peak memory in bytes."""

import json
import resource
import subprocess
import sys


def main() -> None:
    subprocess.run(sys.argv[1:], check=True, capture_output=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    # Linux counts in kilobytes, and macOS in bytes.
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps({"cpu": (usage.ru_utime + usage.ru_stime) * 1000, "memory": memory}))


if __name__ == "__main__":
    main()
