// Drawing the board: a button for each square, sized to fit the stage or zoomed.

// In pixels:
const FINGER = 30; // a smaller square is too small to hit with a finger
const TINY_SQUARE = 14; // a smaller square has no room for its coordinates
const ZOOMED_SQUARE = 38;
const FRAME = 20; // the coordinates and the border

let level; // the level on the board
let state; // its position now
let buttons; // by square
let layout; // the squares as they are shown, row by row from the top left
let squareSize;
let wantsZoom; // whether to zoom if the whole board's squares would be too small

const fileOf = (square) => square % level.files.length;
const rankOf = (square) => Math.floor(square / level.files.length);
const nameOf = (square) => level.files[fileOf(square)] + (rankOf(square) + 1);

function buildBoard() {
  const width = level.files.length;
  const walls = new Set(level.walls);
  buttons = Array.from({ length: width * level.height }, (_, square) => {
    const button = make("button");
    button.dataset.square = nameOf(square);
    button.classList.toggle("dark", (fileOf(square) + rankOf(square)) % 2 === 0);
    button.classList.toggle("wall", walls.has(square));
    return button;
  });
  layout = [...buttons.keys()].sort((a, b) => rankOf(b) - rankOf(a) || a - b);
  if (level.is_flipped) layout.reverse();
  const label = (name) => make("span", { textContent: name });
  const topRow = layout.slice(0, width);
  const leftColumn = layout.filter((_, place) => place % width === 0);
  byId("board").replaceChildren(...layout.map((square) => buttons[square]));
  byId("files").replaceChildren(...topRow.map((square) => label(level.files[fileOf(square)])));
  byId("ranks").replaceChildren(...leftColumn.map((square) => label(rankOf(square) + 1)));
}

// `shown` maps squares to indices into `things`. `marks` maps each class, "hint" or "wrong", to its square.
function drawSquares(shown, marks) {
  buttons.forEach((button, square) => {
    const thing = things[shown[square]];
    const content = thing?.name ?? (button.classList.contains("wall") ? "wall" : "empty");
    button.innerHTML = thing?.svg ?? "";
    button.setAttribute("aria-label", `${nameOf(square)}, ${content}`);
    button.classList.toggle("hint", square === marks.hint);
    button.classList.toggle("wrong", square === marks.wrong);
    button.classList.toggle("mover", square === state.mover);
  });
}

function fitBoard() {
  const { clientWidth, clientHeight } = byId("stage");
  const width = level.files.length;
  const fitting = Math.min((clientWidth - FRAME) / width, (clientHeight - FRAME) / level.height);
  const isZoomed = wantsZoom && fitting < FINGER;
  squareSize = isZoomed ? ZOOMED_SQUARE : fitting;
  byId("frame").style.cssText = `--width: ${width}; --square: ${squareSize}px`;
  byId("view").classList.toggle("zoomed", isZoomed);
  byId("view").classList.toggle("tiny", squareSize < TINY_SQUARE);
  byId("zoom").hidden = fitting >= FINGER;
  byId("zoom").setAttribute("aria-pressed", isZoomed);
  byId("zoom").classList.toggle("urged", isZoomed);
  centreOnPiece();
}

// Scroll a zoomed board to the piece, or to the hint if that is too far from the piece to be seen.
function centreOnPiece() {
  const view = byId("view");
  const centreOn = (button) => {
    const [place, middle] = [button, view].map(centreOf);
    view.scrollBy(place.x - middle.x, place.y - middle.y);
  };
  centreOn(buttons[state.mover]);
  const hinted = view.querySelector(".hint");
  if (!hinted) return;
  const [inner, outer] = [hinted, view].map((element) => element.getBoundingClientRect());
  const isInsideFiles = inner.left >= outer.left + FRAME && inner.right <= outer.right;
  const isInsideRanks = inner.top >= outer.top && inner.bottom <= outer.bottom - FRAME;
  if (!isInsideFiles || !isInsideRanks) centreOn(hinted);
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

// The board is one stop for the Tab key. The arrow keys move that stop.
function setTabStop(chosen) {
  buttons.forEach((button, square) => (button.tabIndex = square === chosen ? 0 : -1));
}
