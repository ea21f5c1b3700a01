import { countOf, formatSequence } from '../core/format.ts';
import type { GaveWay } from '../core/pipeline/dataset.ts';
import { formatSetting, type Settings } from '../core/settings/settings.ts';
import { sayFor } from '../core/unit.ts';
import { formatStage, stagesOf, type ForcedStep } from '../core/visits/forced.ts';
import type { Call } from './command.ts';

// Notes that several commands give.

/** The funnel in order, the closing pages, and where visits stop. */
export function describeForced(forced: ForcedStep[], stoppedAt: string[]): string {
  const stages = stagesOf(forced);
  const closing = forced.filter(({ stage }) => stage === null).map(({ page }) => page);
  const stopsAtAll =
    stoppedAt.length === forced.length && forced.every(({ page }) => stoppedAt.includes(page));
  return [
    stages.length > 0 && `Funnel: ${formatSequence(stages.map(formatStage))}.`,
    closing.length > 0 && `Closing pages: ${closing.join(', ')}.`,
    stoppedAt.length === 0
      ? 'These forced steps give the outcome away, so sequences with one are marked. --stop-at-forced ends every visit before them.'
      : `Visits stop before ${stopsAtAll ? 'these forced steps' : stoppedAt.join(', ')}. --no-stop-at-forced keeps them.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeAbsent(pattern: string, nearest: string[], settings: Settings): string {
  return sayFor(settings)
    .span`No visit has "${pattern}" before its goal.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}` : ''}`;
}

export function noteGaveWay(
  { raisedSupport: support, shortenedTo = null }: Pick<GaveWay, 'raisedSupport'> & Partial<GaveWay>,
  { note, settings }: Call,
): void {
  if (shortenedTo !== null)
    note(
      `Too many longer sequences reach the default minimum support, so these have at most ${shortenedTo} pages. Key findings can still be longer. --top 100 --min-support 1 finds the strongest of any rarity.`,
    );
  if (support === null) return;
  const used =
    'share' in support
      ? formatSetting('minSupport', support)[0]
      : countOf(support.count, sayFor(settings)('visit'));
  note(
    `Too many sequences reach the default minimum support, so it was raised to ${used}. A lower --max-length allows a lower one.`,
  );
}
