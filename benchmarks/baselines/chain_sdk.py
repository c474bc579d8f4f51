"""What a ProofLedger user would write: group the log by run, and give each run to the SDK."""

import json
import sys
from collections import defaultdict
from pathlib import Path

from proofledger import verify_event_chain

if __name__ == "__main__":
    runs = defaultdict(list)
    with Path(sys.argv[1], "events.jsonl").open(encoding="utf-8") as log:
        for event in map(json.loads, log):
            runs[event["runId"]].append(event)
    results = [verify_event_chain(run) for run in runs.values()]
    verdict = "intact" if all(result["valid"] for result in results) else "broken"
    events = sum(result["eventCount"] for result in results)
    print(json.dumps({"verdict": verdict, "events": events, "chains": len(runs)}))
