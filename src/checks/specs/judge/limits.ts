/** Sizes are in bytes. Nothing is cut to fit: a judge that has seen a part has not judged the whole. */
export const MOST = { files: 200, rows: 500, text: 100_000, diff: 300_000, labels: 10_000_000 };

export const overText = (most: number): string => `is over ${most / 1_000} kB, which is the most that a judge is given`;
