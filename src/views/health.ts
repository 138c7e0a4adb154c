// What `doctor` and `init` found.
export type Finding = { name: string; status: "ok" | "warn" | "fail"; message: string; hint?: string };

export const healthLines = (findings: Finding[]): string[] =>
  findings.flatMap(({ name, status, message, hint }) =>
    [...message.split("\n"), ...(hint ? [hint] : [])].map(
      (line, index) => `${index === 0 ? `${status.padEnd(5)} ${name.padEnd(11)}` : " ".repeat(17)}${line}`,
    ),
  );

export const isHealthy = (findings: Finding[]): boolean => findings.every(({ status }) => status !== "fail");
