"""Spoils an intact log: `python -m benchmarks.damage FAULT FOLDER`."""

import sys
from array import array
from itertools import accumulate
from pathlib import Path
from random import Random


def damage(log: Path, fault: str) -> None:
    intact = log.rename(log.with_suffix(".intact"))
    with intact.open("rb") as source, log.open("wb") as target:
        starts = array("q", accumulate(map(len, source), initial=0))[:-1]
        middle = starts[len(starts) // 2]
        if fault == "shuffled-gap":
            starts.remove(middle)
            Random(1).shuffle(starts)
        for start in starts:
            source.seek(start)
            line = source.readline()
            if fault == "unknown" or (fault == "break" and start == middle):
                line = line.replace(b'"eventType": "', b'"eventType": "x').replace(
                    b'"eventType":"', b'"eventType":"x'
                )
            target.write(line)
    intact.unlink()


if __name__ == "__main__":
    damage(Path(sys.argv[2], "events.jsonl"), sys.argv[1])
