// Playing a level: look up the reply to each move, save the result, and show it.

const TAKE_BACK_MS = 700;

let levelIndex;
let mistake = null; // the wrong move that is on show: { square, isMade, timer }

const bestSquares = () => Object.keys(state.onward).map(Number);
const isAtEnd = () => bestSquares().length === 0;
const replyTo = (square) => replies[state.replies[square] ?? state.otherwise];
const isAllowed = (square) => replyTo(square).verdict !== "forbidden";
const savedState = () => level.states[recordOf(levelIndex).state] ?? level.states[0];

// No move is judged while a wrong one is waiting to be taken back.
const mayMove = () => !isAtEnd() && !mistake?.isMade;

function hintedSquare() {
  return level.states[recordOf(levelIndex).hintShownIn] === state ? bestSquares()[0] : undefined;
}

// The next level that is not solved, wrapping round. It is undefined if no other is left.
function nextUnsolved() {
  const unsolved = records().flatMap(({ isSolved }, index) => (isSolved ? [] : [index]));
  return unsolved.find((index) => index > levelIndex) ?? unsolved.find((index) => index < levelIndex);
}

// ---- Showing

function say(words, verdict = "") {
  byId("message").textContent = words;
  byId("message").className = verdict;
}

// Answer the pupil. On a short screen, scroll the page to show both the board and the answer.
function answer(words, verdict) {
  say(words, verdict);
  for (const id of ["stage", "message"]) byId(id).scrollIntoView({ block: "nearest" });
}

// Draw the position and its hint. This takes back any wrong move that is on show.
function drawPosition() {
  clearTimeout(mistake?.timer);
  mistake = null;
  drawSquares(state.things, { hint: hintedSquare() });
}

// Mark a wrong move for a moment. The piece goes there too, if the rules allow the move.
function showMistake(square) {
  clearTimeout(mistake?.timer);
  const isMade = isAllowed(square);
  const moved = { ...state.things, [state.mover]: undefined, [square]: state.things[state.mover] };
  drawSquares(isMade ? moved : state.things, { hint: hintedSquare(), wrong: square });
  mistake = { square, isMade, timer: setTimeout(drawPosition, TAKE_BACK_MS) };
}

function drawProgress() {
  records().forEach(({ isSolved }, index) => {
    const button = byId("list").children[index];
    button.textContent = `${index + 1}${isSolved ? "\u2713" : ""}`;
    button.classList.toggle("solved", isSolved);
    button.setAttribute("aria-label", `Puzzle ${index + 1}, ${isSolved ? "solved" : "not solved"}`);
    button.setAttribute("aria-current", index === levelIndex);
  });
  const isAllSolved = countSolved() === levels.length;
  byId("pupil").textContent = pupil;
  byId("score").textContent = score();
  byId("hint").disabled = isAtEnd();
  byId("next").disabled = nextUnsolved() === undefined;
  byId("next").classList.toggle("urged", isAtEnd() && !isAllSolved);
  byId("summarise").classList.toggle("urged", isAllSolved);
}

function showSavedState() {
  state = savedState();
  if (isAtEnd()) say("You have solved this one. Restart to play it again.", "best");
  else if (hintedSquare() !== undefined) say(`Try ${nameOf(hintedSquare())}.`);
  else if (state !== level.states[0]) say("Go on from where you stopped, or restart.");
  else say("Tap a square to move there, or drag the piece. Or use the arrow keys and Enter.");
  drawPosition();
  drawProgress();
  fitBoard();
  setTabStop(state.mover);
}

// Show what another tab has saved. Returns whether that moved the piece or changed the hint.
function catchUp() {
  const drawnHint = layout.find((square) => buttons[square].classList.contains("hint"));
  const isBehind = state !== savedState() || drawnHint !== hintedSquare();
  if (isBehind) showSavedState();
  else drawProgress();
  return isBehind;
}

function showLevel(index) {
  levelIndex = index;
  level = levels[index];
  wantsZoom = true;
  byId("number").textContent = `${index + 1}.`;
  byId("task").textContent = level.task;
  byId("rules").textContent = level.rules;
  buildBoard();
  showSavedState();
  scrollTo(0, 0);
}

function showLastOpened() {
  const index = load(keyOf("open"));
  showLevel(Number.isInteger(index) && levels[index] ? index : 0);
}

// ---- What the pupil does

function openLevel(index) {
  save(keyOf("open"), index);
  showLevel(index);
}

function restart() {
  amend(levelIndex, { state: 0 });
  showSavedState();
}

// A wrong move that may be a miss gets its reason, but is not counted.
// A move that was chosen on an outdated board is dropped.
function play(square, mayBeMiss = false) {
  if (catchUp() || !mayMove() || square === mistake?.square) return;
  setTabStop(square);
  const { verdict, reason } = replyTo(square);
  if (square === state.mover) {
    drawPosition();
    answer("Now choose the square to move to.");
  } else if (verdict === "best") {
    advance(state.onward[square], reason);
  } else {
    if (!mayBeMiss) addOneTo(levelIndex, "wrongMoves");
    showMistake(square);
    answer(`${reason} Try again.`, verdict);
  }
}

function advance(stateIndex, reason) {
  state = level.states[stateIndex];
  const isSolved = isAtEnd() || recordOf(levelIndex).isSolved;
  amend(levelIndex, { state: stateIndex, isSolved, hintShownIn: null });
  const praise = countSolved() === levels.length ? "You have solved them all!" : "Well done!";
  answer(isAtEnd() ? `${reason} ${praise}` : reason, "best");
  drawPosition();
  drawProgress();
  centreOnPiece();
}

// A position's hint counts once, however often it is asked for.
function hint() {
  catchUp();
  if (isAtEnd()) return;
  const index = level.states.indexOf(state);
  const { hintedStates } = recordOf(levelIndex);
  if (!hintedStates.includes(index)) addOneTo(levelIndex, "hints");
  amend(levelIndex, { hintShownIn: index, hintedStates: [...new Set([...hintedStates, index])] });
  answer(`Try ${nameOf(hintedSquare())}.`);
  drawPosition();
  centreOnPiece();
}
