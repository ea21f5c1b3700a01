import { sumBy } from '../core/util/arrays.ts';

/** Up to here a copy takes a few milliseconds. */
const MOST_COPIED_BYTES = 8_000_000;

function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const inner of Array.isArray(value) ? value : Object.values(value)) buffersIn(inner, found);
  }
  return found;
}

/**
 * The buffers of a job's output, if they are too large to copy. Once a thread has moved one away, V8 checks for that
 * at every use of every typed array, which makes its loops a fifth slower for good. So the pool then replaces it.
 */
export function buffersToMove(output: unknown): ArrayBuffer[] {
  const buffers = [...buffersIn(output, new Set())];
  return sumBy(buffers, ({ byteLength }) => byteLength) > MOST_COPIED_BYTES ? buffers : [];
}
