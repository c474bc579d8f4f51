// The verdict on one report folder, step for step as in signing/verifier.py.

const LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$/;
const DRAFT = "This is a draft, not a signed report. Ask for the signed one.";
const NO_TRUST = "No key from outside the report folder was given to trust, so the signer is unknown.";
const LINE_ENDS =
  "Git changes line ends, as when it checks files out on Windows. Ask for the report as a zip file.";

async function verifyReport(folder, trusted, needed) {
  const { digests: found, contents } = await snapshot(folder);
  let signatures = [];
  const failed = (...problems) => ({ exit: FAILED, problems, signatures, body: null });

  // 1. There is an envelope, and it is well formed.
  if (!contents.has(ENVELOPE)) return failed(whyUnsigned(contents));
  const envelope = attempt(() => parseEnvelope(contents.get(ENVELOPE)));
  if (envelope instanceof Malformed) return failed(`The signature file ${ENVELOPE} ${envelope.message}.`);

  // 2. Some key signed the payload. Until then, nothing in it is read.
  const own = await ownKeys(contents.get(SIGNER));
  signatures = await signaturesOf(envelope, trusted, own);
  if (!signatures.length) {
    const keys = `${trusted.length ? "a trusted key or " : ""}the folder's ${SIGNER}`;
    return failed(`The signature does not match ${keys}. One of them was changed or is missing.`);
  }

  // 3. Enough distinct trusted keys signed it, and their names and times are as signed.
  const problems = [], count = signatures.filter((each) => each.trusted).length;
  if (trusted.length && !count) {
    problems.push("The report was signed, but not by a key that you trust.");
  } else if (trusted.length && count < needed) {
    problems.push(`${needed} trusted keys must sign, and only ${count} did.`);
  }
  for (const entry of signatures.flatMap((each) => each.altered)) {
    const number = envelope.entries.indexOf(entry) + 1;
    problems.push(`The name or time of signature ${number} was changed, or is from another report.`);
  }

  // 4. The payload is a statement about report.json and other files inside the folder.
  const digests = attempt(() => parseSubjects(envelope.payload));
  if (digests instanceof Malformed) return failed(...problems, `The signed statement ${digests.message}.`);

  // 5. The folder holds exactly those files, unchanged.
  const differing = await differences(digests, found, folder);
  if (problems.length || differing.length) return { ...failed(), problems: problems.concat(differing) };

  // 6. report.json can be read, and is no draft.
  const body = attempt(() => parseObject(contents.get(REPORT)));
  if (body instanceof Malformed) return failed(`${REPORT} ${body.message}.`);
  if (isSet(body.draft)) return failed(DRAFT);

  // 7. Anyone can sign a folder, so its own key never earns a full pass.
  const others = envelope.entries.filter((entry) => !signatures.some((each) => each.entries.includes(entry)));
  const intact = { exit: OK, problems: [], signatures, body, digests, unknownSignatures: others.length };
  return trusted.length ? intact : { ...intact, exit: UNVERIFIED, problems: [NO_TRUST] };
}

// Each file is read once: the bytes that get parsed are the very bytes hashed.
async function snapshot(folder) {
  const digests = new Map(), contents = new Map();
  for (const [name, read] of folder) {
    if (LITTER.test(name)) continue;
    const bytes = await read();
    digests.set(name, await sha256(bytes));
    if ([REPORT, ENVELOPE, SIGNER].includes(name)) contents.set(name, bytes);
  }
  return { digests, contents };
}

function whyUnsigned(contents) {
  if (isSet(attempt(() => parseObject(contents.get(REPORT))).draft)) return DRAFT;
  return `The signature file ${ENVELOPE} is missing: it was removed, or this is a draft.`;
}

async function ownKeys(bytes) {
  const [block] = publicBlocks(bytes);
  try {
    return block ? [await importKey(block, SIGNER)] : [];
  } catch (error) {
    if (error instanceof Refused && !(error instanceof OldBrowser)) return [];
    throw error;
  }
}

// Keys are counted, not signatures: anyone can turn one ECDSA signature into a second.
async function signaturesOf(envelope, trusted, own) {
  const found = new Map();
  for (const key of [...trusted, ...own]) {
    const { fingerprint, source } = key;
    const entries = found.has(fingerprint) ? [] : await signedWith(key, envelope);
    if (!entries.length) continue;
    const altered = [];
    for (const entry of entries) if (!(await nameHolds(key, envelope.payload, entry))) altered.push(entry);
    const { signer, signedAt } = entries.find((each) => each.signedAt && !altered.includes(each)) ?? {};
    found.set(fingerprint, { fingerprint, source, trusted: trusted.includes(key), entries, altered, signer, signedAt });
  }
  return [...found.values()];
}

async function differences(signed, found, folder) {
  const names = new Set([...signed.keys(), ...[...found.keys()].filter((name) => name !== ENVELOPE)]);
  const problems = [], advice = new Set();
  for (const name of [...names].sort()) {
    const say = (predicate) => problems.push(`${quoted(name)} ${predicate}.`);
    if (!signed.has(name)) say("was added after signing");
    else if (!found.has(name)) say("is missing");
    else if (found.get(name) === signed.get(name)) continue;
    else if ((await withOtherLineEnds(await folder.get(name)())).includes(signed.get(name))) {
      say("differs from the signed file only in its line ends");
      advice.add(LINE_ENDS);
    } else say("was changed after signing");
  }
  return [...problems, ...advice];
}

// A file's digests if its lines ended otherwise. They explain a failure, and never excuse it.
async function withOtherLineEnds(bytes) {
  const CR = 13, LF = 10;
  const unix = new Uint8Array(bytes.length), windows = new Uint8Array(2 * bytes.length);
  let u = 0, w = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === CR && bytes[at + 1] === LF) continue;
    if (bytes[at] === LF) windows[w++] = CR;
    unix[u++] = windows[w++] = bytes[at];
  }
  return [await sha256(unix.subarray(0, u)), await sha256(windows.subarray(0, w))];
}
