// The DSSE envelope and the in-toto Statement in it, as in signing/envelope.py and statement.py.

const REPORT = "report.json", ENVELOPE = "report.dsse.json", SIGNER = "signer.pub";
const PAYLOAD_TYPE = "application/vnd.in-toto+json";
const SIGNER_TYPE = "application/vnd.execlave-reports.signer";
const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
const PREDICATE_TYPE = "urn:execlave-reports:report:v1";
const MAX_SIGNATURES = 100;

function parseEnvelope(bytes) {
  const { payloadType, payload, signatures } = parseObject(bytes);
  if (payloadType !== PAYLOAD_TYPE) throw new Malformed(`does not have the payload type ${PAYLOAD_TYPE}`);
  if (!Array.isArray(signatures) || !signatures.length || signatures.length > MAX_SIGNATURES) {
    throw new Malformed(`does not have a list of 1 to ${MAX_SIGNATURES} signatures`);
  }
  return { payload: fromBase64(payload, "payload"), entries: signatures.map(parseEntry) };
}

function parseEntry(entry) {
  const texts = ["keyid", "signer", "signedAt", "signerSig", "timestamp"];
  const isWhole = (text) => isText(text) && !/\p{Cs}/u.test(text); // no half of a surrogate pair
  if (!isObject(entry) || texts.some((name) => name in entry && !isWhole(entry[name]))) {
    throw new Malformed("has a malformed signature entry");
  }
  const optional = (name) => (name in entry ? fromBase64(entry[name], name) : undefined);
  return {
    sig: fromBase64(entry.sig, "signature"),
    signer: entry.signer,
    signedAt: entry.signedAt,
    signerSig: optional("signerSig"),
    timestamp: optional("timestamp"),
  };
}

// What is signed: DSSE's pre-authentication encoding.
const encoded = (type, body) => joined(utf8(`DSSEv1 ${type.length} ${type} ${body.length} `), body);

// The entries that this key signed. Nothing signs the key id, so it decides nothing.
async function signedWith(key, { payload, entries }) {
  const message = encoded(PAYLOAD_TYPE, payload), found = [];
  for (const entry of entries) if (await isValid(key, entry.sig, message)) found.push(entry);
  return found;
}

// Whether the name and the time are as this key signed them. An entry may have neither.
async function nameHolds(key, payload, { signer, signedAt, signerSig }) {
  if ([signer, signedAt, signerSig].every((value) => value === undefined)) return true;
  // With a line end in the time, one signed text could be split in two ways.
  if (!signerSig || signedAt === undefined || signedAt.includes("\n")) return false;
  const text = `${await sha256(payload)}\n${signedAt}\n${signer ?? ""}`;
  return isValid(key, signerSig, encoded(SIGNER_TYPE, utf8(text)));
}

// The signed SHA-256 of each file, by name.
function parseSubjects(payload) {
  const { _type, predicateType, subject } = parseObject(payload);
  if (_type !== STATEMENT_TYPE) throw new Malformed("is not an in-toto Statement v1");
  if (predicateType !== PREDICATE_TYPE) {
    throw new Malformed(`is not about a report: its predicate type is not ${PREDICATE_TYPE}`);
  }
  if (!Array.isArray(subject)) throw new Malformed("has no list of files");
  const digests = new Map();
  for (const entry of subject) {
    const name = entry?.name, digest = entry?.digest?.sha256;
    if (!isText(name) || !isText(digest) || !/^[0-9a-f]{64}$/.test(digest)) {
      throw new Malformed("lists a file without a name or a SHA-256 digest");
    }
    if (!isPlainName(name)) {
      throw new Malformed(`names ${quoted(name)}, which is outside the folder or not a plain path`);
    }
    if (digests.has(name)) throw new Malformed(`names ${quoted(name)} twice`);
    digests.set(name, digest);
  }
  if (!digests.has(REPORT)) throw new Malformed(`does not cover ${REPORT}`);
  return digests;
}

const isPlainName = (name) =>
  !/(?! )[\p{C}\p{Z}]/u.test(name) &&
  !/\\|^[a-z]:/i.test(name) &&
  !name.split("/").some((part) => ["", ".", ".."].includes(part));
