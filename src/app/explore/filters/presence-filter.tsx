import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../../core/format.ts';
import type { Thresholds } from '../../../core/mining/search.ts';
import { thresholdsFor } from '../../../core/mining/support.ts';

import type { Say } from '../../../core/unit.ts';
import { minimumPresence, supportAt, type Stops } from '../../../core/views/stops.ts';
import { dragSettings, useAnalysis } from '../../state/analysis.ts';
import { useSay } from '../../state/names.ts';
import { useView } from '../../state/view.ts';
import { useTotals } from '../answers.ts';
import { FilterHead, TypedSetting } from './filter-parts.tsx';
import styles from './filters.module.css';
import { HistogramSlider } from './histogram-slider.tsx';

const HINT =
  'The share of visits that must have a sequence: of the converted visits, or of the others. Type a share such as 2%, a number of visits, or both: Auto is 1% & 5. Lower it to search deeper.';

function describeThresholds({ converted, others, pooled }: Thresholds, say: Say): string {
  if (pooled < Infinity) return `At least ${countOf(pooled, say('visit'))}`;
  return `At least ${formatCount(converted)} converted or ${countOf(others, 'other')}`;
}

export function PresenceFilter({ stops }: { stops: Stops }): ReactNode {
  const say = useSay();
  const minSupport = useAnalysis(({ settings }) => settings.minSupport);
  const supportIn = useAnalysis(({ settings }) => settings.supportIn);
  const raised = useView((view) => view.status?.raisedSupport ?? null);
  const shortenedTo = useView((view) => view.status?.shortenedTo ?? null);
  const hasVisits = useView((view) => view.status?.hasVisits);
  const totals = useTotals();
  const value = minimumPresence(minSupport, totals);
  const text = describeThresholds(thresholdsFor(raised ?? minSupport, supportIn, totals), say);
  return (
    <div className={styles.filter}>
      <FilterHead title="Minimum presence" hint={say(HINT)}>
        <TypedSetting setting="minSupport" label="Presence at least" placeholder="Auto" size="wide" />
      </FilterHead>
      <HistogramSlider
        axis="presence"
        stops={stops}
        thumbs={[{ label: 'Minimum presence', value, text }]}
        onDrag={([presence]) =>
          dragSettings({
            minSupport: supportAt(presence, { minSupport, supportIn }, totals),
            // Leaving Auto must not bring back the longer sequences, which would push the presence far up.
            ...(shortenedTo !== null && { maxLength: shortenedTo }),
          })
        }
      />
      <p className={styles.caption}>{text}</p>
      {shortenedTo !== null && (
        <p role="status" className={styles.raised}>
          Sequences of up to {shortenedTo} pages only, as longer ones are too many. “Find the strongest” looks
          at those too.
        </p>
      )}
      {raised && (
        <p role="status" className={styles.raised}>
          Raised, as{' '}
          {hasVisits ? 'any lower gives more sequences than fit.' : 'the results file goes no lower.'}
        </p>
      )}
    </div>
  );
}
