import { isUnconstrained } from '../mining/constraints.ts';
import { planSearch } from '../mining/plan-search.ts';
import type { Search } from '../mining/search.ts';
import { mergeTrees } from '../mining/tree-builder.ts';
import { listedNodes, type SequenceTree } from '../mining/tree.ts';
import { defaultSettings, type Settings } from '../settings/settings.ts';
import { information } from '../stats/entropy.ts';
import { gather, indexesWhere, placesBetween } from '../util/arrays.ts';
import { recent } from '../util/memo.ts';
import { trialOf } from './evidence/design.ts';
import type { Evidence } from './evidence/evidence.ts';
import type { Trial } from './evidence/like-visits.ts';
import { noTests, TEST_COLUMNS, UNTESTED } from './finding.ts';
import { bitsByChance } from './fold-tree.ts';
import type { Population } from './population.ts';
import { rankResults, withTests, type Ranking } from './ranking.ts';
import { selectNodes, withoutLateFolds } from './select.ts';
import { summarise, type RowCounts } from './summary.ts';

const FIRST_TOP = 2000;
const GROWTH = 8;
/** Past this, listing all is quicker than keeping the strongest. */
const MOST_TOP = 200_000;
const NEARLY_ALL = 0.99;

/** In the page, the test of a whole tree gives way to every drag and starts again after it. */
const wholeTrials = recent<Trial>();

/** Those of the nodes that have no verdict yet, and their prefixes, in the tree's order. */
function untestedAmong(
  { size, parent }: SequenceTree,
  verdict: ArrayLike<number>,
  nodes: Int32Array,
): Int32Array {
  const isWanted = new Uint8Array(size);
  for (let at = 0; at < nodes.length; at++) {
    if (verdict[nodes[at]] !== UNTESTED) continue;
    for (let prefix = nodes[at]; prefix >= 0 && !isWanted[prefix]; prefix = parent[prefix])
      isWanted[prefix] = 1;
  }
  return indexesWhere(size, (node) => isWanted[node] === 1);
}

/**
 * Gives these nodes, or else all, their verdicts. A test costs several times what mining did, so it waits until a row
 * is wanted. It returns the very same ranking where there is nothing to do.
 */
export async function testNodes(
  population: Population,
  ranking: Ranking,
  nodes?: Int32Array,
): Promise<Ranking> {
  const { tree, tests, evidence } = ranking.results;
  const wanted = untestedAmong(tree, tests.verdict, nodes ?? placesBetween(0, tree.size));
  const { design } = evidence;
  if (wanted.length === 0 || design === null) return ranking;

  // Picking nodes out and putting their tests back would cost more than testing the last few again.
  if (wanted.length > NEARLY_ALL * tree.size) {
    const [all] = await population.test([wholeTrials(tree, null, () => trialOf(tree, design))]);
    const columns = TEST_COLUMNS.map((name) => [name, (tests[name].length > 0 ? all : tests)[name]]);
    return withTests(ranking, Object.fromEntries(columns) as typeof tests);
  }
  const places = new Int32Array(tree.size);
  wanted.forEach((node, place) => (places[node] = place));
  const parent = gather(tree.parent, wanted).map((node) => (node < 0 ? node : places[node]));
  const part = { size: wanted.length, parent, page: gather(tree.page, wanted) };
  const [found] = await population.test([trialOf(part, design)]);
  const merged = { ...tests };
  for (const name of TEST_COLUMNS) {
    const column = (merged[name] = tests[name].slice());
    if (column.length > 0) wanted.forEach((node, place) => (column[node] = found[name][place]));
  }
  return withTests(ranking, merged);
}

/** Gives verdicts to the first rows that the settings list, or to all where they filter by verdict. */
export function testRows(
  population: Population,
  ranking: Ranking,
  settings: Settings,
  most = Infinity,
): Promise<Ranking> {
  if (settings.verdict.length > 0) return testNodes(population, ranking);
  const rows = selectNodes(ranking, settings).subarray(0, most);
  // The evidence has judged the leaders of the folds, which often are all the rows.
  return testNodes(
    population,
    ranking,
    rows.filter((node) => !ranking.tested.has(node)),
  );
}

/** Below this much information only single pages lead a fold, unless a filter lets an echo stand in for its leader. */
function leastLeadingInformation(evidence: Evidence, settings: Settings, search: Search): number {
  if (settings.keep !== 'distinct' || settings.verdict.length > 0 || !isUnconstrained(search.constraints))
    return 0;
  const longer = evidence.folds.map(({ leader }) => leader).filter(({ pages }) => pages.length > 1);
  const bits = longer.map(({ visits, converted }) => information(visits, converted, evidence.totals));
  return Math.min(2 * bitsByChance(evidence), ...bits);
}

/** Mines what `selectNodes` needs for these settings. */
export async function mineRanking(
  population: Population,
  rows: RowCounts,
  settings: Settings,
  weighing: Promise<Evidence>,
): Promise<Ranking> {
  const { pageNames, totals } = population;
  const summary = summarise(rows, totals);
  const search = planSearch(settings, pageNames, totals);
  const rank = async (tree: SequenceTree): Promise<Ranking> => {
    const ranking = rankResults({
      summary,
      pageNames,
      tree,
      tests: noTests(tree.size, summary.value !== null),
      evidence: await weighing,
    });
    return settings.verdict.length > 0 ? testNodes(population, ranking) : ranking;
  };
  if (settings.top === null || (settings.keep !== 'distinct' && settings.verdict.length === 0))
    return rank(await population.mine(search));
  // At the default support there are few enough to list, and that is quicker than asking for more and more.
  if (
    settings.minSupport === null &&
    search.maxLength <= defaultSettings.maxLength &&
    settings.verdict.length === 0
  )
    return rank(await population.mine({ ...search, top: Infinity }));

  // The miner knows nothing of folds and verdicts, so it is asked for more and more until enough are left.
  const floor = leastLeadingInformation(await weighing, settings, search);
  const constraints = { ...search.constraints, minInformation: Math.max(floor, settings.minInformation) };
  let last = { rows: 0, weakest: Infinity };
  for (let top = Math.max(FIRST_TOP, GROWTH * settings.top); ;) {
    const isLast = top > MOST_TOP;
    const tree = await population.mine({ ...search, constraints, top: isLast ? Infinity : top });
    if (isLast || listedNodes(tree).length < top)
      return rank(floor > 0 ? mergeTrees([tree, await population.mine({ ...search, maxLength: 1 })]) : tree);
    const ranking = await rank(tree);
    const kept = settings.keep === 'distinct' ? withoutLateFolds(ranking, settings) : ranking;
    const rows = selectNodes(kept, settings).length;
    if (rows === settings.top) return kept;
    // Ties that bring no row are slow to rank, and can run to millions. A plain list gets past them, or soon refuses.
    const weakest = ranking.information[ranking.order[top - 1]];
    top = rows === last.rows && weakest === last.weakest ? Infinity : GROWTH * top;
    last = { rows, weakest };
  }
}
