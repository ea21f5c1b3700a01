import { gather } from '../util/arrays.ts';

/** Some ranks, rising: the start and then the end of each unbroken span of them. A filter leaves few spans of many ranks. */
export type Spans = number[];

export function addSpan(spans: Spans, from: number, to: number): void {
  if (spans.length > 0 && spans[spans.length - 1] === from) spans[spans.length - 1] = to;
  else spans.push(from, to);
}

export function countRanks(spans: Spans): number {
  let count = 0;
  for (let at = 0; at < spans.length; at += 2) count += spans[at + 1] - spans[at];
  return count;
}

/** The first so many ranks. */
export function firstRanks(spans: Spans, most: number): Spans {
  const first: Spans = [];
  for (let at = 0, left = most; at < spans.length && left > 0; at += 2) {
    first.push(spans[at], Math.min(spans[at + 1], spans[at] + left));
    left -= spans[at + 1] - spans[at];
  }
  return first;
}

/** The entries of `order` at these ranks. One span is not copied, so the result is only for reading. */
export function nodesAt(order: Int32Array, spans: Spans): Int32Array {
  if (spans.length === 2) return order.subarray(spans[0], spans[1]);
  const runs = { from: new Int32Array(spans.length / 2), to: new Int32Array(spans.length / 2 + 1) };
  for (let run = 0; run < runs.from.length; run++) {
    runs.from[run] = spans[2 * run];
    runs.to[run + 1] = runs.to[run] + spans[2 * run + 1] - spans[2 * run];
  }
  return gather(order, runs);
}

/** A 1 at each of these ranks. The last entry, for nodes that have no rank, is 0. */
export function markRanks(order: Int32Array, spans: Spans): Uint8Array {
  const marks = new Uint8Array(order.length + 1);
  for (let at = 0; at < spans.length; at += 2) marks.fill(1, spans[at], spans[at + 1]);
  return marks;
}
