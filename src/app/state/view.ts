import { create } from 'zustand';
import type { Problem } from '../../core/problem.ts';
import type { Progress } from '../../core/work.ts';
import type { Status } from '../../worker/session/session.ts';

export type Screen = 'drop' | 'setup' | 'explore' | 'funnel' | 'compare' | 'predict' | 'present';

/** Long work that the user can watch and cancel. */
export interface Activity extends Progress {
  cancel: () => void;
}

export interface View {
  screen: Screen;
  /** The files that are open. */
  files: File[];
  /** Counts the times that files were opened. */
  opened: number;
  /** What the worker holds. Null until a file is open. */
  status: Status | null;
  /** Whether `status` answers to the present settings. */
  isSettled: boolean;
  /** Whether the evidence does, which comes sooner. */
  isWeighed: boolean;
  /** Why the present settings cannot be answered. */
  problem: Problem | null;
  activities: ReadonlyMap<number, Activity>;
  /** The one selection that the table, the charts and the details share. */
  selected: string[] | null;
  /** The recipe of the visits that it was picked among. */
  selectedIn?: Status['recipe'];
}

/** What is on screen. None of it is saved. */
export const useView = create<View>()(() => ({
  screen: 'drop',
  files: [],
  opened: 0,
  status: null,
  isSettled: false,
  isWeighed: false,
  problem: null,
  activities: new Map(),
  selected: null,
}));

export function showScreen(screen: Screen): void {
  useView.setState({ screen });
}

export function selectSequence(selected: string[] | null): void {
  useView.setState(({ status }) => ({ selected, selectedIn: status?.recipe }));
}

/** A name for a download, after the open file: "google-store-sequences.csv". */
export function downloadName(ending: string, fileNames = useView.getState().status?.fileNames): string {
  const name = fileNames?.[0] ?? 'pathlift';
  return `${name.replace(/(\.\w{1,7})+$/, '')}-${ending}`;
}
