// The verdict on a folder of reports, as in assurance/series_shelf.py.

const PERIOD_NAME = /^([12]\d{3}-(?:0[1-9]|1[0-2]|Q[1-4]))(?:-r\d+)?$/;

// A period's label, its first day, and the day after its last.
function days(given) {
  const label = String(given).trim().toUpperCase();
  const day = (year, month, date) => new Date(Date.UTC(year, month - 1, date)).toISOString().slice(0, 10);
  const [, year, month, quarter] = label.match(/^([12]\d{3})(?:-(0[1-9]|1[0-2])|-?Q([1-4]))?$/) ?? [];
  if (year) {
    const first = Number(month ?? (quarter ?? 1) * 3 - 2);
    return { label, first: day(year, first, 1), end: day(year, first + (month ? 1 : quarter ? 3 : 12), 1) };
  }
  const months = label.match(/^([12]\d{3})-(0[1-9]|1[0-2])\.\.([12]\d{3})-(0[1-9]|1[0-2])$/)?.slice(1).map(Number);
  if (months) {
    const first = day(months[0], months[1], 1), end = day(months[2], months[3] + 1, 1);
    if (first < end) return { label, first, end };
  }
  const ends = label.split("..").map((text) => text.match(/^([12]\d{3})-?(\d\d)-?(\d\d)$/)?.slice(1));
  if (ends.length === 2 && ends.every((parts) => parts && day(...parts) === parts.join("-"))) {
    const first = day(...ends[0]), end = day(ends[1][0], ends[1][1], Number(ends[1][2]) + 1);
    if (first < end) return { label, first, end };
  }
  throw new Refused(`${quoted(given)} is not a period. Write a month (2026-09), a quarter (2026-Q3) or a year (2026).`);
}

const namedPeriod = (name) => (PERIOD_NAME.test(name) ? days(name.match(PERIOD_NAME)[1]) : null);

async function verifySeries(shelf, trusted, { needed, start, through }) {
  const reports = [], problems = [], unchecked = [], notes = [], earlier = [];
  for (const [name, folder] of subfolders(shelf)) {
    const named = namedPeriod(name);
    if (name.startsWith(".") || !isReport(folder)) {
      if (!named) notes.push(`${name} is not a report, and was not checked.`);
      else if (isAudited(named, start)) problems.push({ folder: name, message: `${name} has no ${REPORT} and no signature.` });
      continue;
    }
    const report = { name, ...(await verifyReport(folder, trusted, needed)) };
    report.signed = placeInSeries(report);
    const period = report.signed?.period ?? named;
    if (period && !isAudited(period, start) && !isAudited(named ?? period, start)) {
      earlier.push(name);
    } else if (report.problems[0] === DRAFT) {
      unchecked.push(`${name} is a draft, which nobody signed. It is no part of the series.`);
    } else {
      reports.push(report);
      for (const message of faults(report, named)) problems.push({ folder: name, message });
    }
  }
  if (reports.some((each) => each.exit === UNVERIFIED)) unchecked.push(NO_TRUST);
  if (earlier.length) notes.push(`Before the audit's start, and not checked: ${earlier.join(", ")}.`);
  for (const name of shelf.keys()) {
    if (!name.includes("/") && !LITTER.test(name)) notes.push(`${name} is in no report, and was not checked.`);
  }

  const links = judge(reports.flatMap((each) => each.signed ?? []), start, through);
  problems.push(...links.problems);
  for (const report of reports) {
    const month = links.months.find((each) => each.includes(report.signed)) ?? [];
    report.supersededBy = month[month.indexOf(report.signed) + 1]?.folder;
    if (problems.some((problem) => problem.folder === report.name)) report.exit = FAILED;
  }
  const exit = problems.length ? FAILED : unchecked.length ? UNVERIFIED : OK;
  const reasons = [...problems.map((problem) => problem.message), ...unchecked];
  return { exit, isSeries: true, reasons, notes, reports, months: links.months };
}

function faults({ name, body, signed, problems }, named) {
  if (!body) return problems.map((text) => `${name}: ${text}`);
  if (!signed) return [`${name} does not state its period, scope and links.`];
  if (named && named.label !== signed.period.label) return [`${name} holds the report of ${signed.period.label}.`];
  return [];
}

// What a report with a good signature says of its place in the series. Null if it does not say.
function placeInSeries({ name, body, digests }) {
  const need = (object, key) => {
    if (!isObject(object) || !(key in object)) throw new TypeError(key);
    return object[key];
  };
  const named = (link) => ({
    sha256: String(need(link, "sha256")),
    period: days(isText(link.period) ? link.period : need(link.period, "label")),
  });
  try {
    const { scope, previous, supersedes, auditChains } = body;
    const environment = need(scope, "environment");
    return {
      folder: name,
      sha256: digests.get(REPORT),
      period: days(need(body.period, "label")),
      scope: [need(scope, "organization"), need(scope, "agent"), environment && environment.toLowerCase()],
      previous: isSet(previous) ? named(previous) : null,
      baselines: isSet(previous?.baselines) ? previous.baselines.map(named) : [],
      supersedes: isSet(supersedes) ? named(supersedes) : null,
      hasBreak: auditChains?.verdict === "broken",
    };
  } catch (error) {
    if (error instanceof TypeError || error instanceof Refused) return null;
    throw error;
  }
}
