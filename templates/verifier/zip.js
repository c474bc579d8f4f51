// Reads a zip file as a folder, in memory. One that two programs could read in two ways is refused.

const MAX_ENTRIES = 20000;
const MAX_FILE_BYTES = 2 ** 30; // WebCrypto hashes a file in one piece
const MAX_PACK_BYTES = 2 ** 32;
const END = 0x06054b50, CENTRAL = 0x02014b50, LOCAL = 0x04034b50;
const STORED = 0, DEFLATED = 8;

async function openZip(file) {
  const refuse = (why) => new Refused(`${file.name} ${why}. Ask for the pack again, or unpack it and choose the folder.`);
  const part = async (start, size) => {
    if (start + size > file.size) throw refuse("is cut short or damaged");
    const bytes = new Uint8Array(await file.slice(start, start + size).arrayBuffer());
    const number = (at, width) => bytes.subarray(at, at + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
    return { bytes, number };
  };

  const tailAt = Math.max(0, file.size - 22 - 0xffff), tail = await part(tailAt, file.size - tailAt);
  let end = tail.bytes.length - 22;
  while (end >= 0 && tail.number(end, 4) !== END) end--;
  if (end < 0) throw new Refused(`${file.name} is not a whole zip file. Choose a pack, or the report's whole folder.`);
  const count = tail.number(end + 10, 2), listSize = tail.number(end + 12, 4), listAt = tail.number(end + 16, 4);
  if (count > MAX_ENTRIES) throw refuse(`holds more than ${MAX_ENTRIES} files`);
  if (listAt + listSize !== tailAt + end) throw refuse("is damaged, or is a kind of zip file that this page cannot read");

  const list = await part(listAt, listSize), folder = new Map(), spellings = new Set();
  let at = 0, total = 0;
  for (let left = count; left; left--) {
    const field = (offset, width) => list.number(at + offset, width);
    if (field(0, 4) !== CENTRAL) throw refuse("is damaged");
    const rawName = list.bytes.subarray(at + 46, at + 46 + field(28, 2));
    const name = new TextDecoder("utf-8", { ignoreBOM: true }).decode(rawName), shown = quoted(name);
    const method = field(10, 2), packedSize = field(20, 4), size = field(24, 4), headerAt = field(42, 4);
    const spelling = name.normalize().toLowerCase().replace(/\/$/, "");
    if (!isPlainName(name.replace(/\/$/, ""))) throw refuse(`names ${shown}, which is not a plain path inside it`);
    if (spellings.has(spelling)) throw refuse(`holds ${shown} twice`);
    if (field(8, 2) & 1 || ![STORED, DEFLATED].includes(method)) throw refuse("is encrypted, or packed in an unusual way");
    if (size > MAX_FILE_BYTES || (total += size) > MAX_PACK_BYTES) throw refuse("is too large to unpack in a browser");
    spellings.add(spelling);

    const read = async () => {
      const header = await part(headerAt, 30 + rawName.length);
      const agrees = header.number(0, 4) === LOCAL && header.number(8, 2) === method &&
        header.number(26, 2) === rawName.length && header.bytes.subarray(30).join() === rawName.join();
      const dataAt = headerAt + header.bytes.length + header.number(28, 2);
      const bytes = agrees && (await unpack(file.slice(dataAt, dataAt + packedSize), method, size));
      if (!bytes) throw refuse(`is damaged at ${shown}`);
      return bytes;
    };
    const isOrdinary = [0, 0o10].includes(field(40, 2) >> 12); // by its Unix mode, if it has one
    folder.set(name, isOrdinary ? read : null);
    at += 46 + rawName.length + field(30, 2) + field(32, 2);
  }
  if (at !== listSize) throw refuse("is damaged");
  return folder;
}

// Null unless it unpacks to exactly the size stated. It stops as soon as there is more.
async function unpack(blob, method, size) {
  const stream = method === STORED ? blob.stream() : blob.stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const reader = stream.getReader(), bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for (let chunk; !(chunk = await reader.read()).done; filled += chunk.value.length) bytes.set(chunk.value, filled);
  } catch {
    reader.cancel().catch(() => {});
    return null;
  }
  return filled === size ? bytes : null;
}
