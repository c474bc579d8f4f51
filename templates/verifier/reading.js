// Reading bytes and JSON that someone else may have written.

const OK = 0, FAILED = 1, BAD_INPUT = 2, UNVERIFIED = 3; // the exit codes of `verify`

// The message finishes a sentence that starts with the document's name.
class Malformed extends Error {}
// Input on which there can be no verdict.
class Refused extends Error {}

// Spaces, and the joiners that Persian and Indic names need, are shown as they are.
const UNPRINTABLE = /(?![\u200c\u200d])[\p{C}\p{Zl}\p{Zp}]/gu;

const utf8 = (text) => new TextEncoder().encode(text);
const fromUtf8 = (bytes) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
const isText = (value) => typeof value === "string";
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isSet = (value) => Boolean(value) && (typeof value !== "object" || Object.keys(value).length > 0);
const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const quoted = (name) => `'${name}'`;

// A stranger's text must not add lines to the verdict, hide a part of it, or turn it around.
const printable = (text) =>
  text.replace(UNPRINTABLE, (char) => (char === "\n" ? "\\n" : `\\u{${char.codePointAt(0).toString(16)}}`));

function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function fromBase64(text, what) {
  if (!isText(text)) throw new Malformed(`lacks its ${what}`);
  // DSSE allows the URL-safe alphabet as well as the standard one.
  const standard = text.replaceAll("-", "+").replaceAll("_", "/");
  if (standard.length % 4 || !/^[A-Za-z0-9+/]*={0,2}$/.test(standard)) {
    throw new Malformed(`has a ${what} that is not base64`);
  }
  return Uint8Array.from(atob(standard), (char) => char.charCodeAt(0));
}

function parseObject(bytes) {
  let text, value;
  try {
    text = fromUtf8(bytes);
    value = JSON.parse(text);
  } catch {
    throw new Malformed("is not valid JSON");
  }
  // Parsers disagree on which of two equal keys wins, so two readers could see two documents.
  if (repeatsKey(text)) throw new Malformed("repeats a JSON key");
  if (!isObject(value)) throw new Malformed("is not a JSON object");
  return value;
}

function repeatsKey(json) {
  const open = [];
  let start = 0, end = 0; // of the last string
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '"') {
      for (start = at++; json[at] !== '"'; at++) if (json[at] === "\\") at++;
      end = at + 1;
    } else if (json[at] === "{") {
      open.push(new Set());
    } else if (json[at] === "}") {
      open.pop();
    } else if (json[at] === ":") {
      const key = JSON.parse(json.slice(start, end));
      if (open.at(-1).has(key)) return true;
      open.at(-1).add(key);
    }
  }
  return false;
}

// What `read` gives, or the Malformed that it throws.
function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Malformed) return error;
    throw error;
  }
}
