import { savedStops, type Analysis } from '../export/analysis.ts';
import type { Log, Reading } from '../import/log.ts';
import { gapLimit } from '../mining/plan-search.ts';
import { cutByName, toExamples } from '../predict/examples.ts';
import {
  bestSequences,
  DEFAULT_SEQUENCES,
  featureTable,
  type FeatureTable,
} from '../predict/feature-table.ts';
import { PathliftError } from '../problem.ts';
import type { Settings } from '../settings/settings.ts';
import { checkOutcome } from '../visits/check-outcome.ts';
import { forcedStops } from '../visits/forced.ts';
import { spellAsSaved } from '../visits/page-lookup.ts';
import type { Visits } from '../visits/visits.ts';
import { absentSteps, localDataset, gaveWayIn, type GaveWay, rankDataset } from './dataset.ts';
import { mayShorten } from './fitting-support.ts';
import type { PipelineInput } from './input.ts';
import { loadUnstopped, type LoadedVisits } from './load.ts';

/** What gave way did so in the search for the best sequences. */
export interface FeatureSet extends GaveWay {
  reading: Reading;
  table: FeatureTable;
  /** Gives the same columns for new data. Its `chosen` are the columns' sequences. */
  analysis: Analysis;
  /** Whether no sequence was named or chosen, so that the best of these visits were taken. */
  isMined: boolean;
  /** Pages and sections of the sequences that no visit has. */
  absentPages: string[];
}

/** The visits must be cut already. */
export function tableOfFeatures(
  log: Log,
  visits: Visits,
  sequences: string[][],
  settings: Settings,
): FeatureTable {
  return featureTable(log, toExamples(log, visits), sequences, gapLimit(settings));
}

async function findBest(
  loaded: LoadedVisits,
  input: PipelineInput,
): Promise<GaveWay & { value: string[][] }> {
  if (input.analysis && loaded.visits.totals.converted === 0) {
    throw new PathliftError(
      'The analysis has no chosen sequences, and none can be found in visits that never convert. Tick some in the dashboard and save it again.',
    );
  }
  const settings = { ...input.settings, top: input.settings.top ?? DEFAULT_SEQUENCES };
  const mined = await rankDataset(localDataset(loaded, input), settings, {
    testsRows: false,
    shortens: mayShorten(settings, input.keepsLength),
  });
  return { value: bestSequences(mined.value, mined.settings), ...gaveWayIn(mined) };
}

/** A column for each sequence that `name` gives, or else for those chosen in the analysis, or else for the best. */
export async function makeFeatures(
  input: PipelineInput,
  name: (pageNames: string[]) => string[][],
): Promise<FeatureSet> {
  const { settings, analysis, listener } = input;
  const loaded = await loadUnstopped(input);
  const { log, forced } = loaded;
  // New data may have no conversion yet, but a goal that was just typed and never occurs is a slip.
  if (!analysis && settings.goal.length > 0) checkOutcome(log, settings, loaded.visits);
  const stoppedAt = (analysis && savedStops(analysis, settings)) ?? forcedStops(forced, settings);
  listener?.onVisits({ ...loaded, stoppedAt });
  const saved = [...stoppedAt, ...(analysis?.chosen.flatMap(({ pages }) => pages) ?? [])];
  const visits = cutByName(
    analysis ? spellAsSaved(loaded.visits, saved, settings) : loaded.visits,
    stoppedAt,
  );

  const withoutNotes = (sequences: string[][]): Analysis['chosen'] =>
    sequences.map((pages) => ({ pages, note: '' }));
  const named = withoutNotes(name(visits.pageNames));
  const asked = named.length > 0 ? named : (analysis?.chosen ?? []);
  const best = asked.length === 0 ? await findBest({ ...loaded, visits, stoppedAt }, input) : null;
  const chosen = best ? withoutNotes(best.value) : asked;
  const sequences = chosen.map(({ pages }) => pages);
  return {
    reading: log.reading,
    table: tableOfFeatures(log, visits, sequences, settings),
    analysis: { settings, chosen, names: analysis?.names ?? [], stoppedAt },
    isMined: best !== null,
    absentPages: absentSteps(visits.pageNames, sequences),
    raisedSupport: best?.raisedSupport ?? null,
    shortenedTo: best?.shortenedTo ?? null,
  };
}
