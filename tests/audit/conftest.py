import json
import shutil
from itertools import count

import pytest
from given import AS_OF, PERIOD
from small_exports import write_exports

from execlave_reports import api
from execlave_reports.signing import generate_key, load_private_key, sign_folder


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    path = tmp_path_factory.mktemp("keys") / "officer.pem"
    generate_key(path, None)
    return path


@pytest.fixture(scope="session")
def trust(key):
    return key.with_name("officer.pem.pub")


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    return write_exports(tmp_path_factory.mktemp("exports"))


@pytest.fixture(scope="session")
def write(tmp_path_factory, key):
    """Signs a report. Keywords go to `api.load`."""

    def run(*sources, formats="json,html", period=PERIOD, as_of=AS_OF, **options):
        out = tmp_path_factory.mktemp("signed") / "report"
        data = api.load(*sources, period=period, as_of=as_of, **options)
        data.write_report(out, key, formats, allow_empty=True)
        return out

    return run


@pytest.fixture(scope="session")
def honest(write, exports):
    return write(exports)


@pytest.fixture
def forge(tmp_path, key):
    """Copies a report, edits its body or files, and signs it again with the trusted key.

    `files` maps a name to new bytes, to a pair of old and new text, or to None to remove it.
    """
    numbers = count()

    def run(report, edit=None, files=None):
        folder = shutil.copytree(report, tmp_path / f"forged-{next(numbers)}")
        if edit is not None:
            body = json.loads((folder / "report.json").read_bytes())
            edit(body)
            (folder / "report.json").write_text(json.dumps(body))
        for name, new in ((files or {}) | {"report.dsse.json": None, "signer.pub": None}).items():
            if isinstance(new, tuple):
                content = (folder / name).read_bytes()
                assert new[0].encode() in content
                new = content.replace(new[0].encode(), new[1].encode(), 1)
            (folder / name).unlink() if new is None else (folder / name).write_bytes(new)
        sign_folder(folder, load_private_key(key, pytest.fail), {})
        assert api.verify_report(folder, f"{key}.pub").exit == 0
        return folder

    return run


@pytest.fixture
def recompute(cli, trust, exports):
    """What `verify --source --json` prints, with the differences by key under `named`."""

    def run(report, *more, source=exports):
        done = cli("verify", report, "--trust", trust, "--source", source, "--json", *more)
        assert done.code != 2, done.err
        result = json.loads(done.out)
        assert result["exitCode"] == done.code
        named = {d["key"]: (d["signed"], d["recomputed"]) for d in result["differences"]}
        return result | {"named": named, "said": " ".join(result["unchecked"] + result["notes"])}

    return run
