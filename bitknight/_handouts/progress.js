// Each pupil's progress, in localStorage. It is read afresh for every use, since any tab may change it.

const NEW_RECORD = {
  state: 0, // the index of the position reached
  isSolved: false,
  hints: 0,
  wrongMoves: 0,
  hintedStates: [], // the states whose hints have been counted
  hintShownIn: null, // the state whose hint is on the board
};

let pupil = null; // the name of this tab's pupil, once it is known
const unsaved = new Map(); // what the browser refused to store

function load(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    byId("forgetful").hidden = false;
  }
}

// An item is a level's index, for its record, or "open", for the index of the level last opened.
// The name null stands for the progress that release 0.4.0 saved, which has no name.
function keyOf(item, name = pupil) {
  if (name === null) return `bitknight ${unnamedId} ${item}`;
  return `bitknight ${setId} ${JSON.stringify(name)} ${item}`;
}

// ---- Pupils

const NAMES_KEY = `bitknight ${setId} names`; // the latest to take over comes first
const knownNames = () => load(NAMES_KEY) ?? [];
const hasUnclaimedProgress = () =>
  knownNames().length === 0 && levels.some((_, index) => load(keyOf(index, null)));

// A tab keeps its pupil through a reload. A new tab starts with the latest pupil.
const returningName = () => knownNames().find((name) => name === history.state) ?? knownNames()[0];

// Names that differ only in case or spacing are one pupil's.
function choosePupil(typed) {
  const tidied = typed.trim().replace(/\s+/g, " ");
  const names = knownNames();
  const isSame = (name) => name.localeCompare(tidied, "en", { sensitivity: "accent" }) === 0;
  pupil = names.find(isSame) ?? tidied;
  if (names.length === 0) claimUnnamedProgress();
  save(NAMES_KEY, [pupil, ...names.filter((name) => name !== pupil)]);
  history.replaceState(pupil, "");
}

function claimUnnamedProgress() {
  for (const item of ["open", ...levels.keys()]) {
    const value = load(keyOf(item, null));
    if (value !== null) save(keyOf(item), value);
  }
}

// ---- The pupil's records, one for each level

const recordOf = (index) => ({ ...NEW_RECORD, ...load(keyOf(index)) });
const records = () => levels.map((_, index) => recordOf(index));
const countSolved = () => records().filter((record) => record.isSolved).length;
const score = () => `Solved ${countSolved()} of ${levels.length}`;

function amend(index, changes) {
  save(keyOf(index), { ...recordOf(index), ...changes });
}

// Hints and wrong moves are counted until the level is first solved. A restart keeps the counts.
function addOneTo(index, count) {
  const record = recordOf(index);
  if (!record.isSolved) amend(index, { [count]: record[count] + 1 });
}

// The start of the set's id tells apart two sets that have one title.
function summary() {
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const lines = records().map(({ isSolved, hints, wrongMoves }, index) => {
    const help = `${counted(hints, "hint")}, ${counted(wrongMoves, "wrong move")}`;
    return `${index + 1}. ${isSolved ? "Solved" : "Not solved"}, ${help}`;
  });
  const set = `${document.title} (set ${setId.slice(0, 4)})`;
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  return [pupil, set, today, score(), ...lines].join("\n");
}
