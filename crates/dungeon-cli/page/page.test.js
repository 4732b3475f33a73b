// Drives the pages that `dungeon` writes, in a real browser. DUNGEON names the tool, and CHROMIUM
// the browser, if they are not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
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

/** Opens the page that a command writes. An error or a request for anything else fails the test. */
async function open([command, ...words], viewport = { width: 1366, height: 768 }) {
  const file = join(mkdtempSync(join(directory, "page-")), "game.html");
  const options = { cwd: directory, stdio: "ignore" };
  const ran = spawnSync(process.env.DUNGEON ?? "dungeon", [command, "--html", file, ...words], options);
  assert.ok(ran.status === 0 || ran.status === 1, `${ran.error ?? ran.status}`);
  const page = await browser.newPage({ viewport, offline: true });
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

// The secret is `11 00 10 01`.
const OPENING = `<9
>0? 0? ?? ??\n<3 1 0
>?? ?? 0? 0?\n<3 1 0
>0? 0? ?? ??\n<3 1 0
>11 ?? ?? ??\n<3 0 1
>?? 00 10 ??\n<2 0 2
`;
const WON = `${OPENING}>11 00 10 01\n<0 0 4\n`;
const LOST = `${OPENING}>11 00 01 01\n<1 0 3\n`;

test("keys, buttons, the slider and the chart step through the game, and the address follows", async () => {
  const page = await replay(WON);
  await at(page, 1);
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

test("a lost game opens at its cause, with its wrong slots marked", async () => {
  const page = await replay(LOST);
  await at(page, 2);
  assert.deepEqual(await texts(page, "#asked .mistake small"), ["3"]);
  assert.match((await texts(page, "#holds"))[0], /holds 10, but the last full guess has 01, which query 5/);
});

test("a file's name stays text, also in a game of no queries", async () => {
  const name = "<!--<script><img src=x onerror=alert(1)>{game}";
  const page = await replay("<9\n", name);
  assert.deepEqual([await page.title(), await texts(page, "h1, img")], [name, [name]]);
});

test("each query has the stderr that came before it, as text and cut short", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const program = `read q
    echo '${markup}' >&2; echo '00 ?? ?? ??'; read reply
    head -c 5000 /dev/zero | tr '\\0' x >&2; echo '01 ?? ?? ??'; read reply
    echo goodbye >&2`;
  const page = await open(["judge", "--base", "2", "--time-limit", "60", "--", "sh", "-c", program]);
  const last = `${"x".repeat(2048)}… and 2952 more bytes\n── and after it ──\ngoodbye\n`;
  assert.deepEqual(await texts(page, "#stderr"), [last]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await texts(page, "#stderr, img"), [`${markup}\n`]);
});

test("nothing is wider than a phone", async () => {
  const page = await open(["play", "--effort", "safe", "--limit", "100"], { width: 320, height: 700 });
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
