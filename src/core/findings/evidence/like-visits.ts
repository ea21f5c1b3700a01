import { forEachNode, mapCompletions, type Completions, type StepTree } from '../../mining/match.ts';
import { PAIR_KINDS, PairCounter } from '../../stats/design-effect.ts';
import { placesBetween, withRoom } from '../../util/arrays.ts';
import { recent } from '../../util/memo.ts';
import type { Orders } from '../../visits/orders.ts';
import type { VisitorPaths } from '../../visits/visits.ts';
import { CONTEXT, findSpells, FROM, SPELL, STEP, TO, type Likeness, type Spells } from './spells.ts';
import { worthOf } from './worth.ts';

/** Tests for the nodes of a tree. */
export interface Trial {
  tree: StepTree;
  likeness: Likeness;
  /** By node: the surprisal that its test must reach, or NaN for a prefix that needs no test. */
  bars: Float64Array;
  /** Where there is money, and it is wanted. */
  orders?: Orders | null;
}

/** The first step of each band, from 0. Late steps share bands, in which each step of a visit counts once. */
const BAND_STARTS = Uint8Array.of(
  0,
  1,
  2,
  3,
  4,
  5,
  6,
  7,
  8,
  9,
  10,
  12,
  15,
  19,
  24,
  30,
  38,
  48,
  60,
  80,
  120,
  200,
);
export const STEP_BANDS = BAND_STARTS.length;
const LAST_START = BAND_STARTS[STEP_BANDS - 1];
const BAND_OF = Uint8Array.from({ length: LAST_START + 1 }, (_, step) =>
  BAND_STARTS.findLastIndex((start) => start <= step),
);

export function bandOf(step: number): number {
  return BAND_OF[step < LAST_START ? step : LAST_START];
}

/**
 * One sequence's counts, as whole numbers that add up over sets of visitors. The head has its visits, its converted
 * visits, their worth (`worth.ts`), value and squared worth, and its `VisitPairs`. Then comes a row for each
 * stratum that it touches, in rising order.
 */
export type Table = Float64Array;
/** After the two counts, in the head, in a row and in the counters alike. */
export const WORTH = 2;
export const VALUE = 3;
export const SQUARES = 4;
export const PAIRS = 5;
export const HEAD = PAIRS + PAIR_KINDS;
/** A row: the stratum, the visits that complete the sequence in it, and those that had before. Each has all, converted, worth. */
export const STRATUM = 0;
export const HELD = 1;
export const PAST = 4;
export const ROW = 7;

/** What does not depend on which visits are alike. */
interface Known {
  counter: PairCounter;
  /** For the completions that the matcher remembers. */
  heads: WeakMap<Completions, Table>;
  /** Room for any pass's counters. Journeys need tens of megabytes, and fresh memory is slow to write to. */
  counters: Float64Array;
}

// The evidence makes some twenty passes over the same visits.
const knownOf = recent<Known>();
const WORTH_KEEPING = 1000;

function countHolders(
  completions: Completions,
  converted: Uint8Array,
  weights: Uint32Array | null,
  head: Table,
): void {
  for (let place = 0; place < completions.length; place += 2) {
    const weight = weights === null ? 1 : weights[completions[place]];
    head[0] += weight;
    head[1] += weight * converted[completions[place]];
  }
}

/** A stratum's counters, each for the others, the converted and their worth. See `markPaths` for the last two. */
const COMPLETING = 0;
const WHOLE_BANDS = 3;
const PART_BAND = 6;
const COUNTERS = 9;

/** Below this step every band is one step wide. */
const FIRST_WIDE = BAND_STARTS.findIndex((start, band) => BAND_STARTS[band + 1] > start + 1);

/**
 * Counts each path as completing the sequence at its position, and as past it at every later step. A quarter of the
 * evidence's time goes here, so it is one loop with no call.
 */
function markPaths(
  completions: Completions,
  { ends, fields }: Spells,
  starts: Int32Array,
  outcomes: Uint8Array,
  weights: Uint32Array | Float64Array | null,
  counters: Float64Array,
  inUse: Int32Array,
): void {
  for (let place = 0; place < completions.length; place += 2) {
    const path = completions[place];
    const position = completions[place + 1];
    const outcome = outcomes[path];
    const weight = weights === null ? 1 : weights[path];
    for (let spell = ends[path], isLast = false; !isLast;) {
      // The spell has the steps from `first` up to `end`, and the sequence is complete at the step `own`.
      let context = ~spell;
      let first = 0;
      let shift: number;
      let end: number;
      if (spell < 0) {
        shift = starts[path];
        end = (starts[path + 1] - shift) | 0;
        isLast = true;
      } else {
        spell = (spell - SPELL) | 0;
        if (fields[spell + TO] <= position) break;
        context = fields[spell + CONTEXT];
        first = fields[spell + STEP];
        shift = (fields[spell + FROM] - first) | 0;
        end = (fields[spell + TO] - shift) | 0;
      }
      const own = (position - shift) | 0;
      const base = (Math.imul(context, STEP_BANDS * COUNTERS) + outcome) | 0;
      let past = first;
      if (own >= first) {
        past = (own + 1) | 0;
        counters[(base + bandOf(own) * COUNTERS + COMPLETING) | 0] += weight;
        isLast = true;
      }
      // A visit counts at every step before `end`, less those before `past`: in whole bands, and in a part of one.
      let upper = end;
      let lower = past;
      if (end > FIRST_WIDE) {
        upper = bandOf(end);
        lower = bandOf(past);
        counters[(base + upper * COUNTERS + PART_BAND) | 0] += weight * (end - BAND_STARTS[upper]);
        counters[(base + lower * COUNTERS + PART_BAND) | 0] -= weight * (past - BAND_STARTS[lower]);
      }
      counters[(base + Math.imul(upper, COUNTERS) + WHOLE_BANDS) | 0] += weight;
      counters[(base + Math.imul(lower, COUNTERS) + WHOLE_BANDS) | 0] -= weight;
      // The band below `past` is where the sequence may have been completed.
      inUse[context] |= (1 << upper) | ((3 << lower) >> 1);
    }
  }
}

/** What it takes to count orders by their worth. `worths` is by path, and `outcomes` has `WORTH` for every path. */
interface Money {
  orders: Orders;
  value: Float64Array;
  worths: Float64Array;
  outcomes: Uint8Array;
}

/** Makes the tables of one set of visits. The cost of a table follows its sequence's visits, not their length. */
class Tabulator {
  private readonly starts: Int32Array;
  private readonly converted: Uint8Array;
  private readonly weights: Uint32Array | null;
  private readonly spells: Spells;
  private readonly contexts: number[];
  private readonly money: Money | null;
  private readonly known: Known;
  private readonly counters: Float64Array;
  /** By context: a bit for each band whose counters are in use. */
  private readonly inUse: Int32Array;
  /** The places of the contexts, in the order of their strata. */
  private readonly order: Int32Array;
  private table = new Float64Array(HEAD);
  private found = new Int32Array(0);

  constructor(visits: VisitorPaths, { likeness, orders = null }: Trial) {
    const { count, value } = visits;
    ({ starts: this.starts, converted: this.converted, weights: this.weights } = visits);
    this.spells = findSpells(visits, likeness);
    this.contexts = this.spells.contexts;
    this.money = orders &&
      value && {
        orders,
        value,
        worths: new Float64Array(count),
        outcomes: new Uint8Array(count).fill(WORTH),
      };
    this.known = knownOf(visits, null, () => ({
      counter: new PairCounter(visits.visitor, visits.visitorCount, visits.converted, visits.weights),
      heads: new WeakMap(),
      counters: new Float64Array(0),
    }));
    const size = this.contexts.length * STEP_BANDS * COUNTERS;
    if (size > this.known.counters.length) this.known.counters = new Float64Array(2 * size);
    this.counters = this.known.counters.subarray(0, size).fill(0);
    this.inUse = new Int32Array(this.contexts.length);
    this.order = placesBetween(0, this.contexts.length).sort(
      (one, other) => this.contexts[one] - this.contexts[other],
    );
  }

  /** The table holds only until the next call. */
  tabulate(completions: Completions): Table {
    const { spells, starts, converted, weights, counters, inUse } = this;
    markPaths(completions, spells, starts, converted, weights, counters, inUse);
    this.table.set(this.headOf(completions));
    if (this.money) {
      const { worths, outcomes } = this.money;
      markPaths(this.addOrders(completions, this.money), spells, starts, outcomes, worths, counters, inUse);
    }
    return this.writeRows();
  }

  /** Adds the money to the head, and gives the completions of the paths that have any worth. */
  private addOrders(completions: Completions, { orders, value, worths }: Money): Completions {
    const { converted, weights, table } = this;
    const found = (this.found = withRoom(this.found, completions.length));
    let size = 0;
    for (let place = 0; place < completions.length; place += 2) {
      const path = completions[place];
      if (converted[path] === 0) continue;
      const weight = weights === null ? 1 : weights[path];
      const each = worthOf(value[path], weight, orders);
      table[WORTH] += worths[path] = weight * each;
      table[VALUE] += value[path];
      table[SQUARES] += weight * each * each;
      if (each === 0) continue;
      found[size++] = path;
      found[size++] = completions[place + 1];
    }
    return found.subarray(0, size);
  }

  /** The head but for its money. */
  private headOf(completions: Completions): Table {
    const { counter, heads } = this.known;
    let head = heads.get(completions);
    if (head) return head;
    head = new Float64Array(HEAD);
    countHolders(completions, this.converted, this.weights, head);
    counter.count(completions, head.subarray(PAIRS));
    if (completions.length > WORTH_KEEPING) heads.set(completions, head);
    return head;
  }

  private writeRows(): Table {
    const { inUse, order } = this;
    let size = HEAD;
    for (let at = 0; at < order.length; at++)
      if (inUse[order[at]] !== 0) size = this.writeContext(order[at], size);
    return this.table.subarray(0, size);
  }

  /** Writes a context's rows from `size` on, clears its counters, and gives the new size. */
  private writeContext(context: number, size: number): number {
    const { counters, inUse } = this;
    const table = (this.table = withRoom(this.table, size + STEP_BANDS * ROW));
    const highest = 31 - Math.clz32(inUse[context]);
    // Every spell added as much as it took away, so what lies above a band is minus what lies up to it.
    let others = 0;
    let converted = 0;
    let worth = 0;
    for (let band = 31 - Math.clz32(inUse[context] & -inUse[context]); band <= highest; band++) {
      const at = (context * STEP_BANDS + band) * COUNTERS;
      const width = band + 1 < STEP_BANDS ? BAND_STARTS[band + 1] - BAND_STARTS[band] : 0;
      others -= counters[at + WHOLE_BANDS];
      converted -= counters[at + WHOLE_BANDS + 1];
      worth -= counters[at + WHOLE_BANDS + WORTH];
      table[size + STRATUM] = this.contexts[context] * STEP_BANDS + band;
      table[size + HELD + 1] = counters[at + COMPLETING + 1];
      table[size + HELD] = table[size + HELD + 1] + counters[at + COMPLETING];
      table[size + PAST + 1] = converted * width + counters[at + PART_BAND + 1];
      table[size + PAST] = table[size + PAST + 1] + others * width + counters[at + PART_BAND];
      table[size + HELD + WORTH] = counters[at + COMPLETING + WORTH];
      table[size + PAST + WORTH] = worth * width + counters[at + PART_BAND + WORTH];
      if (table[size + HELD] + table[size + PAST] > 0) size += ROW;
      for (let counter = 0; counter < COUNTERS; counter++) counters[at + counter] = 0;
    }
    inUse[context] = 0;
    return size;
  }
}

/**
 * Gives the table of the empty sequence, in whose rows every visit that reaches a stratum is past, and then that of
 * each node. A table holds only until `take` returns.
 */
export function forEachTable(visits: VisitorPaths, trial: Trial, take: (table: Table) => void): void {
  const { tree, likeness, bars } = trial;
  const tabulator = new Tabulator(visits, trial);
  mapCompletions(visits, [[]], Infinity, (everyone) => take(tabulator.tabulate(everyone)));
  forEachNode(visits, tree, likeness.maxGap, (node, completions) =>
    take(tabulator.tabulate(Number.isNaN(bars[node]) ? completions.subarray(0, 0) : completions)),
  );
}

let room = new Float64Array(0);

/** Writes the rows of both to `sum`, those of one stratum added up, and returns where they end. */
function mergeRows(one: Table, other: Table, sum: Table): number {
  let [size, left, right] = [HEAD, HEAD, HEAD];
  for (; left < one.length && right < other.length; size += ROW) {
    const own = one[left];
    const others = other[right];
    if (own === others)
      for (let field = 1; field < ROW; field++) sum[size + field] = one[left + field] + other[right + field];
    else if (own < others) for (let field = 1; field < ROW; field++) sum[size + field] = one[left + field];
    else for (let field = 1; field < ROW; field++) sum[size + field] = other[right + field];
    sum[size + STRATUM] = own < others ? own : others;
    if (own <= others) left += ROW;
    if (others <= own) right += ROW;
  }
  while (left < one.length) sum[size++] = one[left++];
  while (right < other.length) sum[size++] = other[right++];
  return size;
}

/** The table of two sets of visitors together. It has no spare room, since a copy to another thread would take that too. */
export function addTables(one: Table, other: Table): Table {
  const sum = (room = withRoom(room, one.length + other.length));
  for (let at = 0; at < HEAD; at++) sum[at] = one[at] + other[at];
  return sum.slice(0, mergeRows(one, other, sum));
}
