"""The page that tells an auditor what to do with a pack."""

from collections.abc import Sequence

TEXT = """\
SIGNED REPORTS, AND HOW TO CHECK THEM

This pack holds {held}.
Each has a folder in reports/. Read its report.pdf or report.html.

1. Get the signers' public keys (.pub files) by another route than this pack.
   Confirm each key's fingerprint with its owner, in person or by telephone.
   Never trust the signer.pub inside a report: whoever forges a report can
   put their own key there.

2. If you can, get the verifier by another route too. The verify.html in this
   pack is not signed, and neither is this page: whoever could change the
   pack could change them. Anyone you trust can write a fresh verifier with
     execlave-reports verifier --out verify.html

3. Open verify.html in a browser. It needs no install and no network. Give it
   this zip file, as you received it, and the keys from step 1.

4. Read the verdict, and compare the fingerprints. Check that the first and
   the last month are those that you asked for: nothing else shows that the
   last months were left out.

With execlave-reports installed, this does steps 3 and 4:
  execlave-reports verify PACK.zip --trust KEYS --from YYYY-MM --through YYYY-MM

WHAT "VERIFIED" MEANS

Keys that you trust signed each report, no file has changed since, and each
month continues the last. It does not mean that a report's conclusion is good,
or that its figures are right.

The exports behind the figures are not in this pack, since they hold prompts.
To recompute every figure, ask for them, and add --source EXPORTS to the
command above.
"""


def read_me(names: Sequence[str]) -> str:
    several = f"{len(names)} signed reports, from {names[0]} to {names[-1]}"
    return TEXT.format(held=several if len(names) > 1 else f"one signed report, {names[0]}")
