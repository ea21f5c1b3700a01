import type { TextColumn } from '../import/log.ts';
import type { Counts } from '../stats/entropy.ts';
import { gather, joined, type Numbers, type Places } from '../util/arrays.ts';
import { cutJourneys } from './journey-steps.ts';

/** The entries to keep: those of the chosen visits, and those of their steps. */
interface Choice {
  /** Null for all of them, whose columns are then shared rather than copied. */
  visits: Int32Array | null;
  steps: Places;
}

/** How one kind of column is picked from and joined. */
interface ColumnKind<T> {
  pick(column: T, choice: Choice): T;
  join(columns: T[]): T;
}

function numbers<T extends Numbers | null>(per: keyof Choice): ColumnKind<T> {
  return {
    pick: (column, { [per]: places }) => (column && places ? gather(column, places) : column),
    join: (pieces) => pieces[0] && (joined(pieces as Numbers[]) as T),
  };
}

/** Each piece has codes of its own, so they are joined by value. */
function joinText<T extends TextColumn>(pieces: T[]): T {
  const values = [...new Set(pieces.flatMap((piece) => piece.values))];
  const codeOf = new Map(values.map((value, code) => [value, code]));
  const recoded = pieces.map((piece) => {
    const codes = Uint32Array.from(piece.values, (value) => codeOf.get(value) ?? 0);
    return gather(codes, new Int32Array(piece.codes));
  });
  return { ...pieces[0], values, codes: joined(recoded) };
}

function texts<T extends TextColumn[] | null>(per: keyof Choice): ColumnKind<T> {
  return {
    pick: (list, { [per]: places }) =>
      list && places ? (list.map((column) => pickText(column, places)) as T) : list,
    join: (lists) => lists[0] && (lists[0].map((_, at) => joinText(lists.map((list) => list![at]))) as T),
  };
}

export function pickText<T extends TextColumn>(column: T, indexes: Places): T {
  return { ...column, codes: gather(column.codes, indexes) };
}

/** A column of who came. Its codes are not the same from one part of the data to the next. */
export interface AudienceColumn extends TextColumn {
  /** A date is written as 2026-03-09, in UTC. */
  role: 'device' | 'channel' | 'country' | 'returning' | 'date' | null;
}

/** Every column of the table of visits. One that is added here is picked, cut and joined with the rest. */
const columns = {
  /** The steps of all visits, one visit after another. */
  pages: numbers<Int32Array>('steps'),
  /** For each of `pages`, seconds since its visit began. Null without a clock. */
  elapsed: numbers<Float32Array | null>('steps'),
  /** For each of `pages`, where its journey stood: see `journey-steps.ts`. Null unless the paths are journeys. */
  standing: numbers<Uint16Array | null>('steps'),
  converted: numbers<Uint8Array>('visits'),
  /** 1 where a stop or a limit on pages cut it short, so that it did not leave on its last step. */
  isCut: numbers<Uint8Array | null>('visits'),
  /** How many visits each path stands for. Null where each is one. */
  weights: numbers<Uint32Array | null>('visits'),
  /** Numbered from 0 up to `visitorCount`. A visit without a visitor is its own. */
  visitor: numbers<Int32Array>('visits'),
  /** A well-mixed hash of the visitor's id, the same whatever the order of rows, files or partitions. */
  visitorHash: numbers<Uint32Array>('visits'),
  /** Milliseconds since 1970. Null without a clock, NaN for a visit without any time. */
  startTime: numbers<Float64Array | null>('visits'),
  /** Seconds from its start to the goal. NaN where it reached none. Null without a clock. */
  toGoal: numbers<Float32Array | null>('visits'),
  /**
   * The money of its conversions, in whole thousandths: see `toAmount`. A path's weight is in it already.
   * It is 0 unless the visit converted, and null without a value column that can be added up.
   */
  value: numbers<Float64Array | null>('visits'),
  /** The columns that `where`, `segment` and `breakdown` name. */
  attributes: texts<TextColumn[]>('visits'),
  /** The audience columns in use, with the values that they had when each visit started. */
  audience: texts<AudienceColumn[]>('visits'),
  /** In journeys, where `audience` is that of the first visit: for each of `pages`, that of its own visit. */
  stepAudience: texts<AudienceColumn[] | null>('steps'),
  /** Each visit's first entry in the log, which leads to its id. */
  origin: numbers<Int32Array>('visits'),
  /** Which of its visitor's visits each is, from 1. Only prediction works it out. Null where the file cannot say. */
  visitNumber: numbers<Float32Array | null>('visits'),
};

export type Columns = { [Name in keyof typeof columns]: ReturnType<(typeof columns)[Name]['pick']> };

/** The columns that mining and matching need. Path `i` is `pages[starts[i]]` up to `pages[starts[i + 1]]`. */
export interface Paths extends Pick<Columns, 'pages' | 'converted' | 'weights'> {
  count: number;
  starts: Int32Array;
  /** Pages are numbered from 0 up to this. */
  pageCount: number;
  /** With weights applied. */
  totals: Counts;
}

export interface NamedPaths extends Paths {
  /** In code-point order, so comparing two pages compares their names. */
  pageNames: string[];
}

/** Visits after the recipe. */
export interface Visits extends NamedPaths, Omit<Columns, 'visitNumber'> {
  visitorCount: number;
  /** Whether visit ids restart, so that it takes the visitor to tell visits apart. */
  joinsVisitor?: boolean;
  /** False where an outcome column marks whole visits, so that none was cut at a goal. */
  endsAtGoal: boolean;
}

export function totalsOf(converted: Uint8Array, weights: Uint32Array | null): Counts {
  const totals = { visits: 0, converted: 0 };
  for (let path = 0; path < converted.length; path++) {
    const weight = weights ? weights[path] : 1;
    totals.visits += weight;
    totals.converted += weight * converted[path];
  }
  return totals;
}

/** The paths with only these other columns, since a job's input is copied to its thread. */
export function withColumns<T extends Paths, Name extends keyof T = never>(
  visits: T,
  ...names: Name[]
): Paths & Pick<T, Name> {
  const { count, starts, pages, pageCount, converted, weights, totals } = visits;
  const others = Object.fromEntries(names.map((name) => [name, visits[name]])) as Pick<T, Name>;
  return { count, starts, pages, pageCount, converted, weights, totals, ...others };
}

/** Makes each column that the table has anew. */
function mapColumns<T extends Paths>(
  visits: T,
  starts: Int32Array,
  make: (kind: ColumnKind<unknown>, name: keyof T) => unknown,
): T {
  const made = Object.entries(columns)
    .filter(([name]) => name in visits)
    .map(([name, kind]) => [name, make(kind, name as keyof T)]);
  const table: T = { ...visits, ...Object.fromEntries(made), starts, count: starts.length - 1 };
  return { ...table, totals: totalsOf(table.converted, table.weights) };
}

/** The paths at `indexes`, in that order, each cut to its entry in `lengths`. Pages and visitors keep their numbers. */
export function pickVisits<T extends Paths>(
  visits: T,
  indexes: Int32Array,
  lengths = indexes.map((path) => visits.starts[path + 1] - visits.starts[path]),
): T {
  const starts = new Int32Array(indexes.length + 1);
  for (let path = 0; path < indexes.length; path++) starts[path + 1] = starts[path] + lengths[path];
  return pickSteps(visits, starts, {
    visits: indexes,
    steps: { from: gather(visits.starts, indexes), to: starts },
  });
}

/** `starts` are places in the chosen steps. */
export function pickSteps<T extends Paths>(visits: T, starts: Int32Array, choice: Choice): T {
  return mapColumns(visits, starts, (kind, name) => kind.pick(visits[name], choice));
}

/** Ends every visit before the first of the pages `stopAt`, and after its `first` pages. A journey goes on with its next visit. */
export function cutVisits<T extends Paths & Partial<Pick<Columns, 'standing' | 'isCut'>>>(
  visits: T,
  cut: { stopAt?: number[]; first?: number },
): T {
  const { count, starts, standing } = visits;
  const { stopAt = [], first = Infinity } = cut;
  if (stopAt.length === 0 && first === Infinity) return visits;
  const stops = new Uint8Array(visits.pageCount);
  for (const page of stopAt) stops[page] = 1;
  const isCut = visits.isCut?.slice() ?? new Uint8Array(count);
  if (standing) {
    const left = cutJourneys(visits, standing, { stops, first });
    for (let path = 0; path < count; path++) {
      const end =
        left.starts[path + 1] > left.starts[path] ? left.steps[left.starts[path + 1] - 1] + 1 : starts[path];
      if (end < starts[path + 1]) isCut[path] = 1;
    }
    const choice = { visits: null, steps: left.steps };
    const marked: T = { ...visits, isCut };
    return mapColumns(marked, left.starts, (kind, name) =>
      name === 'standing' ? left.standing : kind.pick(marked[name], choice),
    );
  }
  const kept = findCuts(visits, stops, first, isCut);
  return pickSteps({ ...visits, isCut }, kept, { visits: null, steps: { from: starts, to: kept } });
}

/** Marks the paths that are cut short, and returns the starts of what is left of all. */
function findCuts(
  { count, starts, pages }: Paths,
  stops: Uint8Array,
  first: number,
  isCut: Uint8Array,
): Int32Array {
  const kept = new Int32Array(count + 1);
  const most = Math.min(first, pages.length) | 0;
  for (let path = 0; path < count; path++) {
    const end = Math.min(starts[path + 1], starts[path] + most);
    let at = starts[path];
    while (at < end && !stops[pages[at]]) at++;
    if (at < starts[path + 1]) isCut[path] = 1;
    kept[path + 1] = kept[path] + at - starts[path];
  }
  return kept;
}

/** One table from several with the same columns and page numbers, and with no visitor in common. There is at least one. */
export function joinVisits<T extends Paths & Pick<Visits, 'visitor' | 'visitorCount'>>(pieces: T[]): T {
  const starts = new Int32Array(pieces.reduce((sum, { count }) => sum + count, 1));
  const visitor = new Int32Array(starts.length - 1);
  let path = 0;
  let visitorCount = 0;
  for (const piece of pieces) {
    const renumbered = new Int32Array(piece.visitorCount);
    for (let own = 0; own < piece.count; own++, path++) {
      starts[path + 1] = starts[path] + piece.starts[own + 1] - piece.starts[own];
      visitor[path] = (renumbered[piece.visitor[own]] ||= ++visitorCount) - 1;
    }
  }
  const table = mapColumns(pieces[0], starts, (kind, name) => kind.join(pieces.map((piece) => piece[name])));
  return { ...table, visitor, visitorCount };
}

const EVIDENCE_COLUMNS = [
  'visitor',
  'visitorCount',
  'visitorHash',
  'audience',
  'value',
  'isCut',
  'standing',
  'stepAudience',
] as const;

/** All that evidence needs to know of the visits, and so all that Spark holds of them. */
export type VisitorPaths = Paths & Pick<Visits, (typeof EVIDENCE_COLUMNS)[number]>;

export function visitorPaths(visits: VisitorPaths): VisitorPaths {
  return withColumns(visits, ...EVIDENCE_COLUMNS);
}
