export interface DiffSide {
  label: string;
  text: string;
  /** The number of its first line in the file. */
  firstLine?: number;
  /** Or the number of each line, where they are not consecutive; null for none. */
  lineNumbers?: readonly (number | null)[];
  /** Lines of `text` to hatch as never seen by the model: from 1, both ends included. */
  unseen?: readonly (readonly [from: number, to: number])[];
}

export interface DiffProps {
  /** Chooses the highlighting. */
  path: string;
  original: DiffSide;
  modified: DiffSide;
  /** Folds long unchanged stretches; true if absent. */
  collapse?: boolean;
  onSelectText?(text: string): void;
}
