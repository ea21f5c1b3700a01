import { Copy } from 'lucide-react';
import { memo, useEffect, useState, type ReactNode } from 'react';
import { describeCertainty, describeFinding } from '../../../core/findings/sentences.ts';
import { sequenceKey } from '../../../core/findings/sequence-names.ts';
import { showFlow } from '../../funnel/flow/show-flow.ts';
import { PlanButton } from '../../advice/buttons.tsx';
import { endDrag, toggleChosen, typeNote, useAnalysis } from '../../state/analysis.ts';
import { useNameOf, useSay } from '../../state/names.ts';
import { noteOn } from '../../state/notes.ts';
import { copyText } from '../../state/notices.ts';
import { selectSequence, useView } from '../../state/view.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Checkbox, TextArea } from '../../ui/inputs.tsx';
import { Panel } from '../../ui/panel.tsx';
import { useComparison, useCounting, useFigures, useIsTicked } from '../answers.ts';
import { CloserLook, type Look } from '../closer/closer-look.tsx';
import styles from './selected.module.css';
import { SequenceFigures } from './sequence-figures.tsx';

/** The analyst's note on a sequence, once it is ticked. It stays when the tick goes. */
export function Note({ pages }: { pages: string[] }): ReactNode {
  const note = useAnalysis((analysis) => noteOn(analysis, pages));
  if (note === undefined) return null;
  return (
    <div className={styles.note}>
      <TextArea
        rows={1}
        aria-label="Your note"
        placeholder="A note for its slide and the report"
        value={note}
        onChange={({ target }) => typeNote(pages, target.value)}
        onBlur={endDrag}
      />
    </div>
  );
}

export const SelectedPanel = memo(function SelectedPanel(): ReactNode {
  const say = useSay();
  const pages = useView((view) => view.selected);
  const { answer: figures, isCurrent, problem } = useFigures(pages);
  const isTicked = useIsTicked(pages ?? []);
  const nameOf = useNameOf('whole');
  const peers = useComparison();
  const counting = useCounting();
  const [look, setLook] = useState<Look | null>(null);

  // Once its pages are grouped, renamed or ignored, "no visit has it" would be false of the site.
  const isOfOtherVisits = useView(({ selectedIn, status }) => selectedIn !== status?.recipe);
  const isGone = isOfOtherVisits && isCurrent && figures?.finding.visits === 0;
  useEffect(() => {
    if (isGone) selectSequence(null);
  }, [isGone]);

  if (!pages || !figures) {
    const missing =
      'This results file has no figures for that sequence. Counting it needs the visits themselves.';
    return (
      <Panel title="Selected sequence">
        <p className={styles.faint}>
          {pages
            ? (problem?.message ?? (isCurrent ? missing : 'Counting…'))
            : 'Pick a sequence to see its figures.'}
        </p>
      </Panel>
    );
  }

  const { finding, orderMatters, leaving, explainedBy } = figures;
  const isOther = sequenceKey(finding.pages) !== sequenceKey(pages);
  const asText = (): string =>
    `${describeFinding(finding, { nameOf, orderMatters, leaving, counting })} ${describeCertainty(finding, { peers, explainedBy, say })}`;
  return (
    <Panel
      title="Selected sequence"
      flush
      aria-busy={!isCurrent}
      actions={
        <>
          <Checkbox className={styles.tick} checked={isTicked} onChange={() => toggleChosen(pages)}>
            Tick
          </Checkbox>
          <IconButton
            size="small"
            label="Copy as text"
            disabled={isOther}
            onClick={() => copyText(asText(), 'Finding')}
          >
            <Copy />
          </IconButton>
        </>
      }
    >
      <div className={styles.selected}>
        <div className={styles.scroller} data-stale={isOther}>
          <SequenceFigures figures={figures} />
        </div>
        <Note pages={pages} />
        <div className={styles.questions}>
          <Button size="small" onClick={() => setLook('visits')}>
            {say('Show me those visits')}
          </Button>
          <Button size="small" onClick={() => setLook('segments')}>
            Break down
          </Button>
          <Button size="small" onClick={() => setLook('compare')}>
            Compare paths
          </Button>
          {finding.verdict === 'confirmed' && !finding.forcedStep && (
            <PlanButton subject={{ sequence: finding.pages }} />
          )}
          <Button size="small" onClick={() => showFlow({ pages, direction: 'after' })}>
            Flow
          </Button>
        </div>
      </div>
      {look && <CloserLook pages={pages} look={look} onLook={setLook} />}
    </Panel>
  );
});
