import type { Step } from '../../mining/match.ts';
import type { Population } from '../population.ts';
import { testSequences, type Design, type Tested } from './design.ts';
import type { Likeness } from './spells.ts';
import { liesIn, sectionAround } from './steps.ts';

/** With enough visits a difference of a few per cent holds too, but nobody would act on it. */
const LARGE_RATIO = 1.25;

/** The z-score by which a finding must differ from each of its simpler forms: 2.5%, one-sided. */
const DIFFERS = 1.96;

/** Whether a ratio is far enough from 1. Where most visits convert, that of the visits that do not may be instead. */
export function isLarge({ compared, expected, zScore }: Tested, ratio: number): boolean {
  const ofOthers = (compared - ratio * expected) / (compared - expected);
  const [up, down] = zScore > 0 ? [ratio, ofOthers] : [ofOthers, ratio];
  return up >= LARGE_RATIO || down <= 1 / LARGE_RATIO;
}

/** What a sequence must differ from to be a finding of its own: itself less a step, or with a step's whole section. */
export function simplerForms(steps: Step[], { sections, likeness }: Design): Step[][] {
  return steps.flatMap((step, at) => {
    // Under a gap limit, a visit with the sequence may lack it less a middle step.
    const canDrop = steps.length > 1 && (likeness.maxGap === Infinity || at === 0 || at === steps.length - 1);
    const section = sectionAround(step, sections);
    return [
      ...(canDrop ? [steps.toSpliced(at, 1)] : []),
      ...(section ? [steps.with(at, section.pages)] : []),
    ];
  });
}

/** Whether each step of `inner` is one of `outer`, or the section of one, in order. */
export function isSimplerThan(inner: Step[], outer: Step[]): boolean {
  let found = 0;
  for (const step of outer) if (found < inner.length && liesIn(step, inner[found])) found++;
  return found === inner.length;
}

/** The like visits that are at the same point of a simpler form: past it, or on its last step. */
function among(steps: Step[], form: Step[]): Likeness['among'] {
  const isPrefix = form.length < steps.length && form.every((step, at) => step === steps[at]);
  return isPrefix ? { after: form } : { after: form.slice(0, -1), on: form.at(-1) };
}

/** Whether a sequence differs from each of its simpler forms, and so is a finding of its own. */
export async function isOfItsOwn(population: Population, design: Design, own: Tested): Promise<boolean> {
  const { steps, zScore, low, high } = own;
  const forms = simplerForms(steps, design);
  const lists = forms.map((form) => ({ sequences: [steps], narrower: { among: among(steps, form) } }));
  const within = (await testSequences(population, design, lists)).flat();
  const open = forms.filter((_, at) => {
    const test = within[at];
    return !(test.zScore * Math.sign(zScore) >= DIFFERS && isLarge(test, test.observed / test.expected));
  });
  if (open.length === 0) return true;
  // Within a form there may be too few like visits. A ratio far beyond the form's own will then do.
  const [tests] = await testSequences(population, design, [{ sequences: open }]);
  return tests.every(({ observed, expected }) =>
    zScore > 0 ? low >= (LARGE_RATIO * observed) / expected : high <= observed / expected / LARGE_RATIO,
  );
}
