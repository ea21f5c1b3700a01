import type { Step, StepTree } from '../../mining/match.ts';
import { designEffect } from '../../stats/design-effect.ts';
import type { Counts } from '../../stats/entropy.ts';
import { Strata, surprisal } from '../../stats/mantel-haenszel.ts';
import { gather, joined, placesBetween } from '../../util/arrays.ts';
import { log } from '../../util/portable-math.ts';
import { toAmount, type Orders } from '../../visits/orders.ts';
import { noTests, storedAt, VERDICTS, type StoredTest, type TestColumns, type Verdict } from '../finding.ts';
import { countBands } from './audience.ts';
import {
  HEAD,
  HELD,
  PAIRS,
  PAST,
  ROW,
  SQUARES,
  STEP_BANDS,
  STRATUM,
  VALUE,
  WORTH,
  type Table,
  type Trial,
} from './like-visits.ts';
import { Worth, type OrderSums } from './worth.ts';

/** The chance of confirming anything where nothing is there. */
export const ERROR_RATE = 0.05;
/** Its shares for sequences of one step and of two. Each further length gets half of what is left. */
const LENGTH_SHARES = [0.35, 0.55];

/**
 * A weighted Bonferroni correction over all possible sequences, so that it does not matter how one was found.
 * Within a length, a sequence's weight is the product of its steps' shares, which add up to 1.
 */
export function barsFor(
  { size, parent, page }: StepTree,
  shareOf: (step: Step) => number,
  errorShare = 1,
): Float64Array {
  // The page answers no slider while this runs, so each logarithm is taken once.
  const ofLengths = [...LENGTH_SHARES, 1 - LENGTH_SHARES[0] - LENGTH_SHARES[1]].map((share) =>
    log(ERROR_RATE * share),
  );
  const ofSearch = log(errorShare);
  const ofSteps = new Map<Step, number>();
  const lengths = new Int32Array(size);
  const [rarity, bars] = [new Float64Array(size), new Float64Array(size)];
  for (let node = 0; node < size; node++) {
    const before = parent[node];
    let ofStep = ofSteps.get(page[node]);
    if (ofStep === undefined) ofSteps.set(page[node], (ofStep = log(shareOf(page[node]))));
    const length = (lengths[node] = before < 0 ? 1 : lengths[before] + 1);
    rarity[node] = (before < 0 ? 0 : rarity[before]) - ofStep;
    const halvings = Math.max(0, length - LENGTH_SHARES.length);
    bars[node] =
      rarity[node] + halvings * Math.LN2 - ofLengths[Math.min(length, ofLengths.length) - 1] - ofSearch;
  }
  return bars;
}

/** A sequence against its like visits. */
export interface Test extends Counts, StoredTest {
  /** Its visits that have like visits. */
  compared: number;
  zScore: number;
}

/** A column for each field of a test, with an entry per node. */
export type Tests = TestColumns<Test>;

function createTests({ tree: { size }, orders }: Trial): Tests {
  const [visits, converted, compared] = [0, 1, 2].map(() => new Uint32Array(size));
  const zScore = new Float64Array(size).fill(NaN);
  return { ...noTests(size, Boolean(orders)), visits, converted, compared, zScore };
}

export function testAt(tests: Tests, node: number): Test {
  return {
    visits: tests.visits[node],
    converted: tests.converted[node],
    compared: tests.compared[node],
    zScore: tests.zScore[node],
    ...storedAt(tests, node),
  };
}

/** A run of a trial's nodes, after the `borrowed` prefixes of its first node. */
export type TrialPart = Trial & { borrowed: number };

/** Cuts a trial into parts with equal numbers of nodes, to be tested apart. */
export function splitTrial({ tree, bars, ...rest }: Trial, count: number): TrialPart[] {
  return Array.from({ length: count }, (_, part) => {
    const [from, to] = [part, part + 1].map((end) => Math.floor((end * tree.size) / count));
    const prefixes: number[] = [];
    for (let node = from < to ? tree.parent[from] : -1; node >= 0; node = tree.parent[node])
      prefixes.unshift(node);
    const nodes = joined([Int32Array.from(prefixes), placesBetween(from, to)]);
    const parent = gather(tree.parent, nodes).map((node) =>
      node >= from ? node - from + prefixes.length : prefixes.indexOf(node),
    );
    const page = Array.from(nodes, (node) => tree.page[node]);
    return {
      tree: { size: nodes.length, parent, page },
      bars: gather(bars, nodes),
      ...rest,
      borrowed: prefixes.length,
    };
  });
}

export function joinTests(parts: TrialPart[], tests: Tests[]): Tests {
  const fields = Object.keys(tests[0]) as (keyof Tests)[];
  const join = (field: keyof Tests): Tests[keyof Tests] =>
    joined(tests.map((own, at) => own[field].subarray(parts[at].borrowed)));
  return Object.fromEntries(fields.map((field) => [field, join(field)])) as Tests;
}

/** Numbers the strata of the contexts that occur, which for journeys are few of those that could. */
class Places {
  size = 0;
  /** By context: the place of its first stratum, plus 1. */
  private readonly firsts: Int32Array;
  private readonly divisor: number;

  /** Each run of `together` contexts counts as one. */
  constructor(everyone: Table, together: number) {
    this.divisor = together * STEP_BANDS;
    this.firsts = new Int32Array(
      everyone.length > HEAD ? Math.floor(everyone.at(-ROW)! / this.divisor) + 1 : 0,
    );
    for (let row = HEAD; row < everyone.length; row += ROW)
      this.firsts[Math.floor(everyone[row + STRATUM] / this.divisor)] ||=
        (this.size += STEP_BANDS) - STEP_BANDS + 1;
  }

  of(stratum: number): number {
    return this.firsts[((stratum | 0) / this.divisor) | 0] - 1 + ((stratum | 0) % STEP_BANDS);
  }
}

/** Turns tables into tests. It takes them in the order of `forEachTable`, each added up over all visits. */
export class Judge {
  readonly tests: Tests;
  private readonly trial: Trial;
  private readonly bars: Float64Array;
  private readonly orders: Orders | null;
  private node = -1;
  private everyone: Table = new Float64Array(0);
  private places = new Places(this.everyone, 1);
  private placesByStep = this.places;
  /** For each stratum: the visits that reach it, those that convert, and their worth. */
  private reached = new Float64Array(0);
  /** The first two of those, whatever the audience. */
  private reachedByStep = new Float64Array(0);
  /** Room to add a table's rows up over the audiences. */
  private byStep = new Float64Array(0);

  constructor(trial: Trial) {
    this.tests = createTests(trial);
    this.trial = trial;
    this.bars = trial.bars;
    this.orders = trial.orders ?? null;
  }

  readonly take = (table: Table): void => {
    if (this.node < 0) this.takeEveryone(table);
    else this.judge(table, this.node);
    this.node++;
  };

  private takeEveryone(table: Table): void {
    this.everyone = table.slice(0, HEAD);
    const places = (this.places = new Places(table, 1));
    const placesByStep = (this.placesByStep = new Places(table, countBands(this.trial.likeness.audience)));
    const reached = (this.reached = new Float64Array(3 * places.size));
    const reachedByStep = (this.reachedByStep = new Float64Array(2 * placesByStep.size));
    this.byStep = new Float64Array(ROW * placesByStep.size);
    for (let row = HEAD; row < table.length; row += ROW) {
      const at = 3 * places.of(table[row + STRATUM]);
      const byStep = 2 * placesByStep.of(table[row + STRATUM]);
      for (let field = 0; field < 3; field++) reached[at + field] = table[row + PAST + field];
      for (let field = 0; field < 2; field++) reachedByStep[byStep + field] += table[row + PAST + field];
    }
  }

  private judge(table: Table, node: number): void {
    const { tests, everyone, orders } = this;
    const own = { visits: table[0], converted: table[1] };
    const like = new Strata();
    for (let row = HEAD; row < table.length; row += ROW)
      if (table[row + HELD] > 0) addRow(like, table, row, this.reached, 3 * this.places.of(table[row]));
    tests.visits[node] = own.visits;
    tests.converted[node] = own.converted;
    if (orders) tests.value[node] = toAmount(table[VALUE]);
    tests.verdict[node] = VERDICTS.indexOf('unconfirmed');
    if (onlyComesBack(this.trial, node)) {
      tests.verdict[node] = VERDICTS.indexOf('length');
      return;
    }
    if (like.compared === 0 || 2 * like.compared < own.visits) return;

    const all = { visits: everyone[0], converted: everyone[1] };
    const design = designEffect(own, table.subarray(PAIRS), all, everyone.subarray(PAIRS));
    const raw = new Strata().add(own.visits, own.converted, all.visits, all.converted);
    const zScore = like.zScore(design);
    const gap = like.observed - like.expected;
    // Per visit, so that visits with no like visit weigh on neither side.
    const rawGap = (raw.observed - raw.expected) / raw.compared;
    let verdict: Verdict = 'unconfirmed';
    if (surprisal(zScore) > this.bars[node] && zScore * gap > 0 && zScore * rawGap > 0) verdict = 'confirmed';
    else if (gap / like.compared / rawGap < 1 / 2 && surprisal(raw.zScore(design)) > this.bars[node]) {
      const stepGap = this.gapByStep(table);
      verdict =
        (rawGap - stepGap) / rawGap >= (stepGap - gap / like.compared) / rawGap ? 'length' : 'audience';
    }
    tests.compared[node] = like.compared;
    tests.observed[node] = like.observed;
    tests.expected[node] = like.expected;
    [tests.low[node], tests.high[node]] = like.interval(design);
    tests.zScore[node] = zScore;
    tests.verdict[node] = VERDICTS.indexOf(verdict);
    const [below, above] = like.margins(design);
    tests.stakeLow[node] = gap - below;
    tests.stakeHigh[node] = gap + above;
    if (!orders) return;
    const money = this.worthOf(table).price(like, sizesOf(table), sizesOf(everyone), orders, design);
    tests.valueAtStake[node] = money.valueAtStake;
    tests.valueLow[node] = money.valueLow;
    tests.valueHigh[node] = money.valueHigh;
    tests.orderRatio[node] = money.orderRatio;
  }

  private worthOf(table: Table): Worth {
    const { reached } = this;
    const worth = new Worth();
    for (let row = HEAD; row < table.length; row += ROW) {
      const at = 3 * this.places.of(table[row + STRATUM]);
      worth.add(
        table[row + HELD],
        table[row + HELD + WORTH],
        reached[at] - table[row + PAST] - table[row + HELD],
        reached[at + 1] - table[row + PAST + 1] - table[row + HELD + 1],
        reached[at + WORTH] - table[row + PAST + WORTH] - table[row + HELD + WORTH],
      );
    }
    return worth;
  }

  /** The gap per visit against visits that had got as far, whoever made them. */
  private gapByStep(table: Table): number {
    const { byStep } = this;
    const rows: number[] = [];
    for (let row = HEAD; row < table.length; row += ROW) {
      const stratum = this.placesByStep.of(table[row + STRATUM]);
      const at = ROW * stratum;
      if (byStep[at + HELD] + byStep[at + PAST] === 0) rows.push(at);
      byStep[at + STRATUM] = stratum;
      for (let field = HELD; field < ROW; field++) byStep[at + field] += table[row + field];
    }
    const strata = new Strata();
    for (const at of rows) {
      addRow(strata, byStep, at, this.reachedByStep, 2 * byStep[at + STRATUM]);
      for (let field = HELD; field < ROW; field++) byStep[at + field] = 0;
    }
    return (strata.observed - strata.expected) / strata.compared;
  }
}

/** Like journeys have come back as often, so that by itself is only how far a journey got. */
function onlyComesBack({ tree, likeness }: Trial, node: number): boolean {
  while (node >= 0 && tree.page[node] === likeness.cameBack) node = tree.parent[node];
  return node < 0;
}

function sizesOf(table: Table): OrderSums {
  return { converted: table[1], worth: table[WORTH], squares: table[SQUARES] };
}

/** Those who completed the sequence earlier are no longer at risk of it, as in a log-rank test. */
function addRow(strata: Strata, rows: Float64Array, row: number, reached: Float64Array, at: number): void {
  strata.add(
    rows[row + HELD],
    rows[row + HELD + 1],
    reached[at] - rows[row + PAST],
    reached[at + 1] - rows[row + PAST + 1],
  );
}
