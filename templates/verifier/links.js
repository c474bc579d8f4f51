// The verdict on the links between signed reports, step for step as in assurance/series_links.py.

const isAudited = (period, start) => !start || period.end > start.first;
const problemOf = (code, { folder }, predicate) => ({ code, folder, message: `${folder} ${predicate}` });

function judge(reports, start, through) {
  // 1. Reports that end before the audit starts are no part of it.
  const audited = reports.filter((each) => isAudited(each.period, start));
  audited.sort((a, b) => compare(a.folder, b.folder));

  // 2. No report is there twice.
  const held = new Map(), problems = [];
  for (const report of audited) {
    const first = held.get(report.sha256);
    if (first) problems.push(problemOf("doubled", report, `is a copy of ${first.folder}.`));
    else held.set(report.sha256, report);
  }

  // 3. Every report that another one names is there, unchanged.
  for (const report of held.values()) problems.push(...absent(report, held, start));

  // 4. A report is restated at most once, and its restatement keeps a broken chain broken.
  const restated = new Map();
  for (const report of held.values()) {
    const old = held.get(report.supersedes?.sha256);
    if (!old) continue;
    const other = restated.get(old.sha256);
    if (other) {
      problems.push(problemOf("forked", report, `and ${other.folder} both restate ${old.folder}. Only one can stand.`));
    } else restated.set(old.sha256, report);
    if (old.hasBreak && !report.hasBreak) {
      const hides = `does not show the broken audit chain of ${old.folder}, which it restates.`;
      problems.push(problemOf("break_hidden", report, hides));
    }
  }

  // 5. A first report and its restatements are a month, for which the last one stands.
  const months = [...held.values()].filter((each) => !held.has(each.supersedes?.sha256)).map((each) => [each]);
  for (const month of months) {
    while (restated.has(month.at(-1).sha256)) month.push(restated.get(month.at(-1).sha256));
  }
  const span = (month) => month.at(-1).period.first + month.at(-1).period.end;
  months.sort((a, b) => compare(span(a), span(b)));

  // 6. Each month starts where the last one ends, has its scope, and names one of its reports.
  months.slice(1).forEach((month, before) => problems.push(...unjoined(months[before], month.at(-1), held)));

  // 7. The series reaches from the audit's start to its end.
  problems.push(...short(months, start, through));
  return { months, problems };
}

function* absent(report, held, start) {
  const all = [...held.values()];
  const links = [["restates", report.supersedes], ["continues", report.previous]];
  for (const [verb, named] of [...links, ...report.baselines.map((each) => ["rests on", each])]) {
    if (!named || held.has(named.sha256) || !isAudited(named.period, start)) continue;
    const lost = `${verb} a report of ${named.period.label} that`;
    // A loss is told once, by the month after it, and not again by every later one.
    const isTold = all.some(({ previous }) =>
      previous && !held.has(previous.sha256) && previous.period.end >= named.period.end);
    if (verb !== "restates" && all.some((each) => each.period.label === named.period.label)) {
      const other = "is not the one here. That one was replaced, or a restatement was removed.";
      yield problemOf("replaced", report, `${lost} ${other}`);
    } else if (verb === "continues" && all.every((each) => each.period.end > named.period.end)) {
      const remedy = `If the audit starts later, give ${report.period.label} as its first month.`;
      yield problemOf("start_removed", report, `${lost} is missing or fails. ${remedy}`);
    } else if (verb !== "rests on" || !isTold) {
      yield problemOf("missing", report, `${lost} is missing or fails.`);
    }
  }
}

function* unjoined(before, report, held) {
  const last = before.at(-1), link = report.previous;
  if (report.period.first < last.period.end) {
    yield problemOf("doubled", report, `and ${last.folder} cover the same days, and neither restates the other.`);
  } else if (report.period.first > last.period.end) {
    const gap = `No report covers the days from ${last.period.end} until ${report.period.first}.`;
    yield problemOf("gap", report, `does not start where ${last.folder} ends. ${gap}`);
  } else if (!link || (held.has(link.sha256) && !before.includes(held.get(link.sha256)))) {
    yield problemOf("unlinked", report, `does not continue ${last.folder}.`);
  } else if (!held.has(link.sha256) && link.period.end < last.period.end) {
    yield problemOf("unlinked", report, `passes over ${last.folder}.`);
  }
  if (JSON.stringify(report.scope) !== JSON.stringify(last.scope)) {
    yield problemOf("other_scope", report, `covers another organization, agent or environment than ${last.folder}.`);
  }
}

function* short(months, start, through) {
  if (!months.length) {
    yield { code: "empty", message: "No report with a good signature is in the audit." };
    return;
  }
  const first = months[0].at(-1).period, last = months.at(-1).at(-1).period;
  if (start && first.first > start.first) {
    yield { code: "starts_late", message: `The series starts with ${first.label}, and the audit with ${start.label}.` };
  }
  if (through && last.end < through.end) {
    yield { code: "ends_early", message: `The series ends with ${last.label}, and the audit with ${through.label}.` };
  }
}
