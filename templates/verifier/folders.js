// Finds the reports in what the auditor gave, and verifies them.
// A folder is a Map from each path to a function that reads the file.

const isReport = (folder) => folder.has(REPORT) || folder.has(ENVELOPE);
const isShelf = (folder) =>
  !isReport(folder) && [...subfolders(folder)].some(([name, each]) => !name.startsWith(".") && isReport(each));

function subfolders(folder) {
  const found = new Map();
  for (const [path, read] of folder) {
    const [name, ...rest] = path.split("/");
    if (!rest.length) continue;
    if (!found.has(name)) found.set(name, new Map());
    found.get(name).set(rest.join("/"), read);
  }
  return new Map([...found].sort(([a], [b]) => compare(a, b)));
}

const fileReader = (file) => async () => {
  if (file.size > MAX_FILE_BYTES) throw new Refused(`${file.name} is too large for a browser. Use execlave-reports verify.`);
  return new Uint8Array(await file.arrayBuffer());
};

function pickedFolder(files) {
  const inside = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "");
  return new Map(files.map((file) => [inside(file), fileReader(file)]));
}

// The report or the folder of reports, and the names of whatever lay beside it.
function locate(folder, isZip) {
  const inner = subfolders(folder);
  inner.delete("__MACOSX");
  const isPack = isZip && inner.has("reports");
  if (!isPack && (isReport(folder) || isShelf(folder))) return { found: folder, beside: [] };
  // Someone may have unzipped the pack, and zipped the folder that this gave.
  const name = inner.has("reports") ? "reports" : isZip && inner.size === 1 ? [...inner.keys()][0] : null;
  if (name === null) {
    throw new Refused(`No report is there. Choose a pack, the folder that holds ${REPORT}, or the folder of such folders.`);
  }
  const { found, beside } = locate(inner.get(name), isZip && !isPack);
  const tops = new Set([...folder.keys()].map((path) => path.split("/")[0]));
  return { found, beside: [...[...tops].filter((top) => top !== name && top !== "__MACOSX" && !LITTER.test(top)), ...beside] };
}

// `given` has a name, whether it is a zip file, and a function that opens it as a folder.
async function verifyGiven(given, keys, audit) {
  const { found, beside } = locate(await given.open(), given.isZip);
  const { needed, start, through } = audit;
  if (start && through && through.end <= start.first) throw new Refused("The last month is before the first.");
  if (isReport(found) && (start || through)) {
    throw new Refused("The first and last month are for a folder of reports. Clear them to verify one report.");
  }
  // A browser is not told where a file lies, so only its name shows that a key came from a report.
  const trusted = keys.filter((key) => key.source !== SIGNER);
  const result = isReport(found)
    ? alone({ name: given.name, ...(await verifyReport(found, trusted, needed)) })
    : await verifySeries(found, trusted, audit);
  if (beside.length) result.notes.push(`In no report, signed by nobody and not checked: ${beside.join(", ")}.`);
  return result;
}

const alone = (report) => ({ exit: report.exit, isSeries: false, reasons: report.problems, notes: [], reports: [report] });
