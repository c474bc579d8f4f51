// Reads a zip file as a folder, in memory. One that two programs could read in two ways is refused.

// The limits are those of assurance/unpack.py.
const MAX_ENTRIES = 10000;
const MAX_FILE_BYTES = 2 ** 30; // WebCrypto hashes a file in one piece
const MAX_PACK_BYTES = 2 ** 31;
const MAX_GROWTH = 200, ANY_GROWTH_UP_TO = 2 ** 26;
const MAX_DEPTH = 16, MAX_PART_BYTES = 255;
const UNSAFE_ON_WINDOWS = /:|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const END = 0x06054b50, CENTRAL = 0x02014b50, LOCAL = 0x04034b50;
const STORED = 0, DEFLATED = 8;

const startsAsZip = async (file) => (await file.slice(0, 4).text()) === "PK\x03\x04";
const isSafePart = (part) => isPlainName(part) && utf8(part).length <= MAX_PART_BYTES && !UNSAFE_ON_WINDOWS.test(part);

async function openZip(file) {
  const refuse = (why) => new Refused(`${file.name} ${why}. Ask for a new pack.`);
  if (file.size > MAX_FILE_BYTES) throw new Refused(`${file.name} is too large for a browser. Unpack it, and choose the folder.`);
  const whole = new Uint8Array(await file.arrayBuffer());
  const part = (start, size) => {
    if (start + size > file.size) throw refuse("is cut short or damaged");
    const bytes = whole.subarray(start, start + size);
    const number = (at, width) => bytes.subarray(at, at + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
    return { bytes, number };
  };

  const tailAt = Math.max(0, file.size - 22 - 0xffff), tail = part(tailAt, file.size - tailAt);
  let end = tail.bytes.length - 22;
  while (end >= 0 && tail.number(end, 4) !== END) end--;
  if (end < 0 || !(await startsAsZip(file))) throw new Refused(`${file.name} is not a whole zip file. Choose a pack, or the report's whole folder.`);
  const count = tail.number(end + 10, 2), listSize = tail.number(end + 12, 4), listAt = tail.number(end + 16, 4);
  if (count > MAX_ENTRIES) throw refuse(`holds more than ${MAX_ENTRIES} files`);
  if (listAt + listSize !== tailAt + end) throw refuse("is damaged, or is a kind of zip file that this page cannot read");

  const list = part(listAt, listSize), folder = new Map(), spellings = new Map();
  const room = Math.min(MAX_PACK_BYTES, Math.max(ANY_GROWTH_UP_TO, MAX_GROWTH * file.size));
  let at = 0, total = 0;
  for (let left = count; left; left--) {
    const field = (offset, width) => list.number(at + offset, width);
    if (field(0, 4) !== CENTRAL) throw refuse("is damaged");
    const rawName = list.bytes.subarray(at + 46, at + 46 + field(28, 2));
    const name = new TextDecoder("utf-8", { ignoreBOM: true }).decode(rawName).replaceAll("\\", "/");
    const shown = quoted(name.slice(0, 200)), parts = name.replace(/\/$/, "").split("/");
    const method = field(10, 2), packedSize = field(20, 4), size = field(24, 4), headerAt = field(42, 4);
    if (parts.length > MAX_DEPTH || !parts.every(isSafePart)) throw refuse(`holds the unsafe path ${shown}`);
    if (folder.has(name) || clashes(name, parts, spellings)) throw refuse(`holds ${shown} twice`);
    // The Unix mode, if it has one, must be that of a file or a folder.
    if (![0, 0o10, 0o04].includes(field(40, 2) >> 12)) throw refuse(`holds ${shown}, which is a link or special file`);
    if (field(8, 2) & 1 || ![STORED, DEFLATED].includes(method)) throw refuse("is encrypted, or packed in an unusual way");
    if (size > MAX_FILE_BYTES || (total += size) > room) throw refuse("unpacks to more than this page allows");

    const read = async () => {
      const header = part(headerAt, 30 + rawName.length);
      const agrees = header.number(0, 4) === LOCAL && header.number(8, 2) === method &&
        header.number(26, 2) === rawName.length && header.bytes.subarray(30).join() === rawName.join();
      const dataAt = headerAt + header.bytes.length + header.number(28, 2);
      const bytes = agrees && (await unpack(part(dataAt, packedSize).bytes, method, size));
      if (!bytes) throw refuse(`is damaged at ${shown}`);
      return bytes;
    };
    if (!name.endsWith("/")) folder.set(name, read);
    at += 46 + rawName.length + field(30, 2) + field(32, 2);
  }
  if (at !== listSize) throw refuse("is damaged");
  return folder;
}

// Some disks take two spellings for one name, and would show only one of the files.
function clashes(name, parts, spellings) {
  return parts.some((_, at) => {
    const path = parts.slice(0, at + 1).join("/"), spelling = path === name ? path : `${path}/`;
    const folded = path.normalize().toUpperCase().toLowerCase();
    if (!spellings.has(folded)) spellings.set(folded, spelling);
    return spellings.get(folded) !== spelling;
  });
}

// Null unless it unpacks to exactly the size stated. It stops as soon as there is more.
async function unpack(packed, method, size) {
  if (method === STORED) return packed.length === size ? packed : null;
  let at = 0; // fed in small steps, as each is unpacked whole
  const pull = (stream) => (at < packed.length ? stream.enqueue(packed.subarray(at, (at += 2 ** 14))) : stream.close());
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for (let chunk; !(chunk = await reader.read()).done; filled += chunk.value.length) bytes.set(chunk.value, filled);
  } catch {
    reader.cancel().catch(() => {});
    return null;
  }
  return filled === size ? bytes : null;
}
