const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Up to here a loop beats a call of the encoder. */
const SHORT = 96;
/** The most bytes that a unit of a string takes. */
export const BYTES_PER_UNIT = 3;

/** Writes a text where there is room for it, and returns where it ends. */
export function writeText(bytes: Uint8Array, start: number, text: string): number {
  let at = 0;
  if (text.length <= SHORT)
    for (; at < text.length && text.charCodeAt(at) < 0x80; at++) bytes[start + at] = text.charCodeAt(at);
  return start + (at === text.length ? at : encoder.encodeInto(text, bytes.subarray(start)).written);
}

export function bytesOf(text: string): Uint8Array {
  return encoder.encode(text);
}

export function textAt(bytes: Uint8Array, start: number, end: number): string {
  return decoder.decode(bytes.subarray(start, end));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isSameBytes(
  view: DataView,
  start: number,
  other: DataView,
  otherStart: number,
  length: number,
): boolean {
  if (length < 4) {
    for (let at = 0; at < length; at++)
      if (view.getUint8(start + at) !== other.getUint8(otherStart + at)) return false;
    return true;
  }
  // From the end, where ids differ.
  for (let at = length - 4; at > 0; at -= 4)
    if (view.getInt32(start + at, true) !== other.getInt32(otherStart + at, true)) return false;
  return view.getInt32(start, true) === other.getInt32(otherStart, true);
}

export const TAB = 9;
export const LINE_FEED = 10;
export const SPACE = 32;
export const QUOTE = 34;
export const COMMA = 44;
export const POINT = 46;
export const BACKSLASH = 92;
const ZERO = 48;

/** Whether an odd number of backslashes comes just before this place. */
export function isEscaped(text: string, at: number): boolean {
  let first = at;
  while (text.charCodeAt(first - 1) === BACKSLASH) first--;
  return (at - first) % 2 === 1;
}

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

/** The number that the bytes from `start` up to `end` spell. They are all digits. */
export function numberAt(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 10 + bytes[at] - ZERO;
  return value;
}

/** Where the run of digits that begins at `start` ends, at `end` at the latest. */
export function digitsEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isDigit(bytes[at])) at++;
  return at;
}

/** The first bytes of all wider spaces, such as the no-break one. */
const WIDE_SPACE_LEADS = [0xc2, 0xe1, 0xe2, 0xe3, 0xef];

/** The length of the character at this place if `trim` would remove it, else 0. */
export function spaceAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  if (lead < 0x80) return lead === SPACE || (lead >= 9 && lead <= 13) ? 1 : 0;
  if (!WIDE_SPACE_LEADS.includes(lead)) return 0;
  const isShort = lead < 0xe0;
  const unit = isShort
    ? bytes[at + 1]
    : ((lead & 0xf) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
  return /\s/.test(String.fromCharCode(unit)) ? (isShort ? 2 : 3) : 0;
}
