import type { Case } from "../../../core/case.ts";
import type { Kind } from "../kind.ts";

/** A criterion that nothing measures. It is never green, never red, and always listed. */
export const prose: Kind = {
  marks: ["prose"],
  about: (check) => `nothing measures this, and it is still wanted: ${check.prose}`,
  load: async () => ({
    async measure({ name, prose: message }) {
      const stated: Case = { id: name, check: name, status: "skip", basis: "prose", message };
      return { cases: [stated], log: "", timedOut: false };
    },
  }),
};
