import type { Evidence } from '../findings/evidence/evidence.ts';
import { testRows } from '../findings/mine-ranking.ts';
import { localPopulation, type Population } from '../findings/population.ts';
import { rowCounts, summarise, type Summary } from '../findings/summary.ts';
import type { Funnel } from '../funnel/funnel.ts';
import type { Log } from '../import/log.ts';
import { PathliftError } from '../problem.ts';
import { stageKey, unfiltered, type Settings } from '../settings/settings.ts';
import type { Source } from '../source.ts';
import { createMemo, type Memo } from '../util/memo.ts';
import { buildVisits } from '../visits/build-visits.ts';
import { previewRecipe, type Prepared, type RecipePreview } from '../visits/prepare-visits.ts';
import { WHOLE_FUNNEL } from '../visits/stage-view.ts';
import type { Visits } from '../visits/visits.ts';
import type { Work } from '../work.ts';
import {
  localDataset,
  rankDataset,
  weighDataset,
  type Dataset,
  type GaveWay,
  type Made,
  type Mined,
} from './dataset.ts';
import { mayShorten } from './fitting-support.ts';
import { countLocalFunnel } from './funnel.ts';
import type { StageInput } from './input.ts';
import { loadLog, makeVisits } from './load.ts';
import { deeperOf, heldEvidence, holdsColumns, holdsSequences, raiseToTree, settingsInUse } from './reuse.ts';

/** How far some files have been taken on this machine. A results file has only `weighed` and `mined`. */
export interface Stages<Recipe extends Prepared = Prepared> extends GaveWay {
  sources: Source[];
  log: (Made<Log> & { cache: Memo }) | null;
  prepared: Made<Recipe> | null;
  /** It can be newer than the evidence in `mined`, until the search catches up. */
  weighed: Evidence | null;
  mined: Mined | null;
  /** The forced steps at which visits were stopped. */
  stoppedAt: string[];
  /** That of a results file. From visits it is counted when asked for. */
  savedFunnel?: Funnel;
}

export const noStages: Stages<never> = {
  sources: [],
  log: null,
  prepared: null,
  weighed: null,
  mined: null,
  raisedSupport: null,
  shortenedTo: null,
  stoppedAt: [],
};

/** The last stage to run. For a `tree`, evidence that is not there yet is weighed too. `sequences` adds verdicts. */
export type Target = 'log' | 'visits' | 'evidence' | 'tree' | 'sequences';

/** How much each stage makes beyond what the present settings need. */
export interface Mode<Recipe extends Prepared> {
  readsDetails: boolean;
  prepare: (log: Log, input: StageInput, cache: Memo) => Recipe;
  /** The settings to mine with. */
  searchFor: (settings: Settings) => Settings;
  raisesSupport: boolean;
  /** How many of the listed rows have verdicts once the sequences are there. */
  firstRows: number;
}

/** For the command line and the library: only what was asked for. */
export const batchMode: Mode<Prepared> = {
  readsDetails: false,
  prepare: makeVisits,
  searchFor: (settings) => settings,
  raisesSupport: false,
  firstRows: Infinity,
};

/** For the page: enough that the next change of a control costs little. */
export const interactiveMode: Mode<RecipePreview> = {
  readsDetails: true,
  prepare: (log, { settings }, cache) => previewRecipe(log, settings, cache),
  searchFor: (settings) => (settings.top === null ? unfiltered(settings) : settings),
  raisesSupport: true,
  firstRows: 500,
};

export const NEEDS_VISITS =
  'This needs the visits themselves, and a results file holds totals only. Open the export that it was made from.';

/** It returns the very same stages where the settings ask for nothing new. */
type RunStage = <Recipe extends Prepared>(
  stages: Stages<Recipe>,
  input: StageInput,
  mode: Mode<Recipe>,
) => Stages<Recipe> | Promise<Stages<Recipe>>;

const withLog: RunStage = async (stages, input, mode) => {
  const { sources, log, mined } = stages;
  const { settings } = input;
  const isResultsFile = !log && mined;
  if (isResultsFile || (log && holdsColumns(log, settings))) return stages;
  const value = await loadLog({ ...input, sources }, mode.readsDetails);
  return { ...noStages, sources, log: { value, settings, cache: createMemo() } };
};

const withVisits: RunStage = (stages, input, mode) => {
  const { sources, log, prepared } = stages;
  const { settings } = input;
  if (!log || (prepared && stageKey(prepared.settings, 'recipe') === stageKey(settings, 'recipe')))
    return stages;
  const value = mode.prepare(log.value, input, log.cache);
  return { ...noStages, sources, log, prepared: { value, settings }, stoppedAt: value.stoppedAt };
};

const withEvidence: RunStage = async (stages, input) => {
  const weighed =
    heldEvidence(stages, input.settings) ?? (await weighDataset(datasetOf(stages, input), input.settings));
  return weighed === stages.weighed ? stages : { ...stages, weighed };
};

const withSequences: RunStage = async (stages, input, { searchFor, raisesSupport }) => {
  const { settings } = input;
  const held =
    stages.mined && holdsSequences(stages.mined, settings, stages.log !== null) ? stages.mined : null;
  const evidence = heldEvidence(stages, settings);
  const options = {
    evidence,
    raisesSupport,
    shortens: mayShorten(settings, input.keepsLength),
    testsRows: false,
  };
  const mined =
    held ??
    deeperOf(
      stages.mined,
      await rankDataset(datasetOf(stages, input), searchFor(settings), options),
      settings,
    );
  const raisedSupport = raiseToTree(mined, settings);
  const shortenedTo = mined.isShortened && mayShorten(settings) ? mined.settings.maxLength : null;
  const weighed = mined.value.results.evidence;
  const isSame =
    held &&
    weighed === stages.weighed &&
    shortenedTo === stages.shortenedTo &&
    JSON.stringify(raisedSupport) === JSON.stringify(stages.raisedSupport);
  return isSame ? stages : { ...stages, weighed, mined, raisedSupport, shortenedTo };
};

/** Gives verdicts to the mode's first rows. */
const withVerdicts: RunStage = async (stages, { settings, work }, { firstRows }) => {
  const { mined } = stages;
  const population = populationOf(stages, work);
  if (!mined || !population) return stages;
  const value = await testRows(population, mined.value, settingsInUse(stages, settings), firstRows);
  return value === mined.value ? stages : { ...stages, mined: { ...mined, value } };
};

const stepsTo: Record<Target, RunStage[]> = {
  log: [withLog],
  visits: [withLog, withVisits],
  evidence: [withLog, withVisits, withEvidence],
  tree: [withLog, withVisits, withSequences],
  sequences: [withLog, withVisits, withSequences, withVerdicts],
};

/** Runs the stages up to `target` that the settings outdate. `onStage` gets each one's result, which a later failure would lose. */
export async function advance<Recipe extends Prepared>(
  stages: Stages<Recipe>,
  input: StageInput,
  {
    mode,
    target,
    onStage,
  }: { mode: Mode<Recipe>; target: Target; onStage?: (stages: Stages<Recipe>) => void },
): Promise<Stages<Recipe>> {
  for (const step of stepsTo[target]) {
    stages = await step(stages, input, mode);
    onStage?.(stages);
  }
  return stages;
}

export type MinedStages = Stages & { mined: Mined };

/** Takes files, or stages made from them earlier, all the way to ranked sequences. */
export async function runBatch(stages: Partial<Stages>, input: StageInput): Promise<MinedStages> {
  return (await advance({ ...noStages, ...stages }, input, {
    mode: batchMode,
    target: 'sequences',
  })) as MinedStages;
}

export function datasetOf({ log, prepared }: Stages, input: StageInput): Dataset {
  if (!log || !prepared) throw new PathliftError(NEEDS_VISITS);
  return localDataset({ ...prepared.value, log: log.value }, input);
}

/** Null until the recipe has given visits. */
export function summaryOf({ log, prepared, mined }: Stages): Summary | null {
  if (!log || !prepared) return mined?.value.results.summary ?? null;
  return summarise(rowCounts(log.value.reading, prepared.value.facts), prepared.value.visits.totals);
}

export function pageNamesOf({ prepared, mined }: Stages): string[] {
  return (prepared?.value.visits ?? mined?.value.results)?.pageNames ?? [];
}

/** Null for a results file. */
export function populationOf({ prepared }: Stages, work: Work): Population | null {
  return prepared && localPopulation(prepared.value, work);
}

/** The visits before they were stopped at forced steps, built again only if they differ from those that are held. */
export function unstoppedVisits({ log, prepared }: Stages, settings: Settings): Visits {
  if (!log) throw new PathliftError(NEEDS_VISITS);
  const isSame = prepared !== null && prepared.settings.first === settings.first;
  return isSame ? prepared.value.unstopped : buildVisits(log.value, settings, { cache: log.cache });
}

/** The whole funnel, whatever stage is being mined. Null until there are visits, and for a results file without one. */
export function funnelOf({ log, prepared, savedFunnel }: Stages): Funnel | null {
  if (!log || !prepared) return savedFunnel ?? null;
  return countLocalFunnel({ ...prepared.value, log: log.value }, prepared.settings, WHOLE_FUNNEL);
}

export const NO_SAVED_FUNNEL =
  'This results file is from an earlier Pathlift, and holds no funnel. Open the export that it was made from.';

/** That of an opened results file. */
export function savedFunnelOf({ savedFunnel }: Stages): Funnel {
  if (!savedFunnel) throw new PathliftError(NO_SAVED_FUNNEL);
  return savedFunnel;
}
