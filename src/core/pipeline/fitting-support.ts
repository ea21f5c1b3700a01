import { partsOf } from '../mining/support.ts';
import { toProblem } from '../problem.ts';
import type { Support } from '../settings/kinds.ts';
import { defaultSettings, type Settings } from '../settings/settings.ts';

export interface Fitted<T> {
  value: T;
  /** The support that was used, where too many sequences reach that of the settings. */
  raisedSupport: Support | null;
}

/** The length that a default search falls back to. */
export const PAIRS_ONLY = 2;
/** Above this presence a table holds only what nearly everyone does, and pairs of pages tell far more. */
const HIGHEST_USEFUL_SHARE = 0.1;

/** Whether the length may give way: only where neither it nor the support was chosen. */
export function mayShorten({ minSupport, minLength, maxLength }: Settings, keepsLength = false): boolean {
  return (
    !keepsLength && minSupport === null && maxLength === defaultSettings.maxLength && minLength <= PAIRS_ONLY
  );
}

export function isTooHigh(support: Support, visits: number): boolean {
  const { share, count } = partsOf(support);
  return Math.max(share, count / visits) > HIGHEST_USEFUL_SHARE;
}

/** Searches again at a support that fits, where the first search finds too many. One that was asked for stays, unless `raisesAny`. */
export async function atFittingSupport<T>(
  settings: Settings,
  search: (settings: Settings) => Promise<T>,
  raisesAny = false,
  accepts: (support: Support) => boolean = () => true,
): Promise<Fitted<T>> {
  try {
    return { value: await search(settings), raisedSupport: null };
  } catch (error) {
    const { fittingSupport } = toProblem(error);
    if (!fittingSupport || !(raisesAny || settings.minSupport === null) || !accepts(fittingSupport))
      throw error;
    // The support in place of the default comes from a sample, and may itself be too low.
    const { value, raisedSupport } = await atFittingSupport(
      { ...settings, minSupport: fittingSupport },
      search,
      true,
    );
    return { value, raisedSupport: raisedSupport ?? fittingSupport };
  }
}
