import type { Table, Trial } from '../core/findings/evidence/like-visits.ts';
import { joinTests, splitTrial, type Tests } from '../core/findings/evidence/verdicts.ts';
import { addParts, answerOf, type Answer, type AskAll, type Question } from '../core/findings/parts.ts';
import { testVisits, type Population } from '../core/findings/population.ts';
import { treeOf } from '../core/mining/match.ts';
import { joinVisits, type VisitorPaths } from '../core/visits/visits.ts';
import { pass, reportsOf, type Run, type Task } from './cluster.ts';
import { mineSpread } from './mining/mine-spread.ts';
import { SIZES } from './mining/sizes.ts';
import type { Spread } from './visits/spread-visits.ts';

export const answerTask: Task<Question, VisitorPaths, never, Answer> = {
  name: 'answer',
  run: (question, { blocks: [visits] }) => answerOf([visits], question),
};

export const copyTask: Task<number, VisitorPaths, VisitorPaths> = {
  name: 'copy',
  run: (copies, { blocks: [visits], emit }) => {
    for (let copy = 0; copy < copies; copy++) emit(visits, copy);
  },
};

export const testCopyTask: Task<Trial[], VisitorPaths, never, Tests> = {
  name: 'testCopy',
  run: (runs, { blocks, partition }) => testVisits(joinVisits([...blocks]), runs[partition]),
};

/** The visits on the cluster, as evidence and results ask for them. */
export function spreadPopulation(run: Run, spread: Spread, sizes = SIZES): Population {
  const { dataset, pageNames, totals, forced } = spread;
  const askAll: AskAll = async (question, take) =>
    pass(run, 'Weighing the evidence', await run.cluster.pipe(answerTask, question, dataset), take);
  const parts = addParts(askAll);

  /** No table is larger than that of all visits, which is all that an empty tree gives. */
  async function largestTableBytes(trial: Trial): Promise<number> {
    const { tree } = treeOf([]);
    let bytes = 0;
    await askAll({ kind: 'tables', trials: [{ ...trial, tree, bars: new Float64Array(0) }] }, (answer) => {
      const [[everyone]] = answer as Table[][];
      bytes = Math.max(bytes, everyone.byteLength);
    });
    return bytes;
  }

  /** A task reports a table for each sequence of a pass, so a large tree takes several. */
  async function testInRuns(trial: Trial): Promise<Tests> {
    const count = Math.ceil((trial.tree.size * (await largestTableBytes(trial))) / sizes.mostTableBytes);
    const runs = splitTrial(trial, Math.max(1, Math.min(count, trial.tree.size)));
    const tests: Tests[] = [];
    for (const one of runs) tests.push(...(await parts.test([one])));
    return joinTests(runs, tests);
  }

  /** Many sequences' tables outweigh the visits, so each executor takes all visits and a run of the tree. */
  async function testOnCopies(trial: Trial): Promise<Tests> {
    const { cluster } = run;
    const runs = splitTrial(trial, Math.min(await cluster.slots(), sizes.mostCopies));
    const copies = await cluster.shuffle(await cluster.pipe(copyTask, runs.length, dataset), runs.length);
    const tested = await cluster.pipe(testCopyTask, runs, copies);
    return joinTests(runs, await reportsOf(run, 'Testing sequences', tested));
  }

  const testMany = spread.size > sizes.mostToCopy ? testInRuns : testOnCopies;
  return {
    ...parts,
    pageNames,
    totals,
    forced,
    work: run.work,
    mine: (search) => mineSpread(run, spread, search, sizes),
    test: (trials) =>
      trials.some(({ tree }) => tree.size > sizes.fewTables)
        ? Promise.all(trials.map(testMany))
        : parts.test(trials),
  };
}
