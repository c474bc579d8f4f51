// Public keys. The key alone decides the algorithm, as in signing/algorithms.py.

const PUBLIC_BLOCK = /-----BEGIN (RSA )?PUBLIC KEY-----([^-]+)-----END (?:RSA )?PUBLIC KEY-----/g;
const MAX_KEY_FILE_BYTES = 2 ** 20;
const MIN_RSA_BITS = 2048;
const ACCEPTED = `Use ECDSA (P-256, P-384 or P-521), Ed25519, or RSA of ${MIN_RSA_BITS} bits or more.`;
const ALGORITHMS = [
  { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256", width: 32 },
  { name: "ECDSA", namedCurve: "P-384", hash: "SHA-384", width: 48 },
  { name: "ECDSA", namedCurve: "P-521", hash: "SHA-512", width: 66 },
  { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
  { name: "Ed25519" },
];
const RSA_ENCRYPTION = fromBase64("MA0GCSqGSIb3DQEBAQUA"); // its AlgorithmIdentifier

class OldBrowser extends Refused {}

const publicBlocks = (bytes) => [...new TextDecoder().decode(bytes).matchAll(PUBLIC_BLOCK)];

async function importKey([, isBareRsa, body], source) {
  const bytes = attempt(() => fromBase64(body.replace(/\s/g, "")));
  if (bytes instanceof Malformed) throw new Refused(`${source} holds a damaged key. Ask for it again.`);
  const spki = isBareRsa ? der(0x30, RSA_ENCRYPTION, der(0x03, [0], bytes)) : bytes;
  for (const algorithm of ALGORITHMS) {
    const key = await crypto.subtle.importKey("spki", spki, algorithm, true, ["verify"]).catch((error) => {
      if (error.name !== "NotSupportedError") return null;
      throw new OldBrowser(`This browser cannot check the key in ${source}. Use a current Chrome or Edge.`);
    });
    if (key === null) continue;
    if (key.algorithm.modulusLength < MIN_RSA_BITS) {
      throw new Refused(`${source} holds a weak RSA key of ${key.algorithm.modulusLength} bits. ${ACCEPTED}`);
    }
    return { key, algorithm, source, fingerprint: await sha256(await crypto.subtle.exportKey("spki", key)) };
  }
  throw new Refused(`${source} holds a damaged or unsupported kind of key. ${ACCEPTED}`);
}

async function loadTrustedKeys(files) {
  const keys = [];
  for (const file of files) {
    if (await startsAsZip(file)) throw new Refused(`${file.name} is a zip file, and a pack's keys are never trusted. Give .pub files.`);
    const blocks = publicBlocks(await file.slice(0, MAX_KEY_FILE_BYTES).arrayBuffer());
    if (!blocks.length) {
      throw new Refused(`${file.name} holds no PEM public key. Remove it, and give the signer's .pub file (never the private key).`);
    }
    for (const block of blocks) keys.push(await importKey(block, file.name));
  }
  return keys;
}

async function isValid({ key, algorithm }, signature, message) {
  const raw = algorithm.width ? rawEcdsa(signature, algorithm.width) : signature;
  return raw !== null && crypto.subtle.verify(algorithm, key, raw, message);
}

// WebCrypto takes two numbers of fixed width where OpenSSL writes DER.
function rawEcdsa(signature, width) {
  const rAt = signature[1] === 0x81 ? 5 : 4, sAt = rAt + signature[rAt - 1] + 2;
  const numbers = [signature.subarray(rAt, sAt - 2), signature.subarray(sAt)].map((bytes) =>
    bytes.subarray(Math.max(0, bytes.findIndex(Boolean))));
  if (numbers.some((number) => number.length > width)) return null;
  // Only the one right encoding of the two is accepted.
  const right = der(0x30, ...numbers.map((number) => der(0x02, number[0] & 0x80 ? [0] : [], number)));
  if (right.join() !== signature.join()) return null;
  return joined(...numbers.flatMap((number) => [new Uint8Array(width - number.length), number]));
}

function der(tag, ...parts) {
  const body = joined(...parts), size = body.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return joined([tag], length, body);
}
