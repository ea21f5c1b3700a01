import { enlarged } from '../util/arrays.ts';
import type { Paths } from '../visits/visits.ts';

/** A page, or a section: several pages of which any will do. No path has a negative page. */
export type Step = number | number[];

/** Sequences as a tree of their prefixes, depth first. The miner's tree is one, with pages for its steps. */
export interface StepTree {
  size: number;
  /** -1 for a first step. */
  parent: Int32Array;
  page: ArrayLike<Step>;
}

/** The node of the empty sequence. */
export const ROOT = -1;

export function pagesOf(step: Step): number[] {
  return typeof step === 'number' ? [step] : step;
}

/** The tree of some sequences, and the node of each. Two sections are the same step only if they are one array. */
export function treeOf(sequences: Step[][]): { tree: StepTree; nodes: number[] } {
  interface Prefix {
    node: number;
    next: Map<Step, Prefix>;
  }
  const root: Prefix = { node: ROOT, next: new Map() };
  const ends = sequences.map((steps) =>
    steps.reduce((prefix: Prefix, step) => {
      const longer = prefix.next.get(step) ?? { node: ROOT, next: new Map() };
      prefix.next.set(step, longer);
      return longer;
    }, root),
  );
  const parent: number[] = [];
  const page: Step[] = [];
  const pending: [Prefix, Step, Prefix][] = [];
  for (let last: Prefix | undefined = root; last;) {
    for (const [step, longer] of last.next) pending.push([last, step, longer]);
    const [before, step, prefix] = pending.pop() ?? [];
    if (before && step !== undefined && prefix) {
      prefix.node = page.push(step) - 1;
      parent.push(before.node);
    }
    last = prefix;
  }
  const tree = { size: page.length, parent: Int32Array.from(parent), page };
  return { tree, nodes: ends.map(({ node }) => node) };
}

/** Where a section's pages lie among all. Names are in order, so those of a folder are mostly one run of numbers. */
interface Extent {
  first: number;
  last: number;
  isRun: boolean;
  /** The same for sections with the same pages, since one comes to a thread as a new array each time. */
  key: string;
}

const extents = new WeakMap<number[], Extent>();

function extentOf(section: number[]): Extent {
  let extent = extents.get(section);
  if (extent) return extent;
  const first = section.reduce((least, page) => Math.min(least, page), Infinity);
  const last = section.reduce((most, page) => Math.max(most, page), -1);
  const isRun = section[0] >= 0 && section.every((page, at) => page === first + at);
  extent = { first, last, isRun, key: isRun ? `${first}-${last}` : section.join() };
  extents.set(section, extent);
  return extent;
}

/** Follows a tree through the paths. Each sequence is looked for only after the places where its prefix ends. */
class Matcher {
  /** A stack of pairs: a path, and a position in `pages` at which a sequence ends. */
  places = new Int32Array(1024);
  /** By node plus 1: its pairs. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Tables of paths come in many shapes, and each new one would make V8 compile the loops again. */
  private readonly paths: Pick<Paths, 'count' | 'starts' | 'pages'>;
  private readonly tree: StepTree;
  private readonly maxGap: number;
  /** By node plus 1: its first child, its next sibling, and the top of the stack once its children are on it. */
  private readonly firstChild: Int32Array;
  private readonly nextSibling: Int32Array;
  private readonly top: Int32Array;
  /** By node plus 1: the last path that it was seen in, plus 1. */
  private readonly lastPath: Int32Array;
  /** One scan finds at most every view. Room that is never written to takes no real memory. */
  private readonly found: Int32Array;
  /** By page: the node plus 1 that it would complete, or 0. */
  private readonly completes: Int32Array;

  constructor(paths: Paths, tree: StepTree, maxGap: number) {
    const byNode = (): Int32Array => new Int32Array(tree.size + 1);
    this.paths = { count: paths.count, starts: paths.starts, pages: paths.pages };
    this.tree = tree;
    this.maxGap = maxGap;
    this.from = byNode();
    this.to = byNode();
    this.firstChild = byNode();
    this.nextSibling = byNode();
    this.top = byNode();
    this.lastPath = byNode();
    this.found = new Int32Array(tree.size > 0 ? 2 * paths.starts[paths.count] + 2 : 0);
    this.completes = new Int32Array(paths.pageCount);
    for (let slot = tree.size; slot > 0; slot--) {
      this.nextSibling[slot] = this.firstChild[tree.parent[slot - 1] + 1];
      this.firstChild[tree.parent[slot - 1] + 1] = slot;
    }
  }

  /** Finds the places of a node's children. They replace those below its earlier siblings. */
  extend(node: number): void {
    const { tree, top } = this;
    const slot = node + 1;
    if (this.firstChild[slot] === 0) return;
    top[slot] = node === ROOT ? 0 : top[tree.parent[node] + 1];
    let waiting: number[] = [];
    const ofPages: number[] = [];
    for (let child = this.firstChild[slot]; child > 0; child = this.nextSibling[child])
      (typeof tree.page[child - 1] === 'number' ? ofPages : waiting).push(child);
    // Sections go first, so that their many pages need not be looked at one by one.
    waiting = waiting.concat(ofPages);
    // One scan serves all steps that have no page in common. One that has waits for a later scan.
    while (waiting.length > 0) {
      const marked: number[] = [];
      const later: number[] = [];
      for (const child of waiting) {
        const isFree = this.isFree(tree.page[child - 1], marked);
        if (isFree) this.mark(child, child);
        (isFree ? marked : later).push(child);
      }
      this.place(slot, marked);
      waiting = later;
    }
  }

  /** For a section, `marked` holds sections only. Those whose pages interleave count as overlapping. */
  private isFree(step: Step, marked: number[]): boolean {
    if (typeof step === 'number') return !this.completes[step];
    const { first, last } = extentOf(step);
    return marked.every((child) => {
      const other = extentOf(this.tree.page[child - 1] as number[]);
      return other.first > last || first > other.last;
    });
  }

  private place(slot: number, children: number[]): void {
    const { from, to, top } = this;
    const size = this.scan(slot);
    for (const child of children) {
      const length = to[child];
      from[child] = to[child] = top[slot];
      top[slot] += length;
    }
    if (top[slot] > this.places.length) this.places = enlarged(this.places, 2 * top[slot]);
    this.deal(size);
    for (const child of children) this.mark(child, 0);
  }

  /** Moves what a scan found to the children that it completes. */
  private deal(size: number): void {
    const { found, places, to, completes } = this;
    const { pages } = this.paths;
    for (let place = 0; place < size; place += 2) {
      const child = completes[pages[found[place + 1]]];
      const at = to[child];
      places[at] = found[place];
      places[(at + 1) | 0] = found[place + 1];
      to[child] = at + 2;
    }
  }

  private mark(child: number, value: number): void {
    const step = this.tree.page[child - 1];
    const { completes } = this;
    if (typeof step === 'number') {
      if (step >= 0) completes[step] = value;
    } else if (extentOf(step).isRun) completes.fill(value, step[0], step[0] + step.length);
    else for (const page of step) completes[page] = value;
  }

  /** Lists the marked children's places in `found`, and counts each one's. Without a gap limit, a path's first will do. */
  private scan(slot: number): number {
    const { places, found, to, lastPath, completes, maxGap } = this;
    const { count, starts, pages } = this.paths;
    const keepsAll = maxGap < Infinity;
    const reach = keepsAll && slot > 0 ? Math.min(maxGap + 1, pages.length) : pages.length;
    const last = slot === 0 ? 2 : to[slot];
    let size = 0;
    for (let place = this.from[slot], at = 0; place < last; place += 2) {
      // First steps are looked for in one run through all paths, which is much quicker than many short runs.
      let path = slot === 0 ? 0 : places[place];
      const after = slot === 0 ? starts[0] : places[place + 1] + 1;
      const end = after + Math.min(starts[slot === 0 ? count : path + 1] - after, reach);
      for (at = Math.max(at, after); at < end; at++) {
        const child = completes[pages[at]];
        if (child === 0) continue;
        while (starts[path + 1] <= at) path++;
        const stamp = keepsAll ? -1 : path + 1;
        // Written whether it counts or not, since a branch here is often mispredicted.
        const step = Number(lastPath[child] !== stamp) << 1;
        lastPath[child] = path + 1;
        found[size] = path;
        found[size + 1] = at;
        size += step;
        to[child] += step;
      }
    }
    return size;
  }
}

/** Pairs of a path that contains the sequence and the position in `pages` at which it is first complete, by path. */
export type Completions = Int32Array;

type Take = (node: number, completions: Completions) => void;

/** A sequence's completions, if they were kept, and the same for each longer sequence by its next step. */
interface Known {
  completions?: Completions;
  next: Map<number | string, Known>;
}

/** `room` is how many more numbers may be kept. */
const memories = new WeakMap<Paths, { root: Known; maxGap: number; room: number }>();
const KEPT_PER_VIEW = 4;

/** For paths in which the same sequences are looked for again and again. It lasts as long as the paths do. */
export function rememberCompletions(paths: Paths, maxGap: number): void {
  memories.set(paths, { root: { next: new Map() }, maxGap, room: KEPT_PER_VIEW * paths.starts[paths.count] });
}

/** The one matcher. Gives each node's completions in turn, which hold only until `take` returns. */
export function forEachNode(paths: Paths, tree: StepTree, maxGap: number, take: Take): void {
  const memory = memories.get(paths);
  if (memory?.maxGap !== maxGap) return matchTree(paths, tree, maxGap, take);
  const known: Known[] = [];
  for (let node = 0; node < tree.size; node++) {
    const { next } = known[tree.parent[node]] ?? memory.root;
    const step = tree.page[node];
    const key = typeof step === 'number' ? step : extentOf(step).key;
    known.push(next.get(key) ?? { next: new Map() });
    next.set(key, known[node]);
  }
  if (known.every(({ completions }) => completions))
    return known.forEach(({ completions }, node) => take(node, completions!));
  matchTree(paths, tree, maxGap, (node, completions) => {
    if (!known[node].completions && completions.length <= memory.room) {
      known[node].completions = completions.slice();
      memory.room -= completions.length;
    }
    take(node, known[node].completions ?? completions);
  });
}

function matchTree(paths: Paths, tree: StepTree, maxGap: number, take: Take): void {
  const matcher = new Matcher(paths, tree, maxGap);
  matcher.extend(ROOT);
  for (let node = 0; node < tree.size; node++) {
    matcher.extend(node);
    const { places, from, to } = matcher;
    let end = to[node + 1];
    if (maxGap < Infinity) {
      // Its children have been found, so only the first place in each path is still needed.
      end = from[node + 1];
      for (let place = end, path = -1; place < to[node + 1]; place += 2) {
        if (places[place] === path) continue;
        places[end++] = path = places[place];
        places[end++] = places[place + 1];
      }
    }
    take(node, places.subarray(from[node + 1], end));
  }
}

/** Makes something of each sequence's completions. Every path contains the empty sequence, from before its start. */
export function mapCompletions<T>(
  paths: Paths,
  sequences: Step[][],
  maxGap: number,
  make: (completions: Completions) => T,
): T[] {
  const { tree, nodes } = treeOf(sequences);
  const wanted = new Set(nodes);
  const made = new Map<number, T>();
  forEachNode(paths, tree, maxGap, (node, completions) => {
    if (wanted.has(node)) made.set(node, make(completions));
  });
  if (wanted.has(ROOT)) {
    const root: Partial<Known> = memories.get(paths)?.root ?? {};
    made.set(ROOT, make((root.completions ??= beforeEveryPath(paths))));
  }
  return nodes.map((node) => made.get(node) as T);
}

function beforeEveryPath({ count, starts }: Paths): Completions {
  const completions = new Int32Array(2 * count);
  for (let path = 0; path < count; path++) {
    completions[2 * path] = path;
    completions[2 * path + 1] = starts[path] - 1;
  }
  return completions;
}

/** For each sequence, a bit per path that contains it: path `i` is bit `i & 31` of word `i >>> 5`. */
export function matchSequences(paths: Paths, sequences: Step[][], maxGap: number): Uint32Array[] {
  return mapCompletions(paths, sequences, maxGap, (completions) => {
    const bits = new Uint32Array(Math.ceil(paths.count / 32));
    for (let at = 0; at < completions.length; at += 2) bits[completions[at] >>> 5] |= 1 << completions[at];
    return bits;
  });
}

export function hasMatch(bits: Uint32Array, path: number): boolean {
  return ((bits[path >>> 5] >>> path) & 1) === 1;
}

/** Calls `visit` with each path whose bit is set, in order. */
export function forEachMatch(bits: Uint32Array, visit: (path: number) => void): void {
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1) {
      visit(word * 32 + 31 - Math.clz32(rest & -rest));
    }
  }
}

/** The positions of the sequence's steps in its earliest-ending placement, or null if the pages do not contain it. */
export function placeSequence(pages: ArrayLike<number>, sequence: Step[], maxGap: number): number[] | null {
  if (sequence.length === 0) return [];
  interface Placement {
    at: number;
    before: Placement | undefined;
  }
  const latest: (Placement | undefined)[] = sequence.map(() => undefined);
  for (let at = 0; at < pages.length && !latest.at(-1); at++) {
    for (let step = sequence.length - 1; step >= 0; step--) {
      if (!pagesOf(sequence[step]).includes(pages[at]) || (latest[step] && maxGap === Infinity)) continue;
      const before = step > 0 ? latest[step - 1] : undefined;
      if (step === 0 || (before && at - before.at - 1 <= maxGap)) latest[step] = { at, before };
    }
  }
  const positions: number[] = [];
  for (let step = latest.at(-1); step; step = step.before) positions.push(step.at);
  return positions.length > 0 ? positions.reverse() : null;
}
