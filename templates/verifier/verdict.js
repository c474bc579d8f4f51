// Shows a result. Every string reaches the page as a text node, never as markup.

const TONES = { [OK]: "met", [FAILED]: "not_met", [UNVERIFIED]: "incomplete", [BAD_INPUT]: "unset" };
const STATUSES = { [OK]: "Verified", [FAILED]: "Failed", [UNVERIFIED]: "Not fully verified", [BAD_INPUT]: "Not checked" };

function element(kind, ...content) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const each of content.flat().filter(Boolean)) made.append(isText(each) ? printable(each) : each);
  return made;
}

const bullets = (kind, lines) => lines.length > 0 && element(kind, lines.map((line) => element("li", line)));
const stated = (value) => (isText(value) ? value : typeof value === "number" ? String(value) : "");
const moment = (value) => stated(value).replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, "$1 $2 UTC");
const digest = (hex) => element("code.digest", hex.match(/.{8}/g).map((group) => element("span", group)));

function table(headers, rows) {
  const head = element("thead", element("tr", headers.map((header) => element("th", header))));
  const body = element("tbody", rows.map((cells) => element("tr", cells.map((cell) => element("td", cell)))));
  return element("div.scroll", element("table", head, body));
}

function banner(exit, sentence) {
  const words = element("p", element("b", `${STATUSES[exit]}.`), ` ${sentence}`);
  return element(`div.conclusion.${TONES[exit]}`, element("h2", "Verdict"), words);
}

function sentence({ exit, isSeries, months }) {
  if (exit === FAILED) return `Do not rely on this ${isSeries ? "series" : "report"}.`;
  if (exit === UNVERIFIED) return "Nothing was found wrong, but a part was not checked.";
  if (!isSeries) return "A key that you trust signed this report, and no file has changed since.";
  const [first, last] = [months[0], months.at(-1)].map((month) => month.at(-1).period.label);
  return `Keys that you trust signed each report from ${first} to ${last}, no file has changed, and each continues the last.`;
}

function resultSections(result, audit) {
  const all = result.reports.flatMap((report) => report.signatures);
  const keys = [...new Map(all.map((each) => [each.fingerprint, each])).values()];
  return [
    banner(result.exit, sentence(result)),
    bullets("ul.reasons", result.reasons),
    keys.length > 0 && keySection(keys),
    result.reports.length > 0 && reportSection(result, keys.map((key) => key.fingerprint)),
    element("section", element("h2", "What was not checked"), bullets("ul", [...result.notes, ...limits(result, audit)])),
  ];
}

function keySection(keys) {
  const standing = (key) => (key.trusted
    ? ["Trusted", element("small", key.source)]
    : [element("b.not_met", "NOT trusted"), element("small", "It came with the report")]);
  return element("section",
    element("h2", "Fingerprints to confirm"),
    element("p", "Ask each signer for their key's fingerprint, by a route that you already trust, and compare all of it."),
    table(["Key", "Fingerprint (SHA-256)", "Trust"], keys.map((key, at) => [`Key ${at + 1}`, digest(key.fingerprint), standing(key)])));
}

function reportSection({ reports, isSeries }, fingerprints) {
  const signature = (report) => ({ fingerprint, signer, signedAt }) =>
    element("div", `Key ${fingerprints.indexOf(fingerprint) + 1}`,
      report.body && [signer && ": ", signer && element("bdi", signer), signedAt && element("small", moment(signedAt))]);
  const rows = reports.map((report) => [
    [element("bdi", report.name), report.supersededBy && element("small", `Restated by ${report.supersededBy}`)],
    element(`b.${TONES[report.exit]}`, STATUSES[report.exit]),
    report.body ? claims(report.body) : element("span.no-data", "Not shown, as it failed"),
    report.signatures.map(signature(report)),
  ]);
  const subjects = new Set(reports.filter((report) => report.body).map((report) => subject(report.body)));
  return element("section.reports",
    element("h2", isSeries ? "The reports" : "The report"),
    [...subjects].map((text) => element("p", text)),
    table(["Folder", "Check", "What it states", "Signed by"], rows),
    element("p.source", "“Verified” is about the files, not about what a report found. A name and a time are the signer's own word."));
}

function subject({ settings, scope }) {
  const covers = (key) => (stated(scope[key]) ? `${key} ${stated(scope[key])}` : `all ${key}s`);
  const covered = isObject(scope) ? ["organization", "agent", "environment"].map(covers).join(", ") : "not stated";
  return `${stated(settings?.organization?.name) || "No organization is named"}. Scope: ${covered}.`;
}

function claims({ period, asOf, conclusion, auditChains, supersedes, previous }) {
  const changed = Array.isArray(previous?.settingsChanged) ? previous.settingsChanged : [];
  const details = {
    "As of": moment(asOf),
    "Audit chains:": auditChains?.verdict,
    "Restated:": supersedes?.reason,
    "Chains restarted:": previous?.chainsRestarted?.reason,
    "Settings changed:": changed.map((change) => stated(change?.key)).join(", "),
  };
  return [
    [stated(period?.label) || "No period", stated(conclusion?.result).replaceAll("_", " ")].filter(Boolean).join(": "),
    ...Object.entries(details).map(([label, value]) => stated(value) && element("small", `${label} ${stated(value)}`)),
  ];
}

function* limits({ reports, isSeries }, { start, through }) {
  const entries = reports.flatMap((report) => report.signatures).flatMap((each) => each.entries);
  const unknown = reports.filter((report) => report.unknownSignatures).map((report) => report.name);
  if (unknown.length) yield `Further signatures, which match no key that you gave, on: ${unknown.join(", ")}.`;
  if (!isSeries) yield "Whether this report continues the last one, or was restated later. Choose the folder of all reports for that.";
  if (isSeries && !start) yield "Whether earlier reports exist that none of these names. Give the audit's first month to hold the series to it.";
  if (isSeries && !through) yield "Whether later months were left out. Give the audit's last month to hold the series to it.";
  if (isSeries) yield "Whether a restatement was left out that no later report names.";
  yield "Whether the figures follow from the exports, and the audit chains hold. That takes the exports and execlave-reports verify --source.";
  yield entries.some((entry) => entry.timestamp)
    ? "The timestamps that come with the signatures. That takes execlave-reports verify --timestamp-roots."
    : "When the reports were really signed.";
  yield "A signature inside the PDF. The PDF is checked as a file, like every other.";
  yield "Empty folders and links, which a browser may not be shown, and the files that a file manager leaves, such as Thumbs.db.";
}
