import { pagesOf, treeOf, type Step, type StepTree } from '../../mining/match.ts';
import type { Counts } from '../../stats/entropy.ts';
import { log } from '../../util/portable-math.ts';
import { CAME_BACK } from '../../visits/journey-steps.ts';
import { ordersOf, type Orders } from '../../visits/orders.ts';
import type { VisitorPaths } from '../../visits/visits.ts';
import type { Population, SampleShares } from '../population.ts';
import { audienceJob, type AudienceModel } from './audience.ts';
import { commonSequences } from './common-sequences.ts';
import type { Trial } from './like-visits.ts';
import type { Likeness } from './spells.ts';
import { findSections, type Section } from './steps.ts';
import { barsFor, testAt, type Test } from './verdicts.ts';
import { chooseSegments, type Segments } from './who-came.ts';

/** All that is settled before any sequence is tested, so that a verdict does not depend on what else is. */
export interface Design {
  totals: Counts;
  likeness: Likeness;
  /** By page. */
  pageVisits: Float64Array;
  sections: Section[];
  /** What a step's weight is divided by, so that the shares of all pages and sections add up to 1. */
  divisors: { page: number; section: number };
  segments: Segments;
  orders: Orders | null;
  /** Its part of the error rate, where it is one of several searches. */
  errorShare?: number;
}

/** The audience is modelled, and candidates are found, on a sample of at most so much. Tests use all visits. */
const SAMPLE = { converted: 10_000, others: 30_000, views: 600_000 };

/** Sections are few, so this much of the error rate for each step is plenty for them. */
const SECTIONS_SHARE = 0.1;

function sampleShares({ visits, converted }: Counts, views: number): SampleShares {
  const sizes = [Math.min(SAMPLE.others, visits - converted), Math.min(SAMPLE.converted, converted)];
  const room = (SAMPLE.views * visits) / views;
  const keptConverted = Math.min(sizes[1], Math.max(room / 2, room - sizes[0]));
  return [Math.min(sizes[0], room - keptConverted) / (visits - converted), keptConverted / converted];
}

/** A step's weight is about the visits that hold it: the commoner it is, the fewer rivals it has. */
function weightOf(step: Step, { pageVisits, totals }: Pick<Design, 'pageVisits' | 'totals'>): number {
  const visits = pagesOf(step).reduce((sum, page) => sum + (pageVisits[page] ?? 0), 0);
  return Math.min(visits, totals.visits);
}

/** The design, and what was learnt on the way to it. */
export interface Survey {
  design: Design;
  sample: VisitorPaths;
  /** By page: its visits, and its converted visits. */
  pageCounts: Float64Array;
  common: Step[][];
}

export async function designTests(
  population: Population,
  maxGap: number,
  audience?: AudienceModel,
): Promise<Survey> {
  const { pageNames, totals, work } = population;
  const [pageCounts, orderTally] = await population.total([{ kind: 'pages' }, { kind: 'orders' }]);
  const orders = ordersOf(orderTally, totals.converted);
  const sample = await population.sample(sampleShares(totals, pageCounts[2 * pageNames.length]));
  const forced = population.forced
    .map(({ page, stage }): [number, number] => [pageNames.indexOf(page), stage ?? 0])
    .filter(([page]) => page >= 0);
  const pageVisits = Float64Array.from(pageNames, (_, page) => pageCounts[2 * page]);
  const sections = findSections(pageNames, pageVisits, new Set(forced.map(([page]) => page)));
  const ofPages = pageVisits.reduce((sum, visits) => sum + visits, 0);
  const ofSections = sections.reduce((sum, { pages }) => sum + weightOf(pages, { pageVisits, totals }), 0);
  const sectionsShare = Math.min(SECTIONS_SHARE, ofSections / (ofPages + ofSections) || 0);
  const page = ofPages / (1 - sectionsShare);
  const divisors = { page, section: ofSections / sectionsShare || page };
  const [common, model, segments] = await Promise.all([
    commonSequences(sample, sections, maxGap, work),
    audience ?? work.run(audienceJob, sample),
    chooseSegments(population, sample),
  ]);
  // Where every visit is stopped before the funnel, its stages need no strata.
  const likeness = {
    audience: model,
    forced: forced.filter(([page]) => pageVisits[page] > 0),
    maxGap,
    cameBack: sample.standing && pageNames.includes(CAME_BACK) ? pageNames.indexOf(CAME_BACK) : undefined,
  };
  return {
    design: { totals, likeness, pageVisits, sections, divisors, segments, orders },
    sample,
    pageCounts,
    common,
  };
}

/** What one more step adds to the bar, for a typical step. */
export function typicalBarStep({ pageVisits, divisors }: Design): number {
  const views = pageVisits.reduce((sum, visits) => sum + visits, 0);
  return pageVisits.reduce(
    (sum, visits) => (visits > 0 ? sum - (visits / views) * log(visits / divisors.page) : sum),
    0,
  );
}

export function trialOf(tree: StepTree, design: Design, narrower?: Partial<Likeness>): Trial {
  const shareOf = (step: Step): number =>
    weightOf(step, design) / design.divisors[typeof step === 'number' ? 'page' : 'section'];
  const bars = barsFor(tree, shareOf, design.errorShare);
  const { size, parent, page } = tree;
  // A narrower test only settles a doubt, so none of its figures is shown.
  const orders = narrower ? null : design.orders;
  return { tree: { size, parent, page }, bars, orders, likeness: { ...design.likeness, ...narrower } };
}

/** A sequence with its test, and the surprisal that the test had to reach. */
export interface Tested extends Test {
  steps: Step[];
  bar: number;
}

/** Tests several lists of sequences at once, each perhaps against narrower like visits. */
export async function testSequences(
  population: Pick<Population, 'test'>,
  design: Design,
  lists: { sequences: Step[][]; narrower?: Partial<Likeness> }[],
): Promise<Tested[][]> {
  const trees = lists.map(({ sequences }) => treeOf(sequences));
  const trials = trees.map(({ tree, nodes }, at) => {
    const trial = trialOf(tree, design, lists[at].narrower);
    const asked = new Set(nodes);
    return { ...trial, bars: trial.bars.map((bar, node) => (asked.has(node) ? bar : NaN)) };
  });
  const tests = await population.test(trials);
  return trees.map(({ nodes }, list) =>
    nodes.map((node, at) => ({
      ...testAt(tests[list], node),
      steps: lists[list].sequences[at],
      bar: trials[list].bars[node],
    })),
  );
}
