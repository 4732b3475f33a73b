// Drives the pages that `dungeon` writes, in a real browser. DUNGEON names the tool, and CHROMIUM
// the browser, if they are not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const directory = mkdtempSync(join(tmpdir(), "dungeon-page-"));
const complaints = [];

afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

const DESKTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

function write(file, [command, ...words]) {
  const options = { cwd: directory, stdio: "ignore" };
  const ran = spawnSync(process.env.DUNGEON ?? "dungeon", [command, "--html", file, ...words], options);
  assert.ok(ran.status === 0 || ran.status === 1, `${ran.error ?? ran.status}`);
}

/** Opens the page that a command writes. An error or a request for anything else fails the test. */
async function open(command, device = DESKTOP) {
  const file = join(mkdtempSync(join(directory, "page-")), "game.html");
  write(file, command);
  const page = await browser.newPage({ ...device, offline: true });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return page;
}

function replay(transcript, name = "game") {
  writeFileSync(join(directory, name), transcript);
  return open(["replay", name]);
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const at = (page, query) => page.waitForFunction((hash) => location.hash === hash, `#query=${query}`);

const position = async (page) => Number.parseInt(await page.locator("#position").textContent(), 10);

/** Checks that the page shows a query that its address does not name. */
const opensAt = async (page, query) =>
  assert.deepEqual([await position(page), await page.evaluate(() => location.hash)], [query, ""]);

const shell = (program) => open(["judge", "--base", "2", "--time-limit", "60", "--", "sh", "-c", program]);

/** The command that judges the starter, with a piece of its text replaced. */
function changedStarter(from, to) {
  const text = readFileSync(new URL("../../../docs/starter/main.py", import.meta.url), "utf8");
  writeFileSync(join(directory, "main.py"), text.replace(from, to));
  return ["judge", "--limit", "600", "--time-limit", "60", "--", "python3", "main.py"];
}

/** The same with another expression for how it reads a reply. `count` numbers the replies. */
const starterReading = (reading) =>
  changedStarter("return p2 == 1", `global count; count += 1; return ${reading}\ncount = 0`);

const starter = (reading, device) => open(starterReading(reading), device);

/** Whether all of an element is on the screen, and nothing covers its middle. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const found = document.elementFromPoint(left + width / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && element.contains(found);
  });

/** Drags a finger from the middle of the chart. */
async function swipe(page, across, down) {
  const { x, y, width, height } = await page.locator("#chart").boundingBox();
  const session = await page.context().newCDPSession(page);
  const point = (share) => [{ x: x + width / 2 + share * across, y: y + height / 2 + share * down }];
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", point(0));
  for (let step = 1; step <= 20; step++) await touch("touchMove", point(step / 20));
  await touch("touchEnd", []);
}

// The secret is `11 00 10 01`.
const OPENING = `<9
>0? 0? ?? ??\n<3 1 0
>?? ?? 0? 0?\n<3 1 0
>0? 0? ?? ??\n<3 1 0
>11 ?? ?? ??\n<3 0 1
>?? 00 10 ??\n<2 0 2
`;
const WON = `${OPENING}>11 00 10 01\n<0 0 4\n`;

test("keys, buttons, the slider and the chart step through the game, and the address follows", async () => {
  const page = await replay(WON);
  await opensAt(page, 1);
  for (const [key, query] of Object.entries({ ArrowRight: 2, End: 6, ArrowLeft: 5, Home: 1 })) {
    await page.keyboard.press(key);
    await at(page, query);
  }
  await page.getByLabel("Next query").click();
  await at(page, 2);
  await page.getByRole("slider").fill("4");
  await page.getByRole("slider").press("ArrowRight");
  await at(page, 5);
  const { width } = await page.locator("#chart").boundingBox();
  await page.locator("#chart").click({ position: { x: (2.5 * width) / 6, y: 30 } });
  await at(page, 3);
  await page.reload();
  assert.deepEqual(await texts(page, "#position"), ["3 / 6"]);
});

test("a page that is judged anew and reloaded opens at the cause, unless the reader had moved", async () => {
  const page = await starter("p2 == 1", PHONE);
  const file = fileURLToPath(page.url());
  // Neither a key that leads nowhere nor a link that is undone is a move.
  await page.keyboard.press("ArrowLeft");
  await page.locator("#findings a").first().tap();
  await page.goBack();
  await page.getByText(/^ *1 \//).waitFor();
  await opensAt(page, 1);

  write(file, starterReading("(p2 == 1) != (count == 241)"));
  await page.reload();
  await opensAt(page, 241);
  assert.ok(await isInView(page.locator("#ending.lost")));

  await page.keyboard.press("ArrowRight");
  write(file, starterReading("p2 == 1"));
  await page.reload();
  assert.equal(await position(page), 242);
});

test("what is known under play is put down neither to the solver nor to one reply", async () => {
  const shown = (page) => page.locator("#added-heading, #added-legend").filter({ visible: true }).allTextContents();
  const played = await open(["play", "--effort", "safe"]);
  assert.deepEqual(await shown(played), ["Newly known", "From all the replies so far, not from this one alone."]);
  const { turns } = JSON.parse(await played.locator("#game").textContent());
  const fruitless = turns.findIndex(({ narrowed, wasted }) => narrowed.length === 0 && !wasted) + 1;
  await played.getByRole("slider").fill(String(fruitless));
  assert.deepEqual(await texts(played, "#added li"), ["No further code is ruled out yet."]);
  assert.deepEqual(await shown(await replay(WON)), ["This query added"]);
});

test("play runs to the end and stops", async () => {
  const page = await replay(WON);
  await page.getByRole("button", { name: "Play" }).click();
  await at(page, 6);
  await page.getByRole("button", { name: "Play" }).waitFor();
});

test("a query shows its right digits, its reply and what it added", async () => {
  const page = await replay(WON);
  await page.getByRole("slider").fill("4");
  assert.deepEqual(await texts(page, "#asked span"), ["11", "??", "??", "??"]);
  assert.deepEqual(await texts(page, "#asked u"), ["1", "1"]);
  assert.deepEqual(await texts(page, "#reply code"), ["3 0 1"]);
  assert.deepEqual(await texts(page, "#known span"), ["11", "0?", "", ""]);
  assert.deepEqual(await texts(page, "#added li"), ["Slot 1: 11", "Slot 2: 0?", "Slots 3–4: not 11"]);
  await page.locator("#known > div").nth(2).click();
  assert.deepEqual(await texts(page, "#candidates span"), ["00", "01", "10"]);
  assert.deepEqual(await texts(page, "#candidates del"), ["11"]);
});

test("waste is marked in the chart, and explained", async () => {
  const page = await replay(WON);
  const marks = await page.locator("#wasted").evaluate((path) => [path.getBBox().x, path.getBBox().width]);
  assert.deepEqual(marks, [1, 2]);
  await page.getByRole("slider").fill("3");
  await at(page, 3);
  await page.locator("#added").getByRole("link", { name: "query 1" }).click();
  await page.getByText("1 / 6").waitFor();
});

test("a lost game opens at its suspect, with its wrong slots marked", async () => {
  const page = await starter("(p2 == 1) != (count == 241)");
  await opensAt(page, 241);
  assert.deepEqual(await texts(page, "#asked .mistake small"), ["39", "40", "49", "60", "97", "100"]);
  assert.match((await texts(page, "#holds"))[0], /holds 53, but the last full guess has 37\. /);
  assert.deepEqual(await texts(page, ".flag.suspect"), ["suspect at 241"]);
});

test("without a suspect it opens at the first reply contradicted, which is a link", async () => {
  const page = await starter("p2 == 1 or _p1 == 7");
  await opensAt(page, 139);
  await page.keyboard.press("End");
  await at(page, 533);
  await page.locator("dd", { hasText: "got the first reply" }).getByRole("link").click();
  await at(page, 139);
});

test("with no contradicted p2 either, it opens at the query beside the first wrong slot", async () => {
  const page = await open(changedStarter("len(slots) > 1", "len(slots) > 2"));
  const row = page.locator("dd", { hasText: /^slot \d+ holds/ }).first();
  const query = Number((await row.getByRole("link").textContent()).split(" ")[1]);
  assert.ok(query > 3);
  await opensAt(page, query);
  // That link leads to what is shown already.
  const entries = await page.evaluate(() => history.length);
  await row.getByRole("link").click();
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("a query whose reply is cut off got a malformed reply, and a later one none that could be read", async () => {
  const page = await replay(`${OPENING}>11 00 10 01\n>?? ?? ?? ??\n<0 0`);
  const shown = () => texts(page, "#reply, #added li");
  await page.keyboard.press("End");
  assert.deepEqual(await shown(), [
    "and got no reply that could be read",
    "Nothing: it got no reply that could be read.",
  ]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(), ["and got a malformed reply", "Nothing: it got a malformed reply."]);
});

test("a game that got stuck opens where it did", async () => {
  const page = await replay(`<20\n>11 ?? ?? ??\n<3 0 1\n${">?? ?? ?? ??\n<4 0 0\n".repeat(19)}`);
  await opensAt(page, 2);
  assert.ok((await texts(page, "dt")).includes("stuck"));
});

test("a wrongly scored reply opens the page and ends the analysis, but not the queries", async () => {
  const page = await replay(WON.replace("<3 0 1", "<3 1 0"));
  assert.match((await texts(page, "#ending"))[0], /query 4 is wrongly scored/);
  await opensAt(page, 4);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, "#asked span, #reply code"), ["0 0 4", "11", "00", "10", "01"]);
  assert.deepEqual(await texts(page, "#known span"), ["", "", "", ""]);
  assert.match((await texts(page, "#progress"))[0], /^before query 4: 0 of 4 slots/);
  const why = "Nothing is deduced. The analysis ends before query 4, whose reply does not fit the secret.";
  assert.deepEqual(await texts(page, "#added li"), [why]);
  assert.deepEqual(await texts(page, ".flag"), ["analysis ends before 4"]);
  assert.deepEqual(await texts(page, "#findings a"), ["query 4", "2-3"]);
  for (const curve of ["#bits", "#solved"]) {
    assert.equal(await page.locator(curve).evaluate((path) => path.getBBox().width), 3);
  }
});

test("a slot that the replies settle is told so without the secret, and the win adds nothing", async () => {
  const unfinished = await replay("<9\n>11 ?? ?? ??\n<3 0 1\n");
  assert.match((await texts(unfinished, "#holds"))[0], /^The replies leave it one code/);
  const denied = await replay("<9\n>11 ?? ?? ??\n<3 0 1\n>11 ?? ?? ??\n<4 0 0\n");
  assert.deepEqual(await texts(denied, "#holds"), [
    "The earlier replies leave it one code. Possible before query 2 (1):",
  ]);
  const won = await replay(WON);
  await won.keyboard.press("End");
  assert.deepEqual(await texts(won, "#added li"), ["Nothing new: the reply announces the win."]);
});

test("a result that is not known is shown as neither a win nor a loss", async () => {
  const page = await replay("<9\n>11 ?? ?? ??\n<3 0 1\n>11 00 10 01\n");
  assert.match((await texts(page, "#ending.unknown:not(.lost)"))[0], /^The result is not known/);
  assert.equal(await page.locator(".mistake, #asked u").count(), 0);
});

test("on a phone, the query that an address or a link names is in view", async () => {
  const page = await starter("(p2 == 1) != (count == 241)", PHONE);
  const address = `${page.url()}#query=57`;
  await page.goto("about:blank");
  await page.goto(address);
  assert.ok(await isInView(page.locator("#asked")));
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(!(await isInView(page.locator("#asked"))));
  await page.getByRole("link", { name: "query 335" }).tap();
  await page.getByText("335 / 527").waitFor();
  assert.ok(await isInView(page.locator("#asked")));
});

test("an address names the query and the slot in any order, and on a phone opens the slot's panel", async () => {
  const page = await open(["play", "--effort", "safe", "--limit", "100"], PHONE);
  const file = page.url();
  for (const [address, query, slot] of [
    ["#query=57&slot=39", 57, 39],
    ["#slot=12&query=57", 57, 12],
    ["#query=x&slot=999", 100, 100],
  ]) {
    await page.goto("about:blank");
    await page.goto(file + address);
    const shown = [await position(page), await page.locator("#slot").inputValue(), page.url()];
    assert.deepEqual(shown, [query, String(slot), file + address]);
    assert.ok(await isInView(page.locator("#candidates")), address);
    assert.ok(await isInView(page.locator("#asked .selected")), address);
  }
});

test("Space on a button that Tab has reached presses it", async () => {
  const page = await replay(WON);
  await page.locator("#play").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  assert.deepEqual(await texts(page, "#play, #position"), ["Play", "3 / 6"]);
});

test("the address keeps the slot that was chosen last", async () => {
  const page = await starter("(p2 == 1) != (count == 241)");
  await page.getByRole("link", { name: "query 242" }).click();
  await at(page, "242&slot=39");
  await page.locator("#known > div").nth(11).click();
  await at(page, "242&slot=12");
  await page.reload();
  assert.deepEqual(await texts(page, "#known .selected small"), ["12"]);
});

test("Back and Forward return to both the query and the slot", async () => {
  const page = await starter("(p2 == 1) != (count == 241)");
  const isAt = async (address, query, slot) => {
    await page.waitForFunction((hash) => location.hash === hash, address);
    await page.getByText(`${query} / 527`).waitFor();
    const shown = [await texts(page, "#known .selected small"), await page.locator("#slot").inputValue()];
    assert.deepEqual(shown, [[slot], slot]);
  };
  await isAt("", 241, "39");
  await page.getByRole("link", { name: "query 335" }).click();
  await isAt("#query=335&slot=100", 335, "100");
  await page.goBack();
  await isAt("", 241, "39");
  await page.goForward();
  await isAt("#query=335&slot=100", 335, "100");
  await page.getByRole("link", { name: "query 242" }).click();
  await isAt("#query=242&slot=39", 242, "39");
  await page.goBack();
  await isAt("#query=335&slot=100", 335, "100");
});

test("one Back undoes a link that was followed twice, with or without a chosen slot", async () => {
  for (const slot of ["", "&slot=3"]) {
    const page = await replay(WON);
    if (slot) await page.locator("#known > div").nth(2).click();
    // The address has had no time to follow this step.
    await page.keyboard.press("End");
    await page.getByRole("link", { name: "2-3" }).click({ clickCount: 2 });
    await at(page, `2${slot}`);
    await page.goBack();
    await page.getByText("6 / 6").waitFor();
    await at(page, `6${slot}`);
  }
});

test("each known slot has the colour that the legend gives it, also when it has just changed", async () => {
  const page = await replay(WON);
  await page.getByRole("slider").fill("4");
  const look = (element) => [getComputedStyle(element).backgroundColor, getComputedStyle(element).boxShadow !== "none"];
  const key = (meaning) => page.locator("#known-legend span", { hasText: meaning }).locator("i").evaluate(look);
  const cell = (slot) => page.locator("#known > div").nth(slot).evaluate(look);
  assert.deepEqual(await cell(0), [(await key("solved"))[0], true]);
  assert.deepEqual(await cell(1), [(await key("one digit known"))[0], true]);
  assert.deepEqual(await cell(2), await key("narrowed now"));
  assert.notEqual((await cell(0))[0], (await key("ruled out now"))[0]);
  await page.getByRole("slider").fill("6");
  assert.deepEqual(await cell(0), await key("solved"));
});

test("a malformed line is quoted as it was sent, with its backticks", async () => {
  const page = await shell("read q; echo 'a` b  `c`, d'; read reply");
  assert.match(await page.locator("#ending").innerText(), /slot 1 has `a``, .*the line starts `a` b {2}`c`, d`$/);
});

test("Space or Escape on the × closes a slot's panel, and plays nothing", async () => {
  const page = await open(["play", "--effort", "safe", "--limit", "100"], PHONE);
  for (const key of ["Space", "Escape"]) {
    await page.locator("#known > div").nth(4).tap();
    await page.getByLabel("Close").press(key);
    assert.equal(await page.getByLabel("Close").isVisible(), false);
    assert.deepEqual(await texts(page, "#play"), ["Play"]);
  }
});

test("Escape gives the keys back to the game, from a slot's box and from the notes", async () => {
  const page = await shell(`read q; for n in 1 2 3 4; do echo note >&2; echo '00 ?? ?? ??'; read reply; done`);
  await page.getByRole("slider").fill("1");
  await page.locator("#slot").fill("3");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await position(page), await texts(page, "#known .selected small")], [2, ["3"]]);
  await page.locator("#stderr").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("End");
  assert.equal(await position(page), 4);
});

test("Home in the notes goes to their top, and keeps the query", async () => {
  const page = await shell(`read q; echo '00 ?? ?? ??'; read reply; seq 300 >&2; echo '01 ?? ?? ??'; read reply`);
  const notes = page.locator("#stderr");
  assert.ok(await notes.evaluate((box) => box.scrollTop > 0));
  await notes.click();
  await page.keyboard.press("Home");
  await page.waitForFunction(() => document.querySelector("#stderr").scrollTop === 0);
  assert.equal(await position(page), 2);
});

test("a file's name stays text, also in a game of no queries", async () => {
  const name = "<!--<script><img src=x onerror=alert(1)>{game}";
  const page = await replay("<9\n", name);
  assert.deepEqual([await page.title(), await texts(page, "h1, img")], [name, [name]]);
});

test("each query has the stderr that came before it, as text", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const program = `read q
    echo '${markup}' >&2; echo '00 ?? ?? ??'; read reply
    printf 'no newline' >&2; echo '01 ?? ?? ??'; read reply
    echo goodbye >&2`;
  const page = await shell(program);
  const last = "no newline\n── and after it ──\ngoodbye\n";
  const box = (page, name) => page.getByRole("region", { name, exact: true }).textContent();
  assert.equal(await box(page, "Stderr before and after this query"), last);
  assert.equal(await box(await shell("echo no query >&2"), "Stderr"), "no query\n");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await box(page, "Stderr before this query"), `${markup}\n`);
  assert.deepEqual(await texts(page, "#stderr, img"), [`${markup}\n`]);
});

test("nothing is wider than a phone", async () => {
  const page = await open(["play", "--effort", "safe", "--limit", "100"], { viewport: { width: 320, height: 700 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("the document is no larger for 5,500 queries than for 10", async () => {
  const elements = async (queries) => {
    const page = await replay(`<5500\n${`>${"00 ".repeat(100)}\n<81 18 1\n`.repeat(queries)}`);
    await page.keyboard.press("End");
    await at(page, queries);
    return page.locator("*").count();
  };
  assert.equal(await elements(5500), await elements(10));
});

test("a game with only a probe for a full guess opens at its end, with no slot marked", async () => {
  const page = await replay(OPENING.replace("\n", "\n>00 00 00 00\n<1 2 1\n"));
  await opensAt(page, 6);
  assert.equal(await page.locator(".mistake, .flag.suspect").count(), 0);
});

test("a faulty transcript is headed by its fault, and a refuted secret is not shown", async () => {
  const malformed = await replay(`${OPENING}junk`);
  assert.match((await texts(malformed, "#ending.lost"))[0], /line 12: `junk` starts with neither/);
  writeFileSync(join(directory, "won"), WON);
  const page = await open(["replay", "won", "--seed", "1"]);
  assert.match((await texts(page, "#ending.lost"))[0], /query \d is wrongly scored .*: the secret gives/);
  await page.keyboard.press("End");
  assert.match((await texts(page, "#holds"))[0], /^Its code is not known/);
  assert.equal(await page.locator("#asked u").count(), 0);
});

test("the address keeps up with a game that is playing, but changes only a few times a second", async () => {
  const page = await replay(`<530\n${">00 00 00 00\n<1 2 1\n".repeat(530)}`);
  await opensAt(page, 1);
  await page.clock.install();
  await page.reload();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press("Space");
  const addresses = new Set();
  for (let tenth = 0; tenth < 30; tenth++) {
    await page.clock.runFor(100);
    addresses.add(await page.evaluate(() => location.hash));
  }
  assert.ok(addresses.size <= 11, [...addresses].join());
  const reached = await position(page);
  await page.reload();
  assert.ok(reached > 30 && reached - (await position(page)) <= 5);
});

test("Space plays after a click on a button, and any move by the reader pauses", async () => {
  const page = await replay(`<5500\n${">00 00 00 00\n<1 2 1\n".repeat(5500)}`);
  for (const [control, key] of [["#back"], ["#findings a"], ["#chart"], ["#next", "Home"]]) {
    await page.keyboard.press("Home");
    await page.locator("#back").click();
    await page.keyboard.press("Space");
    assert.deepEqual(await texts(page, "#play"), ["Pause"]);
    await (key ? page.keyboard.press(key) : page.locator(control).last().click());
    await page.getByRole("button", { name: "Play" }).waitFor();
  }
});

test("a link in a slot's row selects that slot, and wasted queries are links", async () => {
  const page = await replay(`${OPENING}>11 01 00 10\n<1 2 1\n`);
  for (const slot of ["3", "4", "2"]) {
    await page
      .locator("dd", { hasText: `slot ${slot} holds` })
      .getByRole("link")
      .click();
    await page.locator("#known .selected", { has: page.getByText(slot, { exact: true }) }).waitFor();
  }
  await page.getByRole("link", { name: "2-3" }).click();
  await at(page, "2&slot=2");
});

test("what a query added starts with the digits, and counts what has no room", async () => {
  // The last slot ends in 5, and then misses 05 to 85. With 85, nine other slots miss a code each.
  const ask = (first, last, reply) =>
    `>${[...first, ...Array(99 - first.length).fill("??"), last].join(" ")}\n<${reply}\n`;
  const misses = [..."01234567"].map((tens) => ask([], `${tens}5`, "99 1 0")).join("");
  const others = [..."012346789"].map((units) => `3${units}`);
  const page = await replay(`<99\n${ask([], "?5", "99 1 0")}${misses}${ask(others, "85", "97 3 0")}`);
  const rows = await texts(page, "#added li");
  assert.deepEqual([rows.length, rows[0], rows[4]], [5, "Slot 100: 95", "and 96 more slots"]);
});

test("a traceback after long notes is kept and in view, without its colours", async () => {
  const page = await shell(`read q; echo '00 ?? ?? ??'; read reply
    seq 700 >&2; printf 'Traceback\\n\\033[31mKeyError\\033[0m: 7\\n' >&2; exit 1`);
  assert.match((await texts(page, "#stderr"))[0], /\n700\nTraceback\nKeyError: 7\n$/);
  const hidden = await page.locator("#stderr").evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  assert.ok(hidden <= 1 && (await isInView(page.locator("#stderr"))));
});

test("the cause of a crash is in view above a long stack, as text", async () => {
  const page = await shell(`read q; echo '00 ?? ?? ??'; read reply
    echo 'StackOverflowError <b>' >&2; yes '  at Main.search(Main.java:2)' | head -n 1024 >&2; exit 1`);
  assert.match((await texts(page, "samp"))[0], /^StackOverflowError <b>\n/);
  assert.ok(await isInView(page.locator("samp")));
});

test("on the chart, a finger scrolls up, drags sideways and taps", async () => {
  const game = ["play", "--effort", "safe", "--limit", "100"];
  const page = await open(game, PHONE);
  await swipe(page, 150, 6);
  await page.waitForFunction(() => /=(8|9)\d$/.test(location.hash));
  const { width } = await page.locator("#chart").boundingBox();
  const fresh = await open(game, PHONE);
  await fresh.locator("#chart").tap({ position: { x: 0.205 * width, y: 30 } });
  await at(fresh, 21);
  await swipe(fresh, 6, -150);
  await fresh.waitForFunction(() => scrollY > 50);
  assert.deepEqual([await position(fresh), new URL(fresh.url()).hash], [21, "#query=21"]);
});

test("on a phone, slot numbers are readable, and a tapped slot's candidates are in view", async () => {
  const page = await open(["play", "--effort", "safe", "--limit", "1"], PHONE);
  const size = await page
    .locator("#asked small")
    .first()
    .evaluate((number) => getComputedStyle(number).fontSize);
  assert.ok(Number.parseFloat(size) >= 11);
  for (const cell of [page.locator("#asked > div").nth(95), page.locator("#known > div").nth(4)]) {
    await cell.tap();
    assert.ok((await isInView(page.locator("#candidates"))) && (await isInView(cell)));
    await page.getByLabel("Close").tap();
  }
});
