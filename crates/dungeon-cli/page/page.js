// Steps through the game that `src/explanation/page.rs` has put into the page.
// Queries count from 1, and slots from 0. All text enters the document as text nodes.

/**
 * @typedef {object} Turn
 * @property {string} query
 * @property {number[] | string} reply Its counts, or else what it got instead, such as "no reply".
 * @property {[slot: number, codes: number[]][]} narrowed
 * @property {number | null} bits The bits known after it, if it narrowed a slot.
 * @property {boolean} dense
 * @property {boolean} wasted
 * @property {number | null} repeats The query that first asked the same.
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} ending
 * @property {boolean | null} won Null if that is not known.
 * @property {number} opensAt The query to show if the address names none.
 * @property {[label: string, sentence: string][]} findings
 * @property {number} radix
 * @property {number} secretBits
 * @property {number[] | null} secret
 * @property {number[] | null} guess The last full guess of a lost game.
 * @property {number[]} wrongSlots Those of the last full guess.
 * @property {number | null} suspect The query whose reply the program may have misread.
 * @property {number | null} deducibleAfter
 * @property {number | null} analysisEndsBefore The first query from which nothing is deduced.
 * @property {string | null} analysisEnd Where it ends and why, in words that follow "The analysis".
 * @property {boolean} hasPlayersCandidates Whether what is known merges the player's deductions with the analysis' own.
 * @property {Turn[]} turns
 * @property {string[] | null} stderr What came before each query, and then what came last.
 * @property {string[]} stderrExcerpt The last lines of a lost game, after any that may give the cause of a crash.
 */

const $ = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ ($("slider"));
const slotInput = /** @type {HTMLInputElement} */ ($("slot"));

/** @type {Game} */
const game = JSON.parse($("game").textContent ?? "");
const { radix, secretBits, secret, guess, wrongSlots, turns } = game;
const slots = [...Array(radix * radix).keys()];
const allCodes = slots.map((rank) => 10 * Math.floor(rank / radix) + (rank % radix));

// What is known

/** How many of the queries the analysis covers. */
const analysed = game.analysisEndsBefore === null ? turns.length : game.analysisEndsBefore - 1;

/** For each slot, its candidates from each query that changed them. */
const timelines = slots.map(() => [{ query: 0, codes: allCodes }]);
turns.forEach(({ narrowed }, index) => {
  for (const [slot, codes] of narrowed) timelines[slot].push({ query: index + 1, codes });
});

/** @param {number} slot @param {number} query */
const candidates = (slot, query) => timelines[slot].findLast((entry) => entry.query <= query)?.codes ?? allCodes;

/** @param {number} slot @param {number} query */
function ruledOut(slot, query) {
  const left = candidates(slot, query);
  return candidates(slot, query - 1).filter((code) => !left.includes(code));
}

/** @param {number} query */
const solvedAfter = (query) => slots.filter((slot) => candidates(slot, query).length === 1).length;

/** @param {number} query */
const bitsAfter = (query) => turns.findLast(({ bits }, index) => index < query && bits !== null)?.bits ?? 0;

// Text

const digits = (/** @type {number} */ code) => String(code).padStart(2, "0");
const clamp = (/** @type {number} */ n, /** @type {number} */ most) => Math.min(Math.max(n, 1), most);

/** The digits that all the codes share, as in `4?`. @param {number[]} codes */
function pattern(codes) {
  const shared = (/** @type {number} */ place) => {
    const seen = new Set(codes.map((code) => digits(code)[place]));
    return seen.size === 1 ? [...seen][0] : "?";
  };
  return shared(0) + shared(1);
}

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @param {string} text @param {string} address */
const link = (text, address) => Object.assign(element("a", text), { href: `#${address}` });

/**
 * Turns text in backticks into code. It is only for our own sentences: a line that is quoted from the
 * program may have backticks of its own.
 * @param {string} sentence
 */
const coded = (sentence) => sentence.split("`").map((part, index) => (index % 2 === 0 ? part : element("code", part)));

/**
 * Turns `query 57` into a link, and text in backticks into code. In a sentence about a slot, the
 * link selects that slot too.
 * @param {string} sentence
 */
function marked(sentence) {
  const slot = sentence.match(/^slot (\d+)/)?.[1];
  const address = (/** @type {string} */ words) => words.replace(" ", "=") + (slot ? `&slot=${slot}` : "");
  /** @param {string} text @returns {(string | HTMLElement)[]} */
  const linked = (text) =>
    text.split(/(query \d+)/).map((words, index) => (index % 2 === 0 ? words : link(words, address(words))));
  return coded(sentence).flatMap((part) => (typeof part === "string" ? linked(part) : [part]));
}

/** Turns the queries after a colon, as in `: 25, 111-113`, into links. @param {string} sentence */
function markedList(sentence) {
  const parts = sentence.split(/(?<=[:,] )([\d-]+)/);
  return parts.map((part, index) => (index % 2 === 0 ? part : link(part, `query=${part.split("-")[0]}`)));
}

/** @param {number} slot @param {number} query */
const learnedDigit = (slot, query) => pattern(candidates(slot, query)) !== pattern(candidates(slot, query - 1));

/** What a query told of a slot, in words that other slots may share. @param {number} slot @param {number} query */
function news(slot, query) {
  if (learnedDigit(slot, query)) return `\`${pattern(candidates(slot, query))}\``;
  const gone = ruledOut(slot, query);
  if (gone.length <= 3) return `not \`${gone.map(digits).join(" ")}\``;
  const family = new RegExp(pattern(gone).replaceAll("?", "."));
  const survives = candidates(slot, query).some((code) => family.test(digits(code)));
  return survives ? "fewer candidates" : `not \`${pattern(gone)}\``;
}

/** Slots as people count them, with runs such as `3–7`. @param {number[]} list */
function slotList(list) {
  const runs = list
    .filter((slot) => !list.includes(slot - 1))
    .map((first) => {
      let last = first;
      while (list.includes(last + 1)) last++;
      return last > first ? `${first + 1}–${last + 1}` : `${first + 1}`;
    });
  return `${list.length > 1 ? "Slots" : "Slot"} ${runs.join(", ")}`;
}

// The parts that stay the same

function drawHeader() {
  document.title = $("title").textContent = game.title;
  $("ending").textContent = game.ending;
  $("ending").classList.toggle("lost", game.won === false);
  $("ending").classList.toggle("unknown", game.won === null);
  for (const [label, sentence] of game.findings) {
    const parts = label === "waste" ? markedList(sentence) : marked(sentence);
    $("findings").append(element("dt", label), element("dd", ...parts));
  }
  if (game.stderrExcerpt.length > 0) {
    $("findings").append(element("dt", "stderr"), element("dd", element("samp", game.stderrExcerpt.join("\n"))));
  }
}

/** The plot has a unit for each query across, and 100 units down, of which the last 12 show waste. */
function drawChart() {
  let [bits, solved, wasted] = ["M0 88", "M0 88", ""];
  turns.forEach((turn, index) => {
    if (turn.wasted) wasted += `M${index} 91h1v8h-1z`;
    if (turn.bits === null) return;
    bits += `H${index + 0.5}V${88 - (86 * turn.bits) / secretBits}`;
    solved += `H${index + 0.5}V${88 - (86 * solvedAfter(index + 1)) / slots.length}`;
  });
  $("plot").setAttribute("viewBox", `0 0 ${turns.length} 100`);
  $("bits").setAttribute("d", `${bits}H${analysed}V88z`);
  $("solved").setAttribute("d", `${solved}H${analysed}`);
  $("wasted").setAttribute("d", wasted);
  drawFlag("suspect", "suspect at", game.suspect);
  drawFlag("deducible", "deducible at", game.deducibleAfter);
  drawFlag("end", "analysis ends before", game.analysisEndsBefore);
}

/** @param {string} kind @param {string} words @param {number | null} query */
function drawFlag(kind, words, query) {
  if (query === null) return;
  const flag = $("chart").appendChild(element("div", `${words} ${query}`));
  flag.className = `flag ${kind} ${query > turns.length / 2 ? "late" : ""}`;
  flag.style.left = across(query);
}

const across = (/** @type {number} */ query) => `${(100 * (query - 0.5)) / turns.length}%`;

/** Fills a board with a cell for each slot. @param {string} id */
function cells(id) {
  $(id).style.setProperty("--radix", String(radix));
  return slots.map((slot) => {
    const text = element("span");
    const cell = $(id).appendChild(element("div", element("small", String(slot + 1)), text));
    cell.onclick = () => {
      choose(slot);
      openInspector(cell);
    };
    return { cell, text };
  });
}

const asked = cells("asked");
const known = cells("known").map(({ cell, text }) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: radix, height: radix });
  cell.prepend(canvas);
  return { cell, text, map: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")) };
});

// The parts that follow the query

let current = 1;
let selected = 0;

/** @param {HTMLElement} cell @param {number} slot @param {string} kind */
function style(cell, slot, kind) {
  cell.className = kind;
  cell.classList.toggle("mistake", wrongSlots.includes(slot));
  cell.classList.toggle("selected", slot === selected);
}

/** @param {Turn} turn */
function drawAsked({ query, reply }) {
  $("reply").replaceChildren(...marked(Array.isArray(reply) ? `and got \`${reply.join(" ")}\`` : `and got ${reply}`));
  query.split(" ").forEach((guessed, slot) => {
    const isRight = (/** @type {number} */ place) => !!secret && guessed[place] === digits(secret[slot])[place];
    const kind = secret ? `right-${[0, 1].filter(isRight).length}` : "given";
    style(asked[slot].cell, slot, guessed === "??" ? "blank" : kind);
    asked[slot].text.replaceChildren(
      ...[...guessed].map((digit, place) => (isRight(place) ? element("u", digit) : digit)),
    );
  });
}

function drawKnown() {
  const [bits, solved] = [bitsAfter(current), solvedAfter(current)];
  const count = `${solved} of ${slots.length} slots`;
  $("progress").textContent =
    current > analysed
      ? `before query ${analysed + 1}: ${count}`
      : `${count}, ≥ ${bits.toFixed(1)} of ${secretBits.toFixed(1)} bits`;
  known.forEach(({ cell, text, map }, slot) => {
    const [left, gone] = [candidates(slot, current), ruledOut(slot, current)];
    const shared = pattern(left);
    const kind = left.length === 1 ? "solved" : shared === "??" ? "open" : "half";
    style(cell, slot, gone.length > 0 ? `${kind} changed` : kind);
    text.textContent = kind === "open" ? "" : shared;
    map.clearRect(0, 0, radix, radix);
    for (const [colour, codes] of Object.entries({ "#4f93b0": left, "#f0a132": gone })) {
      map.fillStyle = colour;
      for (const code of codes) map.fillRect(code % 10, Math.floor(code / 10), 1, 1);
    }
  });
}

/** The rows that "This query added" has room for. */
const ADDED_ROWS = 5;

/** @param {Turn} turn */
function drawAdded({ reply, narrowed, dense, wasted, repeats }) {
  const changed = narrowed.map(([slot]) => slot);
  const rank = (/** @type {number[]} */ list) => (learnedDigit(list[0], current) ? 0 : list.length);
  const groups = [...Map.groupBy(changed, (slot) => news(slot, current))].sort(([, a], [, b]) => rank(a) - rank(b));
  const rest = groups.length > ADDED_ROWS ? groups.splice(ADDED_ROWS - 1).flatMap(([, list]) => list) : [];
  const items = groups.map(([words, list]) => element("li", element("span", `${slotList(list)}: `), ...marked(words)));
  if (rest.length > 0) {
    const learned = rest.filter((slot) => learnedDigit(slot, current)).length;
    items.push(element("li", `and ${rest.length} more slots${learned > 0 ? `, ${learned} with a new digit` : ""}`));
  }
  let nothing = Array.isArray(reply) ? "A count that rules out no code yet." : `Nothing: it got ${reply}.`;
  if (dense) nothing = "The analysis cannot follow so dense a query.";
  if (game.hasPlayersCandidates) nothing = "No further code is ruled out yet.";
  if (reply[2] === slots.length) nothing = "Nothing new: the reply announces the win.";
  if (wasted) nothing = "Nothing: the earlier replies forced this one.";
  if (repeats) nothing = `Nothing: it repeats query ${repeats}.`;
  if (current > analysed) nothing = `Nothing is deduced. The analysis ${game.analysisEnd}.`;
  $("added").replaceChildren(...(items.length > 0 ? items : [element("li", ...marked(nothing))]));
}

function drawSlot() {
  const [left, before] = [candidates(selected, current), candidates(selected, current - 1)];
  const when = current > analysed ? `before query ${analysed + 1}` : "now";
  const replies = current > analysed ? "The earlier replies" : "The replies";
  let holds = left.length === 1 ? `${replies} leave it one code` : "Its code is not known";
  if (secret) holds = `It holds \`${digits(secret[selected])}\``;
  if (guess && wrongSlots.includes(selected)) {
    holds += `, but the last full guess has \`${digits(guess[selected])}\``;
  }
  $("holds").replaceChildren(...coded(`${holds}. Possible ${when} (${left.length}):`));
  $("candidates").replaceChildren(
    ...before.flatMap((code) => [element(left.includes(code) ? "span" : "del", digits(code)), " "]),
  );
}

/** The end is in view, since a crash report is there. @param {string} heading @param {string} text */
function showStderr(heading, text) {
  $("stderr-heading").textContent = heading;
  $("stderr").textContent = text;
  $("stderr").scrollTop = $("stderr").scrollHeight;
}

/** With the last query goes all that came after it. */
function drawStderr() {
  const before = game.stderr?.[current - 1] ?? "";
  const after = current === turns.length && game.stderr?.slice(current).join("");
  const divider = `${/[^\n]$/.test(before) ? "\n" : ""}── and after it ──\n`;
  if (after) showStderr("Stderr before and after this query", before + divider + after);
  else showStderr("Stderr before this query", before);
}

function draw() {
  const turn = turns[current - 1];
  drawAsked(turn);
  drawKnown();
  drawAdded(turn);
  drawSlot();
  drawStderr();
  $("position").textContent = `${String(current).padStart(String(turns.length).length)} / ${turns.length}`;
  $("cursor").style.left = across(current);
  slider.value = String(current);
}

// Controls

let addressRests = false;
let playing = 0;
let slotWasChosen = false;

/** The address of what is shown: the query, with the chosen slot. */
const place = () => `#query=${current}${slotWasChosen ? `&slot=${selected + 1}` : ""}`;

/**
 * The place that the browser's address led to, or was last set to. That address stays as it is until
 * the reader moves, so that a page which is written anew and reloaded opens where its own game says.
 */
let addressedPlace = "";

function writeAddress() {
  if (place() === addressedPlace) return;
  addressedPlace = place();
  history.replaceState(null, "", addressedPlace);
}

/** Browsers refuse an address that changes many times a second, so it rests after each change. */
function updateAddress() {
  if (addressRests || place() === addressedPlace) return;
  writeAddress();
  addressRests = true;
  setTimeout(() => {
    addressRests = false;
    updateAddress();
  }, 350);
}

/** @param {number} query */
function show(query) {
  current = clamp(query, turns.length);
  draw();
  updateAddress();
}

/** Goes where the reader asks, and stays there. @param {number} query */
function go(query) {
  pause();
  show(query);
}

/** With no slot chosen, the first wrong one is selected. @param {number | null} slot */
function select(slot) {
  selected = slot ?? wrongSlots[0] ?? 0;
  slotWasChosen = slot !== null;
  slotInput.value = String(selected + 1);
}

/** @param {number} slot */
function choose(slot) {
  select(slot);
  show(current);
}

/** Brings the selected slot's candidates into view. On a narrow screen they open as a sheet. @param {Element} cell */
function openInspector(cell) {
  document.body.classList.add("inspecting");
  const isSheet = getComputedStyle($("inspector")).position === "fixed";
  (isSheet ? cell : $("inspector")).scrollIntoView({ block: "nearest" });
}

const closeInspector = () => document.body.classList.remove("inspecting");

function pause() {
  clearInterval(playing);
  playing = 0;
  $("play").textContent = "Play";
}

function play() {
  if (current === turns.length) show(1);
  // A game plays in about 40 seconds, unless that would be hard to follow or to draw.
  const delay = Math.min(Math.max(40_000 / turns.length, 30), 600);
  playing = setInterval(() => (current < turns.length ? show(current + 1) : pause()), delay);
  $("play").textContent = "Pause";
}

const togglePlay = () => (playing ? pause() : play());

/** Whether the element in focus has a better use for the key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (target === $("stderr")) return !key.startsWith("Arrow");
  return target === slotInput || (target instanceof HTMLButtonElement && key === " ");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") {
    closeInspector();
    // Whatever had the focus gives the keys back to the game.
    if (event.target instanceof HTMLElement) event.target.blur();
  }
  if (isTaken(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, number>} */
  const targets = { ArrowLeft: current - stride, ArrowRight: current + stride, Home: 1, End: turns.length };
  if (event.key in targets) go(targets[event.key]);
  else if (event.key === " ") togglePlay();
  else return;
  event.preventDefault();
}

/** A click or a tap jumps, and so does a drag sideways. A swipe up or down is left to scroll. */
function listenToChart() {
  const chart = $("chart");
  const jump = (/** @type {MouseEvent} */ event) => {
    const { left, width } = chart.getBoundingClientRect();
    go(Math.ceil(((event.clientX - left) / width) * turns.length));
  };
  let start = { x: 0, y: 0 };
  let isDragging = false;
  chart.onclick = jump;
  chart.onpointerdown = ({ x, y }) => {
    start = { x, y };
    isDragging = false;
  };
  chart.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    isDragging ||= Math.abs(event.x - start.x) > Math.max(Math.abs(event.y - start.y), 8);
    if (isDragging) jump(event);
  };
}

/** Shows the query and the slot that an address names, and writes no address itself. @param {string} hash */
function follow(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [query, slot] = ["query", "slot"].map((name) => fields.get(name)?.match(/^\d+$/)?.[0]);
  if (slot) select(clamp(Number(slot), slots.length) - 1);
  pause();
  current = clamp(Number(query ?? game.opensAt), turns.length);
  draw();
  if (query) $("query").scrollIntoView({ block: "nearest" });
  if (slot) openInspector(asked[selected].cell);
}

/** Back, Forward and a typed address bring their own slot, or else the one that the page opens with. */
function restoreAddress() {
  select(null);
  closeInspector();
  follow(location.hash);
  addressedPlace = place();
}

/** One Back undoes a link, so one that leads nowhere new adds nothing to the history. @param {string} hash */
function followLink(hash) {
  // The address of the entry that is left may have been resting.
  writeAddress();
  const left = { query: current, slot: selected };
  follow(hash);
  // A new entry starts with the address of the old one.
  if (current !== left.query || selected !== left.slot) history.pushState(null, "");
  writeAddress();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, detail: mouseClicks, ctrlKey, metaKey, shiftKey } = event;
  // Unlike an address, a link that names no slot leaves the chosen one. A modifier opens it elsewhere.
  if (target instanceof HTMLAnchorElement && !(ctrlKey || metaKey || shiftKey)) {
    event.preventDefault();
    followLink(target.hash);
  }
  // A button that kept the focus after a click would take the Space that is meant to play.
  if (target instanceof HTMLButtonElement && mouseClicks > 0) target.blur();
}

drawHeader();
$("notes").hidden = !game.stderr;
if (turns.length === 0) {
  for (const part of document.querySelectorAll("figure, nav, main > section, aside > :not(#notes)")) part.remove();
  showStderr("Stderr", game.stderr?.join("") ?? "");
} else {
  drawChart();
  // The solver may draw a conclusion long after the replies that allow it.
  if (game.hasPlayersCandidates) $("added-heading").textContent = "Newly known";
  $("added-legend").hidden = !game.hasPlayersCandidates;
  $("asked-legend").hidden = !secret;
  $("mistake-legend").hidden = wrongSlots.length === 0;
  Object.assign(slider, { min: 1, max: turns.length, oninput: () => go(slider.valueAsNumber) });
  slotInput.max = String(slots.length);
  slotInput.onchange = () => choose(clamp(Math.round(slotInput.valueAsNumber) || 1, slots.length) - 1);
  $("back").onclick = () => go(current - 1);
  $("next").onclick = () => go(current + 1);
  $("play").onclick = togglePlay;
  $("close").onclick = closeInspector;
  listenToChart();
  window.onkeydown = onKey;
  window.onclick = onClick;
  window.onhashchange = restoreAddress;
  // The browser would otherwise scroll back from the query that the address names.
  history.scrollRestoration = "manual";
  restoreAddress();
}
