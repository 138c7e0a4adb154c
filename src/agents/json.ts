/** The object on a line, or nothing. Its type is the caller's hope, so all its fields should be optional. */
export function objectIn<T extends object>(line: string): T | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

export function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER;
}

/** The sum of those values that can be an amount spent. */
export function sumOf(...values: unknown[]): number {
  return values.filter(isAmount).reduce((sum, value) => sum + value, 0);
}
