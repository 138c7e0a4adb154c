const STANDARD = ["propext", "Classical.choice", "Quot.sound"];

export const allowedAxioms = (more: string[] = []): string[] => [...STANDARD, ...more];
