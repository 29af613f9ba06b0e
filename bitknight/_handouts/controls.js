// The buttons and dialogs round the board. This script runs last, and starts the page.

// ---- The pupil's name

function drawNames() {
  const button = (name) => make("button", { textContent: name, onclick: () => takeOver(name) });
  byId("names").replaceChildren(...knownNames().map(button));
  byId("inherits").hidden = !hasUnclaimedProgress();
}

function askName() {
  drawNames();
  byId("name").value = "";
  byId("cancel").hidden = pupil === null;
  byId("name-dialog").showModal();
}

function takeOver(name) {
  choosePupil(name);
  byId("name-dialog").close();
  showLastOpened();
}

byId("switch").onclick = askName;
byId("cancel").onclick = () => byId("name-dialog").close();
byId("name-form").onsubmit = (event) => {
  event.preventDefault();
  takeOver(byId("name").value);
};
byId("name-dialog").onclose = () => {
  if (pupil === null) askName(); // Escape has closed it, but nobody plays without a name
};

// ---- The summary

function showSummary() {
  byId("summary").textContent = summary();
  byId("copied").textContent = "Show this to your coach, or send a copy.";
  byId("summary-dialog").showModal();
}

async function copySummary() {
  try {
    await navigator.clipboard.writeText(byId("summary").textContent);
    byId("copied").textContent = "Copied. Paste it into a message.";
  } catch {
    getSelection().selectAllChildren(byId("summary"));
    byId("copied").textContent = "The summary is selected. Copy it with your browser.";
  }
}

byId("summarise").onclick = showSummary;
byId("copy").onclick = copySummary;
byId("close").onclick = () => byId("summary-dialog").close();

// ---- The other buttons

byId("hint").onclick = hint;
byId("restart").onclick = restart;
byId("zoom").onclick = () => {
  wantsZoom = !wantsZoom;
  fitBoard();
};
byId("next").onclick = () => openLevel(nextUnsolved() ?? levelIndex);
byId("list").append(...levels.map((_, index) => make("button", { onclick: () => openLevel(index) })));

// ---- Other tabs. A tab that is asleep gets no storage events, so it also catches up on waking.

window.onstorage = document.onvisibilitychange = () => {
  catchUp();
  drawNames();
  byId("summary").textContent = summary();
};

// ---- Start

if (returningName() === undefined) {
  showLastOpened();
  askName();
} else {
  takeOver(returningName());
}
new ResizeObserver(fitBoard).observe(byId("stage"));
