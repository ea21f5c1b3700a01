import { describeView } from '../core/findings/view-sentences.ts';
import { countOf } from '../core/format.ts';
import { NO_VISIT_ID } from '../core/import/build/skips.ts';
import type { Skipped } from '../core/import/log.ts';
import { absentForced } from '../core/pipeline/funnel-pages.ts';
import type { Listener, PipelineInput } from '../core/pipeline/input.ts';
import { flagOf } from '../core/settings/settings.ts';
import { sayOf } from '../core/unit.ts';
import { describeCleaned, stillSkipped } from '../core/visits/cleaned.ts';
import { describeJoining } from '../core/visits/journey-facts.ts';
import { describeMoney } from '../core/visits/money-facts.ts';
import { describeSurprises, shortVisits } from '../core/visits/recipe-facts.ts';
import { fileSource } from '../node/files.ts';
import type { Call } from './command.ts';
import { wayOut } from './flags.ts';
import { describeAbsent, describeForced } from './notes.ts';

function describeSkipped({ reason, count, examples }: Skipped): string {
  const places = examples.map(({ file, row }, at) =>
    file === examples[at - 1]?.file ? String(row) : `${file}, row ${row}`,
  );
  const where = places.length === 0 ? '' : ` (${places.join(', ')}${count > places.length ? ', …' : ''})`;
  return `Skipped ${countOf(count, 'row')}: ${reason}${where}.`;
}

/** Puts what the early stages found on standard error. */
export function listenerOf({ note, settings }: Call): Listener {
  // The recipe may yet find a visit for these rows.
  let withoutVisit: Skipped[] = [];
  return {
    onRead: ({ skipped }) => {
      withoutVisit = skipped.filter(({ reason }) => reason === NO_VISIT_ID);
      for (const rows of skipped) if (!withoutVisit.includes(rows)) note(describeSkipped(rows));
    },
    onVisits: ({
      facts,
      visits,
      forced,
      found = forced,
      funnelVisits = visits,
      stoppedAt,
      listsCleaning,
    }) => {
      for (const rows of stillSkipped(withoutVisit, facts.cleaned.joinedRows)) note(describeSkipped(rows));
      for (const { setting, text } of listsCleaning ? [] : describeCleaned(facts.cleaned))
        note(
          `${text}. ${setting === 'eventsAsViews' ? '--event NAME makes one a step.' : `${flagOf(setting)} turns this off.`}`,
        );
      if (facts.journeys && !listsCleaning) note(describeJoining(facts.journeys).join(' '));
      const short = shortVisits(facts);
      if (short) note([short.message, wayOut(short) ?? []].flat().join(' '));
      // A typed order value takes the column's place.
      const money = describeMoney(
        settings.orderValue ? null : facts.money,
        facts.shape.converted,
        settings.currency,
      );
      for (const remark of listsCleaning ? [] : money.remarks) note(remark);
      for (const doubt of money.doubts) note([doubt.message, wayOut(doubt) ?? []].flat().join(' '));
      for (const surprise of describeSurprises(facts)) note(surprise);
      for (const { pattern, nearest } of absentForced(found, funnelVisits, settings))
        note(`Funnel: ${describeAbsent(pattern, nearest, settings)}`);
      const view = describeView(settings, { say: sayOf[settings.unit] });
      if (view !== null) note(view);
      if (stoppedAt.length > 0) note(describeForced(forced, stoppedAt));
    },
  };
}

/** A call as the pipeline takes it, for files on this machine. */
export function inputOf(call: Call): PipelineInput {
  const { files, settings, given, analysis, work } = call;
  return {
    sources: files.map(fileSource),
    settings,
    given,
    analysis,
    work,
    listener: listenerOf(call),
    keepsLength: 'maxLength' in given,
    nameOf: flagOf,
  };
}
