import { findingsCsv } from '../../../core/export/findings-csv.ts';
import type { Finding } from '../../../core/findings/finding.ts';
import { testNodes, testRows } from '../../../core/findings/mine-ranking.ts';
import { measureNamed } from '../../../core/findings/named.ts';
import { localPopulation } from '../../../core/findings/population.ts';
import { findNode, type Ranking } from '../../../core/findings/ranking.ts';
import { selectNodes } from '../../../core/findings/select.ts';
import { allWithPrices, pricesOf } from '../../../core/findings/stake.ts';
import { formatSequence } from '../../../core/format.ts';
import { findingsAt } from '../../../core/pipeline/dataset.ts';
import { settingsInUse } from '../../../core/pipeline/reuse.ts';
import { populationOf } from '../../../core/pipeline/stages.ts';
import { PathliftError } from '../../../core/problem.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { examineTotals } from '../../../core/story/gather.ts';
import type { QueryContext } from '../session.ts';

const LINES_PER_TURN = 4096;

/** A CSV file of about `count` lines. It stops often, so that sliders are answered and a cancel is heard. */
export async function blobOfLines(
  lines: Iterable<string>,
  count: number,
  { work, signal }: QueryContext,
): Promise<Blob> {
  const parts: Blob[] = [];
  let turn: string[] = [];
  for (const line of lines) {
    if (turn.push(line) < LINES_PER_TURN) continue;
    parts.push(new Blob([turn.join('')]));
    turn = [];
    work.progress({ task: 'Exporting', share: (parts.length * LINES_PER_TURN) / count });
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
  }
  return new Blob([...parts, turn.join('')], { type: 'text/csv' });
}

/** Ticked sequences that the search did not reach, with the figures that a deeper one would give them. */
async function measureUnmined({ session, work }: QueryContext, sequences: string[][]): Promise<Finding[]> {
  if (sequences.length === 0) return [];
  const { evidence } = session.ranking.results;
  if (session.stages.log) return measureNamed(localPopulation(session.prepared, work), evidence, sequences);
  return sequences.map((pages) => {
    const known = examineTotals(evidence, null, pages);
    if (known) return known.finding;
    throw new PathliftError(
      `This results file has no figures for “${formatSequence(pages)}”. Untick it to export the rest.`,
    );
  });
}

/** The method's order, for sequences that need not be in one tree. Pages are numbered in the order of their names. */
function byRank({ index }: Ranking): (a: Finding, b: Finding) => number {
  return (a, b) =>
    b.information - a.information ||
    a.pages.length - b.pages.length ||
    b.visits - a.visits ||
    (a.pages.map((page, step) => index.pageOf(page) - index.pageOf(b.pages[step])).find(Boolean) ?? 0);
}

/** The ticked sequences, or if there are none all that pass the filters, in rank order. */
export async function sequencesCsv(
  context: QueryContext,
  { settings, ticked }: { settings: Settings; ticked: string[][] },
): Promise<Blob> {
  const { session, work } = context;
  const population = populationOf(session.stages, work);
  const listed = settingsInUse(session.stages, settings);
  const places = Int32Array.from(ticked, (pages) => findNode(session.ranking, pages));
  const mined = places.filter((node) => node >= 0);
  // The table may be on show before its rows have verdicts. Only those that are exported need one.
  let { ranking } = session;
  if (population)
    ranking = await (ticked.length > 0
      ? testNodes(population, ranking, mined)
      : testRows(population, ranking, listed));
  const prices = pricesOf(ranking.results.summary, settings);
  const csvOf = (findings: Iterable<Finding>, count: number): Promise<Blob> =>
    blobOfLines(findingsCsv(allWithPrices(findings, prices)), count, context);
  if (ticked.length === 0) {
    const nodes = selectNodes(ranking, listed);
    return csvOf(findingsAt(ranking, nodes), nodes.length);
  }
  const unmined = await measureUnmined(
    context,
    ticked.filter((_, at) => places[at] < 0),
  );
  const findings = [...findingsAt(ranking, mined), ...unmined];
  return csvOf(findings.sort(byRank(ranking)), findings.length);
}
