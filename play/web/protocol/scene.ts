type Result = 'won' | 'lost' | 'drawn';

/** What every game's scene has. */
export interface SceneBase {
  readonly title: string;
  /** Empty unless this seat is to move. */
  readonly legal: readonly number[];
  readonly ending: { readonly result: Result; readonly text: string } | null;
}
