// The controls. Any change verifies again, and a verdict never outlives the input that it was for.

const byId = (id) => document.getElementById(id);
const chosen = { given: null, keyFiles: [] };
let latestRun = 0;

function show(state, ...sections) {
  byId("result").replaceChildren(...sections.filter(Boolean));
  byId("result").dataset.state = state;
  byId("spoken").textContent = byId("result").querySelector("p")?.textContent ?? "";
}

async function run() {
  const thisRun = ++latestRun, { given, keyFiles } = chosen;
  byId("given").textContent = given ? printable(given.name) : "Nothing chosen yet.";
  byId("keys").replaceChildren(...keyFiles.map((file) => element("li", file.name, file.name === SIGNER && element("small.not_met",
    "Not trusted: every report holds a file of this name. If yours came by another route, rename it."))));
  show("busy", element("p.box", "Checking…"));
  const [state, sections] = await outcome(given, keyFiles).catch((error) => {
    const why = error instanceof Refused ? error.message : `The files could not be read (${error.message}). Choose them again.`;
    return [BAD_INPUT, [banner(BAD_INPUT, why)]];
  });
  if (thisRun === latestRun) show(state, ...sections);
}

async function outcome(given, keyFiles) {
  if (!crypto.subtle) throw new Refused("This browser checks no signatures here. Save this page, and open the saved file.");
  const keys = await loadTrustedKeys(keyFiles);
  if (!given) return ["waiting", [element("p.box", "The verdict appears here once you choose the reports.")]];
  const period = (id) => (byId(id).value.trim() ? days(byId(id).value) : null);
  const audit = { start: period("from"), through: period("through"), needed: Number(byId("signers").value) };
  if (!Number.isInteger(audit.needed) || audit.needed < 1) throw new Refused("The number of keys that must sign must be 1 or more.");
  const result = await verifyGiven(given, keys, audit);
  return [result.exit, resultSections(result, audit)];
}

function choose(change) {
  Object.assign(chosen, change);
  run();
}

const givePack = (file) => choose({ given: { name: file.name, isZip: true, open: () => openZip(file) } });
const giveKeys = (files) => choose({ keyFiles: [...chosen.keyFiles, ...files] });

function giveSeveral() {
  const open = () => Promise.reject(new Refused("Drop one pack or one folder. For several reports, drop the folder that holds them."));
  choose({ given: { name: "Several items", open } });
}

function giveFolder(files) {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "An empty folder";
  choose({ given: { name, open: () => pickedFolder(files) } });
}

for (const [id, give] of Object.entries({ pack: ([file]) => file && givePack(file), folder: giveFolder, trust: giveKeys })) {
  byId(`choose-${id}`).addEventListener("click", () => byId(id).click());
  byId(id).addEventListener("change", ({ target }) => {
    give([...target.files]);
    target.value = ""; // or choosing the same name again would do nothing
    target.hidden = true;
  });
}

// Chromium lets a page from a file list a dropped folder only through a folder input. So while a
// folder, which has no type, is dragged, that input covers the zone and takes the drop itself.
const isOnInput = (event) => event.target === byId("folder");
addEventListener("dragenter", ({ dataTransfer: { items } }) => {
  byId("folder").hidden = !(items.length === 1 && items[0].type === "");
});
addEventListener("pointermove", () => (byId("folder").hidden = true));
addEventListener("dragover", (event) => isOnInput(event) || event.preventDefault());
addEventListener("drop", (event) => {
  const { files, items } = event.dataTransfer;
  if (isOnInput(event) && items[0].webkitGetAsEntry()?.isDirectory) {
    choose({ given: null });
    return;
  }
  event.preventDefault(); // a file that misses its place must not replace this page
  if (!files.length) return;
  if (byId("keys-zone").contains(event.target)) giveKeys([...files]);
  else if (byId("reports-zone").contains(event.target)) files.length === 1 ? givePack(files[0]) : giveSeveral();
});
for (const id of ["from", "through", "signers"]) byId(id).addEventListener("change", run);
byId("forget").addEventListener("click", () => choose({ keyFiles: [] }));
run();
