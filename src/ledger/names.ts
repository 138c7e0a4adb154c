const words = (text: string): string[] => text.split(" ");

const QUALITIES = words(
  "amber bold brave brisk calm clever crisp deft eager fair gentle glad hardy keen lively lucid " +
    "merry mild nimble patient plain proud quick quiet ready sharp steady sturdy swift tidy warm wise",
);
const ANIMALS = words(
  "badger beaver bison crane dove egret falcon ferret finch fox gecko hare heron ibis koi lark " +
    "lemur lynx marten mole moth newt otter owl panda puffin raven robin seal stoat tanuki wren",
);

const pick = (list: string[]): string => list[Math.floor(Math.random() * list.length)] ?? "";

/** A name that is easy to say and type. After a few tries it gains a number. */
export const runName = (attempt: number): string =>
  [pick(QUALITIES), pick(ANIMALS), ...(attempt < 5 ? [] : [Math.floor(Math.random() * 10 * attempt ** 2)])].join("-");
