import type { Finding } from '../../core/findings/finding.ts';
import { findingAt, type Ranking } from '../../core/findings/ranking.ts';
import { selectNodes } from '../../core/findings/select.ts';
import { gaveWayIn, rankDataset, type Dataset, type Mined } from '../../core/pipeline/dataset.ts';
import { mayShorten } from '../../core/pipeline/fitting-support.ts';
import { formatSetting } from '../../core/settings/settings.ts';
import type { Work } from '../../core/work.ts';
import type { Call, SparkFlags } from '../command.ts';
import { noteForced, withDataset } from '../dataset.ts';
import { findingsOutput } from '../findings-output.ts';
import { noteGaveWay } from '../notes.ts';
import { writeOutput, type Chunks } from '../output.ts';

type MineCall = Call<SparkFlags & { saveResults: string | null }>;

const ROWS_PER_REPORT = 4096;

function* withProgress(ranking: Ranking, nodes: Int32Array, progress: Work['progress']): Generator<Finding> {
  for (let row = 0; row < nodes.length; row++) {
    if (row % ROWS_PER_REPORT === 0) progress({ task: 'Writing', share: row / nodes.length });
    yield findingAt(ranking, nodes[row]);
  }
}

async function saveResults(path: string, dataset: Dataset, mined: Mined, { note }: Call): Promise<void> {
  const { makeResultsFile } = await import('../../core/pipeline/saved-results.ts');
  const { chunks, raisedSupport } = await makeResultsFile(dataset, mined, mined.settings);
  await writeOutput(chunks, path);
  if (raisedSupport === null) return;
  const [support] = formatSetting('minSupport', raisedSupport);
  note(
    `Without the filters there are too many sequences, so ${path} holds those with a support of ${support} or more.`,
  );
}

export function run(call: MineCall): Promise<Chunks> {
  const { settings, given, options, work, note } = call;
  return withDataset(call, async (dataset) => {
    const mined = await rankDataset(dataset, settings, {
      shortens: mayShorten(settings, 'maxLength' in given),
    });
    const ranking = mined.value;
    const { summary, evidence } = ranking.results;
    noteForced(dataset, call);
    noteGaveWay(gaveWayIn(mined), call);
    if (options.saveResults !== null) await saveResults(options.saveResults, dataset, mined, call);
    const nodes = selectNodes(ranking, mined.settings);
    if (nodes.length === 0) note('No sequence passes. Lower --min-support, or loosen a filter.');
    return findingsOutput(call, summary, withProgress(ranking, nodes, work.progress), {
      evidence,
      stoppedAt: dataset.stoppedAt,
      view: settings,
    });
  });
}
