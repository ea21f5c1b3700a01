import type { Analysis } from '../export/analysis.ts';
import type { Reading } from '../import/log.ts';
import type { Stage } from '../settings/kinds.ts';
import {
  defaultSettings,
  fields,
  guidedSettings,
  settingKeys,
  type SettingKey,
  type Settings,
} from '../settings/settings.ts';
import type { Source } from '../source.ts';
import type { ForcedStep } from '../visits/forced.ts';
import type { Surprises } from '../visits/recipe-facts.ts';
import type { Work } from '../work.ts';
import type { KnownPages } from './funnel-pages.ts';

/** Hears of each stage as it ends, so that what it found is told even if a later stage fails. */
export interface Listener {
  onRead: (reading: Reading) => void;
  /** `listsCleaning` is set where the command's own result says what was cleaned. */
  onVisits: (built: {
    facts: Surprises;
    visits: KnownPages;
    forced: ForcedStep[];
    /** The whole funnel and its visits, where those differ. */
    found?: ForcedStep[];
    funnelVisits?: KnownPages;
    stoppedAt: string[];
    listsCleaning?: boolean;
  }) => void;
}

/** What every stage runs with. */
export interface StageInput {
  settings: Settings;
  work: Work;
  listener?: Listener;
  /** The maximum length was typed as a flag, so it holds even where it equals the default. */
  keepsLength?: boolean;
}

/** A whole command, from the command line or from a program. */
export interface PipelineInput extends StageInput {
  sources: Source[];
  /** Just the settings that the user named, even where they equal the defaults. */
  given: Partial<Settings>;
  analysis: Analysis | null;
  /** What this user calls a setting, for messages: a flag, or a key. */
  nameOf: (key: string) => string;
}

/** The settings that a command honours, and its defaults. */
export interface Scope {
  settings: SettingKey[];
  defaults?: Settings;
}

/** Leaves out `breakdown`, which changes no visit and no sequence: a command that compares by it adds it. */
export function settingsIn(...stages: Stage[]): SettingKey[] {
  return settingKeys.filter((key) => key !== 'breakdown' && stages.includes(fields[key].stage));
}

const NEED_OUTCOME: SettingKey[] = ['stopAtForced', 'allowForced'];
const throughSearch = settingsIn('reading', 'recipe', 'search');
const throughFilters = settingsIn('reading', 'recipe', 'search', 'filter');
/** For every command that tells of money. */
export const PRICES: SettingKey[] = ['orderValue', 'currency'];

export const scopes = {
  inspect: { settings: settingsIn('reading', 'recipe') },
  funnel: { settings: [...settingsIn('reading', 'recipe'), ...PRICES] },
  mine: { settings: [...throughFilters, ...PRICES] },
  count: { settings: [...settingsIn('reading', 'recipe'), 'maxGap', ...PRICES] },
  flow: { settings: [...settingsIn('reading', 'recipe'), 'maxGap'] },
  compare: {
    settings: [...settingsIn('reading', 'recipe', 'compare'), 'maxGap', ...PRICES],
    defaults: guidedSettings,
  },
  frequent: {
    settings: [
      ...throughSearch.filter((key) => !NEED_OUTCOME.includes(key)),
      'minLength',
      'startsWith',
      'endsWith',
      'contains',
    ],
  },
  plan: {
    settings: [
      ...settingsIn('reading', 'recipe'),
      'maxGap',
      ...settingsIn('compare'),
      ...PRICES,
      'smallestGain',
    ],
    defaults: guidedSettings,
  },
  report: {
    settings: [...throughFilters, ...settingsIn('compare'), ...PRICES, 'smallestGain'],
    defaults: guidedSettings,
  },
  features: { settings: throughFilters, defaults: guidedSettings },
  // No filters: they are set with all the visits in view, the held-out ones too.
  predict: { settings: throughSearch, defaults: guidedSettings },
} satisfies Record<string, Scope>;

export function pickSettings(from: Partial<Settings>, keys: SettingKey[]): Partial<Settings> {
  return Object.fromEntries(keys.filter((key) => from[key] !== undefined).map((key) => [key, from[key]]));
}

export function agreeOn(key: SettingKey, one: Partial<Settings>, other: Partial<Settings>): boolean {
  return JSON.stringify(one[key]) === JSON.stringify(other[key]);
}

/** The defaults, then what the command can use of earlier settings, then those that were given. */
export function mergeSettings(scope: Scope, earlier: Partial<Settings>, given: Partial<Settings>): Settings {
  return {
    ...(scope.defaults ?? defaultSettings),
    ...pickSettings(earlier, scope.settings),
    // A goal and an outcome column replace each other.
    ...(given.goal?.length ? { outcome: null } : {}),
    ...(given.outcome ? { goal: [], goalColumn: null } : {}),
    ...given,
  };
}
