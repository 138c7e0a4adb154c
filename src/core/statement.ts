// A case that carries its statement counts only while that is the pinned one. A person may approve another.
import { byId, type Case, type Held } from "./case.ts";

/** The statement of a case that is asked for, and that nobody has stated. */
export const UNSTATED = "none";

const ASK = "write why to $ANDON_ASK: a person will decide.";
const CHANGED = `Its statement is not the pinned one. It was changed, or a definition that it rests on, or what their words mean (a notation, an instance, a variable, an open namespace), or an allowed axiom. Put that back, and change only proofs. If it really must change, change it and ${ASK}`;
const UNREAD = `No statement of it is pinned, since none could be read at the base. State it and ${ASK}`;

/** The damage that `after` is, where it states something else than `pinned`. */
export function restatement(pinned: string | undefined, after: Case | undefined): Held | undefined {
  if (!after?.statement || [undefined, after.statement].includes(pinned) || after.statement === UNSTATED) return;
  const message = [pinned === UNSTATED ? UNREAD : CHANGED, after.message].join("\n").trimEnd();
  return { ...after, status: "fail", message, statement: pinned, lost: "restated" };
}

/** Whether its statement was changed or taken away. */
export const isRestated = ({ statement, lost }: Held): boolean =>
  statement !== undefined && (lost === "restated" || lost === "gone");

/** `cases`, with the statements that a person approved between `was` and `now`. */
export function withApproved(cases: readonly Held[], was: readonly Held[], now: readonly Held[]): Held[] {
  const [old, approved] = [byId(was), byId(now)];
  return cases.map((item) => {
    const statement = approved.get(item.id)?.statement;
    return statement && item.statement === old.get(item.id)?.statement ? { ...item, statement } : item;
  });
}
