export interface DiffSide {
  label: string;
  text: string;
  /** The number of each line in the file, where that is not its position; null for none. */
  lineNumbers?: readonly (number | null)[];
  /** Lines of `text` to hatch as never seen by the model: from 1, both ends included. */
  unseen?: readonly (readonly [from: number, to: number])[];
}

export interface DiffProps {
  /** Chooses the highlighting. */
  path: string;
  original: DiffSide;
  modified: DiffSide;
}
