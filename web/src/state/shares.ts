/** How the room is divided, in percent: between editors and output, and between the two editors. */
export interface Shares {
  columns: number;
  rows: number;
}

export const defaultShares: Shares = { columns: 52, rows: 58 };
