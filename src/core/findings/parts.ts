// Visits that lie in parts, on threads or on a cluster, with each visitor's visits in one part.
import { addInto } from '../util/arrays.ts';
import { joinVisits, type VisitorPaths } from '../visits/visits.ts';
import { addTables, forEachTable, type Table, type Trial } from './evidence/like-visits.ts';
import { measure, type Measure } from './evidence/measures.ts';
import { Judge } from './evidence/verdicts.ts';
import { drawSample, type Population, type SampleShares } from './population.ts';

export type Question =
  | { kind: 'sample'; shares: SampleShares }
  | { kind: 'total'; measures: Measure[] }
  | { kind: 'tables'; trials: Trial[] };

interface Answers {
  sample: VisitorPaths;
  total: Float64Array[];
  tables: Table[][];
}

export type Answer = Answers[Question['kind']];

function tablesOf(parts: VisitorPaths[], trial: Trial): Table[] {
  const sums: Table[] = [];
  for (const visits of parts) {
    let at = 0;
    forEachTable(visits, trial, (table) => {
      sums[at] = at < sums.length ? addTables(sums[at], table) : table.slice();
      at++;
    });
  }
  return sums;
}

/** What one or more parts say together. It shares no array with them. */
export function answerOf(parts: VisitorPaths[], question: Question): Answer {
  if (question.kind === 'tables') return question.trials.map((trial) => tablesOf(parts, trial));
  if (question.kind === 'sample')
    return joinVisits(parts.map((visits) => drawSample(visits, question.shares)));
  return question.measures.map((one) => parts.map((visits) => measure(visits, one)).reduce(addInto));
}

/** What two parts say together. It may change `sum`. */
function addAnswers({ kind }: Question, sum: Answer | undefined, answer: Answer): Answer {
  if (sum === undefined) return answer;
  if (kind === 'sample') return joinVisits([sum, answer] as Answers['sample'][]);
  if (kind === 'total')
    return (sum as Answers['total']).map((own, at) => addInto(own, (answer as Answers['total'])[at]));
  return (sum as Answers['tables']).map((tables, trial) =>
    tables.map((own, at) => addTables(own, (answer as Answers['tables'])[trial][at])),
  );
}

/** Puts a question to every part, and hands on each answer as it comes. There is at least one part. */
export type AskAll = (question: Question, take: (answer: Answer) => void) => Promise<unknown>;

export function addParts(askAll: AskAll): Pick<Population, 'sample' | 'total' | 'test'> {
  async function ask<Asked extends Question>(question: Asked): Promise<Answers[Asked['kind']]> {
    let sum: Answer | undefined;
    await askAll(question, (answer) => (sum = addAnswers(question, sum, answer)));
    return sum as Answers[Asked['kind']];
  }
  return {
    sample: (shares) => ask({ kind: 'sample', shares }),
    total: (measures) => ask({ kind: 'total', measures }),
    test: async (trials) => {
      const sums = trials.length > 0 ? await ask({ kind: 'tables', trials }) : [];
      return trials.map((trial, at) => {
        const judge = new Judge(trial);
        sums[at].forEach(judge.take);
        return judge.tests;
      });
    },
  };
}
