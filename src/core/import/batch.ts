import { enlarged, type Growing } from '../util/arrays.ts';
import { BYTES_PER_UNIT, isSameBytes, QUOTE, spaceAt, textAt, viewOf, writeText } from '../util/utf8.ts';
import type { Row } from './row.ts';

/** The cell that stands for all that a row lacks. */
export const BLANK = 0;

/** Nearly every cell starts and ends with visible ASCII. */
function isTrim(bytes: Uint8Array, start: number, end: number): boolean {
  return (bytes[start] - 33) >>> 0 < 95 && (bytes[end - 1] - 33) >>> 0 < 95;
}

/** Bytes are searched four at a time, so a search may look past the last. */
const SLACK = 4;

/**
 * Consecutive rows, with each cell as a numbered range of UTF-8 bytes. Making a string of every cell would
 * cost more than all else in reading. A batch is filled again and again, so nothing may keep hold of it.
 */
export class Batch {
  bytes = new Uint8Array(1024);
  view = viewOf(this.bytes);
  /** The bytes in use. */
  size = 0;
  starts = new Int32Array(64);
  ends = new Int32Array(64);
  /** Where a cell's quotes are still escaped, the byte that does it; else 0. */
  escapes = new Uint8Array(64);
  cells = 1;
  /** Row `i` has the cells from `firsts[i]` up to `firsts[i + 1]`. */
  firsts = new Int32Array(64).fill(1);
  rows = 0;
  /** Why a row has no cells, where that is a fault. */
  readonly faults = new Map<number, string>();

  /**
   * Set where a format writes each different value once. The first `cells` cells stay as they are for as long as
   * this is the same object, so what is learnt of one holds for later rows.
   */
  lasting: { cells: number } | null = null;

  clear(): void {
    this.lasting = null;
    [this.size, this.cells, this.rows] = [0, 1, 0];
    this.faults.clear();
  }

  /** Makes room for this many more bytes, and this many more cells or rows. */
  reserve(bytes: number, cells: number): void {
    if (this.size + bytes + SLACK > this.bytes.length) {
      this.bytes = enlarged(this.bytes.subarray(0, this.size), 2 * this.size + bytes + SLACK);
      this.view = viewOf(this.bytes);
    }
    const room = Math.max(this.cells, this.rows) + cells + 2;
    if (room <= this.starts.length) return;
    const length = Math.max(room + (room >> 3), 2 * this.starts.length);
    this.starts = enlarged(this.starts, length);
    this.ends = enlarged(this.ends, length);
    this.escapes = enlarged(this.escapes, length);
    this.firsts = enlarged(this.firsts, length);
  }

  /** Holds a text's bytes instead of the old rows, with room for any cells that it may be split into. */
  write(text: string): void {
    this.clear();
    this.reserve(BYTES_PER_UNIT * text.length, text.length);
    this.size = writeText(this.bytes, 0, text);
  }

  /** Makes a cell of the bytes that were written after those in use, up to `end`. */
  keep(end: number): number {
    this.starts[this.cells] = this.size;
    this.ends[this.cells] = this.size = end;
    this.escapes[this.cells] = 0;
    return this.cells++;
  }

  add(text: string): number {
    this.reserve(BYTES_PER_UNIT * text.length, 1);
    return this.keep(writeText(this.bytes, this.size, text));
  }

  /** A new cell of two others, with a byte between them. */
  join(first: number, between: number, second: number): number {
    this.reserve(this.length(first) + 1 + this.length(second), 1);
    const { bytes, starts, ends } = this;
    let end = this.size;
    for (let at = starts[first], last = ends[first]; at < last; at++) bytes[end++] = bytes[at];
    bytes[end++] = between;
    for (let at = starts[second], last = ends[second]; at < last; at++) bytes[end++] = bytes[at];
    return this.keep(end);
  }

  /** A new cell of several others. */
  concat(cells: number[]): number {
    this.reserve(
      cells.reduce((sum, cell) => sum + this.length(cell), 0),
      1,
    );
    const { bytes, starts, ends } = this;
    let end = this.size;
    for (const cell of cells) for (let at = starts[cell]; at < ends[cell]; at++) bytes[end++] = bytes[at];
    return this.keep(end);
  }

  /** Makes a row of the cells that came since the last one. */
  endRow(): void {
    this.firsts[++this.rows] = this.cells;
  }

  /** Holds these rows instead of the old ones. */
  fill(rows: Row[]): this {
    this.clear();
    for (const row of rows) {
      if (Array.isArray(row)) {
        this.reserve(0, row.length + 1);
        for (const text of row)
          if (text === '') this.keep(this.size);
          else this.add(text);
      } else {
        this.reserve(0, 1);
        this.faults.set(this.rows, row.unreadable);
      }
      this.endRow();
    }
    return this;
  }

  width(row: number): number {
    return this.firsts[row + 1] - this.firsts[row];
  }

  /** The trimmed cell. It is blank where the row is short, or the file lacks the column (place -1). */
  cell(row: number, place: number): number {
    const cell = this.firsts[row] + place;
    return place < 0 || cell >= this.firsts[row + 1] ? BLANK : this.trimmed(cell);
  }

  /** Each row's `cell` at a place. The result is a part of `into`. */
  column(place: number, into: Growing<Int32Array>): Int32Array {
    const { bytes, starts, ends, escapes, firsts, rows } = this;
    const cells = into.range(0, rows);
    if (place < 0) return cells.fill(BLANK);
    for (let row = 0; row < rows; row++) {
      const cell = firsts[row] + place;
      if (cell >= firsts[row + 1] || starts[cell] === ends[cell]) cells[row] = BLANK;
      else
        cells[row] = isTrim(bytes, starts[cell], ends[cell]) && escapes[cell] === 0 ? cell : this.tidy(cell);
    }
    return cells;
  }

  /** The cell without the space around it, or else the blank one. */
  trimmed(cell: number): number {
    const start = this.starts[cell];
    const end = this.ends[cell];
    if (start === end) return BLANK;
    return isTrim(this.bytes, start, end) && this.escapes[cell] === 0 ? cell : this.tidy(cell);
  }

  length(cell: number): number {
    return this.ends[cell] - this.starts[cell];
  }

  isSame(cell: number, other: number): boolean {
    const { view, starts } = this;
    const length = this.length(cell);
    return (
      cell === other ||
      (length === this.length(other) && isSameBytes(view, starts[cell], view, starts[other], length))
    );
  }

  text(cell: number): string {
    this.unescape(cell);
    return cell === BLANK ? '' : textAt(this.bytes, this.starts[cell], this.ends[cell]);
  }

  texts(row: number): string[] {
    return Array.from({ length: this.width(row) }, (_, place) => this.text(this.firsts[row] + place));
  }

  /** Whether the row has a cell that is not blank, from this place on. */
  isFilled(row: number, from: number): boolean {
    for (let place = from; place < this.width(row); place++) if (this.cell(row, place) !== BLANK) return true;
    return false;
  }

  private unescape(cell: number): void {
    const { bytes } = this;
    const escape = this.escapes[cell];
    if (escape === 0) return;
    let end = this.starts[cell];
    for (let at = end; at < this.ends[cell]; at++) {
      if (bytes[at] === escape && (bytes[at + 1] === QUOTE || bytes[at + 1] === escape)) at++;
      bytes[end++] = bytes[at];
    }
    this.ends[cell] = end;
    this.escapes[cell] = 0;
  }

  private tidy(cell: number): number {
    this.unescape(cell);
    const { bytes } = this;
    let start = this.starts[cell];
    let end = this.ends[cell];
    while (start < end && spaceAt(bytes, start) > 0) start += spaceAt(bytes, start);
    while (start < end) {
      let last = end - 1;
      while ((bytes[last] & 0xc0) === 0x80) last--;
      if (spaceAt(bytes, last) === 0) break;
      end = last;
    }
    this.starts[cell] = start;
    this.ends[cell] = end;
    return start < end ? cell : BLANK;
  }
}

export const BATCH_ROWS = 1000;

/** Makes rows of items a batch at a time, so that not all of them exist at once. */
export function* inBatches<Item>(items: Item[], toRows: (item: Item) => Row[]): Generator<Batch> {
  const batch = new Batch();
  for (let at = 0; at < items.length; at += BATCH_ROWS)
    yield batch.fill(items.slice(at, at + BATCH_ROWS).flatMap((item) => toRows(item)));
}
