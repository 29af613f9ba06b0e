// Turning taps, drags and keys on the board into moves, and telling slips from moves that were meant.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DOUBLE_TAP_MS = 500;
// In pixels:
const DOUBLE_TAP_GAP = 24; // the taps of a double tap are closer than this
const MISS = 12; // a touch may fall this far outside its square
const SLIDE = 16; // a tap may slide this far

let press = null; // the latest press, anywhere on the page: { x, y, time, isTouch, isRepeat, isOnPiece }
let isHoldingPiece = false;

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// ---- Taps and drags

// The second press of a double tap makes no move: the first may have scrolled the board or closed
// a dialog, so that another square is now under the finger.
function grab(event) {
  if (!event.isPrimary || event.button !== 0) return;
  const point = pointOf(event);
  const time = performance.now();
  const isSoon = press !== null && time - press.time < DOUBLE_TAP_MS;
  const isRepeat = isSoon && distance(press, point) < DOUBLE_TAP_GAP;
  const isOnPiece = event.target === buttons[state.mover];
  press = { ...point, time, isTouch: event.pointerType !== "mouse", isRepeat, isOnPiece };
  isHoldingPiece = isOnPiece && mayMove();
}

// A click with no pointer comes from the keyboard or a screen reader. `drop` handles the piece.
function tap(event) {
  const square = buttons.indexOf(event.target);
  if (square < 0) return;
  if (event.detail === 0 || press === null) play(square);
  else if (!press.isRepeat && !press.isOnPiece) playAt(press, square);
}

function drag(event) {
  if (!isHoldingPiece || !event.isPrimary) return;
  const { x, y } = pointOf(event);
  buttons[state.mover].firstChild.style.translate = `${x - press.x}px ${y - press.y}px`;
}

// A short slide is a tap on the piece, even if it ends over the next square.
// The piece goes back if it is dropped off the board, or if the browser cancels the drag.
function drop(event) {
  if (!isHoldingPiece || !event.isPrimary) return;
  isHoldingPiece = false;
  drawPosition();
  if (event.type === "pointercancel") return;
  const point = pointOf(event);
  const square = buttons.indexOf(document.elementFromPoint(point.x, point.y));
  const isTap = distance(press, point) < Math.max(SLIDE, squareSize / 3);
  if (isTap && !press.isRepeat) play(state.mover);
  else if (!isTap && square >= 0) playAt(point, square);
}

// On squares too small for a finger, only a direct hit on an allowed move was surely meant.
function playAt(point, square) {
  const isSmall = squareSize < FINGER;
  const isPlausible = isSmall ? isAllowed(square) : square in state.replies;
  const meant = press.isTouch && !isPlausible ? (allowedSquareNear(point) ?? square) : square;
  play(meant, isSmall && !isPlausible);
}

// The allowed move, or the piece's own square, that a touch just missed, if there is one.
function allowedSquareNear(point) {
  const gap = (square) => distance(point, centreOf(buttons[square]));
  const [nearest] = [state.mover, ...layout.filter(isAllowed)].sort((a, b) => gap(a) - gap(b));
  return gap(nearest) <= squareSize / 2 + MISS ? nearest : undefined;
}

// ---- Keys

// A held Enter key presses its button once. The arrow keys move the focus over the board.
function steer(event) {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(event.key in ARROWS) || isShortcut || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const square = buttons.indexOf(event.target);
  if (square >= 0) setTabStop(neighbour(square, ...ARROWS[event.key]));
  buttons.find((button) => button.tabIndex === 0).focus();
}

function neighbour(square, right, down) {
  const within = (value, count) => Math.min(Math.max(value, 0), count - 1);
  const width = level.files.length;
  const place = layout.indexOf(square);
  const row = within(Math.floor(place / width) + down, level.height);
  return layout[row * width + within((place % width) + right, width)];
}

document.onpointerdown = grab;
document.onpointermove = drag;
document.onpointerup = document.onpointercancel = drop;
document.onkeydown = steer;
byId("board").onclick = tap;
