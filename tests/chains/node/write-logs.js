// Writes the two logs beside it, as a JavaScript service would: node write-logs.js
const { createHash } = require("node:crypto");
const { writeFileSync } = require("node:fs");

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const isObject = (v) => v !== null && typeof v === "object" && !Array.isArray(v);
const keys = (v) => Object.keys(v).sort();
// An object puts its integer-like keys first again, whatever order they are set in.
const sorted = (_, v) => (isObject(v) ? Object.fromEntries(keys(v).map((k) => [k, v[k]])) : v);
const compact = (v) => JSON.stringify(v, sorted);
const canonical = (v) => {
  if (Array.isArray(v)) return `[${v.map(canonical)}]`;
  if (isObject(v)) return `{${keys(v).map((k) => `${JSON.stringify(k)}:${canonical(v[k])}`)}}`;
  return JSON.stringify(v);
};

const common = [
  [0.00001, 1.0, -0, 1e-7, 1.5e-7, 1e21, 0.1 + 0.2, 5e-324],
  { max: Number.MAX_VALUE, small: 0.00001 },
  { b: 1, 10: 2, 9: 3, "-1": 4, "01": 5, 4294967294: 6, 4294967295: 7, "!": 8, "": 9 },
  { "\uff5e": 1, "\u{1f680}": 2, "\u00e9": 3 },
  '\u0000\u001f\u007f\u2028 "\\/ \u{1f680}',
  null,
];
const write = (name, payloads, seal) => {
  let previousHash = "0".repeat(64);
  const lines = payloads.map((payload, i) => {
    const core = { eventId: `${name}-${i + 1}`, eventType: "note", previousHash };
    const event = seal({ ...core, timestamp: "2026-09-15T12:00:00.000Z" }, payload, i + 1);
    previousHash = event.eventHash ?? event.hash;
    return `${JSON.stringify(event)}\n`;
  });
  writeFileSync(`${__dirname}/${name}.jsonl`, lines.join(""));
};

write("proofledger", [...common, [1e20, 2 ** 64, 0.00001], "cut \ud83d"], (core, payload) => {
  const hashed = { ...core, payloadHash: sha256(compact(payload)) };
  return { ...hashed, runId: "run", payload, eventHash: sha256(compact(hashed)) };
});
write("jcs", common, (core, data, sequence) => {
  const event = { ...core, chainId: "chain", sequence, data };
  return { ...event, hash: sha256(canonical(event)) };
});
