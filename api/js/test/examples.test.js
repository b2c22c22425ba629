// The apps in docs/example.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";
import { example, examples, project, run } from "./projects.js";
import { played, seeded, server } from "./support.js";

const lines = (...names) => names.map(example).join("").split("\n").length - 1;

test("the examples are short, and the README's code is the first one's", () => {
  assert.ok(lines("bot.html") <= 40);
  assert.ok(lines("react/index.html", "react/main.tsx", "react/package.json") < 150);
  const [, printed] = readFileSync(`${examples}/../../README.md`, "utf8").match(/```html\n(.*?)```/s);
  assert.equal(printed, readFileSync(`${examples}/bot.html`, "utf8"));
});

describe("the examples", { concurrency: true }, () => {
  let browser;
  before(async () => {
    const paths = ["chromium-headless-shell", "chromium"].flatMap((name) => process.env.PATH.split(delimiter).map((dir) => `${dir}/${name}`));
    browser = await chromium.launch({ executablePath: paths.find(existsSync) ?? assert.fail("Install Chromium.") });
  });
  after(() => browser.close());

  /** Builds a project with Vite, and returns a function that opens it in a new profile. */
  async function serve(t, files, alias) {
    const root = project({ "index.html": example("react/index.html"), ...files });
    await build({ root, logLevel: "error", resolve: { alias: alias?.(root) } });
    const site = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
    t.after(() => site.close());
    return async (context) => {
      const page = await (context ?? await browser.newContext()).newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => Promise.reject(error));
      await page.goto(site.resolvedUrls.local[0]);
      return page;
    };
  }

  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
  const state = (page) => page.locator("sternhalma-board").evaluate((board) => board.game.get());

  async function tapAnyMove(page) {
    const { game, legalMoves: [{ from, to }] } = await state(page);
    for (const hole of [from, to]) await page.locator(`[data-hole=${hole}]`).click();
    return { game, from, to };
  }

  // The web client's browser tests play it to the end.
  test("in one HTML file that is opened from the disk, a move is played and answered", async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(pathToFileURL(`${project({ "bot.html": example("bot.html") })}/bot.html`).href);
    await page.locator("body > p").getByText("Your turn.").waitFor();
    const { game, from, to } = await tapAnyMove(page);
    await page.waitForFunction((ply) => document.querySelector("sternhalma-board").game.get().game.ply === ply, game.ply + 2);
    assert.equal((await played(game.id))[game.ply], `${game.ply + 1} ${from}-${to}`);
  });

  test("in the manual, a friend joins by the page's address", async () => {
    const [, html] = example("../frontend.md").match(/## Two players.*?```html\n(.*?)```/s);
    const open = async (url) => {
      const page = await browser.newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => Promise.reject(error));
      await page.goto(url);
      return page;
    };
    const first = await open(pathToFileURL(`${project({ "game.html": html })}/game.html`).href);
    await first.waitForURL(/#./);
    const pages = [first, await open(first.url())];
    for (const page of pages) await page.getByText(/Your turn|Ada to move/).waitFor();
    const [mover, other] = (await state(first)).myTurn ? pages : pages.toReversed();
    assert.deepEqual([await mover.title(), await other.title()], ["Your turn", "Chinese Checkers"]);
    await tapAnyMove(mover);
    await other.waitForFunction(() => document.title === "Your turn");
  });

  test("in React, two people find each other, and a second tab sends the move of one that closed offline", async (t) => {
    const open = await serve(t, { "main.tsx": example("react/main.tsx") });
    const pages = [await open(), await open()];
    for (const page of pages) await press(page, "Find an opponent");
    for (const page of pages) await page.getByRole("button", { name: "Resign" }).waitFor();
    const [mover, other] = (await state(pages[0])).myTurn ? pages : pages.toReversed();
    const { game, legalMoves: [move] } = await state(mover);

    const tab = await open(mover.context());
    await tab.getByRole("listitem").getByText("your turn").waitFor();
    await mover.route("**/moves", (route) => route.abort());
    await Promise.all([mover.waitForRequest("**/moves"), mover.locator("sternhalma-board").evaluate((board, chosen) => void board.game.move(chosen), move)]);
    await mover.close();
    await other.getByRole("listitem").getByText("your turn").waitFor();
    assert.deepEqual(await played(game.id), [`1 ${move.from}-${move.to}`]);
    await press(other, "Resign");
    await tab.getByRole("listitem").getByText("finished").waitFor();
  });

  test("in React Native, rendered for the web, a move is played and the game is resumed", async (t) => {
    const open = await serve(t, {
      "App.jsx": example("expo/App.jsx"),
      "main.tsx": 'import { createRoot } from "react-dom/client"; import App from "./App.jsx"; createRoot(document.querySelector("main")).render(<App />);',
      "storage.js": "export default Object.fromEntries(['getItem', 'setItem', 'removeItem'].map((name) => [name, async (...args) => sessionStorage[name](...args)]));",
    }, (root) => ({ "react-native": "react-native-web", "@react-native-async-storage/async-storage": `${root}/storage.js` }));
    const page = await open();
    const color = (name) => page.getByRole("button", { name, exact: true }).evaluate((hole) => getComputedStyle(hole).backgroundColor);
    await page.getByText("Your turn.").waitFor();
    const mine = await color("o13");
    await press(page, "o13");
    await Promise.all([page.waitForResponse("**/moves"), press(page, "m13")]);
    await page.reload();
    await page.getByText("Your turn.").waitFor();
    assert.deepEqual([await color("m13") === mine, await color("o13") === mine], [true, false]);
  });

  test("in a Vite build, offline play runs in a worker", async (t) => {
    const open = await serve(t, {
      "main.tsx": `
        import { createOfflineGame } from "sternhalma/offline";
        const live = await createOfflineGame({ seats: [{ kind: "bot", level: 1 }, { kind: "bot", level: 1 }], rules: { turn_limit: 3 } });
        live.subscribe(({ game }) => (document.body.textContent = game.result?.reason));`,
    });
    const page = await open();
    await page.getByText("turn_limit").waitFor();
    assert.equal(page.workers().length, 1);
  });

  test("in Dart, a whole game is played though replies are lost", async (t) => {
    const random = seeded(1);
    const relay = createServer(async (request, response) => {
      const headers = Object.entries(request.headers).filter(([name]) => /^(authorization|idempotency-key)$/.test(name));
      const reply = await fetch(server + request.url, { method: "POST", headers, body: await text(request) });
      const body = await reply.text();
      if (random() < 0.1) response.destroy();
      else response.writeHead(reply.status).end(body);
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    t.after(() => relay.close());

    const printed = await run("dart", [`${examples}/play.dart`, `http://127.0.0.1:${relay.address().port}`]);
    const [, id, ply] = printed.match(/^Game (\S+) at ply (\d+)/);
    const moves = (await played(id)).slice(Number(ply));
    assert.deepEqual([...printed.matchAll(/^(\d+)\. (\w+).*-(\w+)$/gm)].map(([, n, from, to]) => `${n} ${from}-${to}`), moves);
    assert.match(printed, /Ranks: \[\d, \d\]\n$/);
  });
});
