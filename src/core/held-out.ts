// Of a held-out check the agent learns only how many cases fail. Prompts and git objects name its cases through this.
import type { Case } from "./case.ts";
import type { Terms } from "./terms.ts";

/** The held-out check that a case id belongs to. */
export const heldOutCheck = ({ checks }: Terms, id: string): string | undefined =>
  checks.find(({ name, hidden }) => hidden && (id === name || id.startsWith(`${name} > `)))?.name;

export function publicId(terms: Terms, id: string): string {
  const check = heldOutCheck(terms, id);
  return check === undefined ? id : `${check} > (held out)`;
}

export const publicName =
  (terms: Terms) =>
  ({ id }: Case): string =>
    publicId(terms, id);

export const publicCase = <T extends Case>(terms: Terms, item: T): T =>
  heldOutCheck(terms, item.id) === undefined
    ? item
    : {
        ...item,
        id: publicId(terms, item.id),
        message: undefined,
        place: undefined,
        group: undefined,
        lines: undefined,
        note: item.note?.replace(item.id, () => publicId(terms, item.id)),
        vacuous: item.vacuous && "its pass says nothing",
      };
