import argparse
from pathlib import Path

from sample_data.generator import generate

parser = argparse.ArgumentParser(
    prog="python -m sample_data.generator", description="Write the sample exports."
)
parser.add_argument(
    "out",
    nargs="?",
    type=Path,
    default=Path(__file__).parents[1],
    help="where to write exports/, tampered/ and telemetry/exports/ (default: sample_data)",
)
out = parser.parse_args().out

for name, content in generate().items():
    path = out / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    print(path)
