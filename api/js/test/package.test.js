// The package as npm pack makes it, installed in a project outside the checkout.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { describe, test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { examples, project, run } from "./projects.js";
import { server } from "./support.js";

const require = createRequire(import.meta.url);

/** Bundles a module with what it imports, as a minified script whose exports are the global `kit`. */
async function bundle(source) {
  const root = project({ "entry.js": source });
  const lib = { entry: "entry.js", formats: ["iife"], name: "kit" };
  const [{ output }] = await build({ root, logLevel: "error", build: { lib, write: false } });
  return output[0].code;
}

const core = 'export * from "sternhalma"; export * from "sternhalma/rules";';

/** It is run as text, so it names nothing outside itself. */
async function playOneMove({ connect, legalMoves }, url) {
  const client = await connect(url, { name: "Ada" });
  const live = await client.createGame({ seats: [{ kind: "me" }, { kind: "me" }], first_seat: 0, clock: { turn_seconds: 60 } });
  live.clocks.subscribe(() => {});
  await client.findGame({ players: 6 });
  await live.move(legalMoves({ ...live.get().game, seat: 0 })[0]);
  client.close();
  return live.get().game.ply;
}

describe("the package", { concurrency: true }, () => {
  test("works in Node.js, which ends by itself once the client is closed", async () => {
    const root = project({
      "core.js": core,
      "main.js": `
        import "sternhalma/board";
        import { createOfflineGame } from "sternhalma/offline";
        import * as kit from "./core.js";
        const offline = await createOfflineGame({ seats: [{ kind: "bot", level: 1 }, { kind: "bot", level: 1 }] });
        await new Promise((resume) => offline.subscribe(({ game }) => game.result && resume()));
        console.log(offline.get().game.result.reason, await (${playOneMove})(kit, "${server}"));`,
    });
    assert.equal(await run(process.execPath, ["main.js"], root), "home 1\n");
  });

  test("has types that strict TypeScript accepts, and that catch mistakes", async () => {
    const root = project({
      "use.ts": `
        import { ApiError, connect, type Game } from "sternhalma";
        import "sternhalma/board";
        import { createOfflineGame } from "sternhalma/offline";
        import { legalMoves } from "sternhalma/rules";
        const client = await connect("", { storage: localStorage, fetch });
        const game: Game = await client.api("GET /v1/games/{id}", { path: { id: "" } });
        const name: string = (await client.api("GET /v1/me")).name;
        URL.createObjectURL(await client.api("GET /v1/games/{id}/replay.gif", { path: { id: "" } }));
        const offline = await createOfflineGame({ seats: [{ kind: "me" }, { kind: "bot" }] });
        document.querySelector("sternhalma-board")!.game = offline;
        await offline.move(legalMoves({ ...game, seat: 0 })[0]!).catch((error) => error instanceof ApiError && error.code === name);
        // @ts-expect-error
        client.api("GET /v1/nothing");
        // @ts-expect-error
        client.api("GET /v1/games/{id}");
        // @ts-expect-error
        client.createGame({ seats: [{ kind: "robot" }] });
        // @ts-expect-error
        offline.get().myturn;`,
    });
    cpSync(`${examples}/react/main.tsx`, `${root}/main.tsx`);
    const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--module", "nodenext", "--target", "es2022", "--jsx", "react-jsx", "--skipDefaultLibCheck"];
    await run(process.execPath, [require.resolve("typescript/bin/tsc"), ...flags, "use.ts", "main.tsx"], root);
  });

  test("has a core that Hermes compiles, and that needs only fetch, AbortController and timers", async () => {
    const code = await bundle(core);
    const system = { linux: "linux64", darwin: "osx", win32: "win64" }[process.platform];
    const hermes = `${dirname(require.resolve("hermes-compiler/package.json"))}/hermesc/${system}-bin/hermesc`;
    await run(hermes, ["-emit-binary", "-w", "-out", "core.hbc", "core.js"], project({ "core.js": code }));
    const globals = { fetch, AbortController, setTimeout, clearTimeout };
    assert.equal(await runInNewContext(`delete globalThis.console; ${code}; (${playOneMove})(kit, "${server}")`, globals), 1);
  });

  for (const [name, source] of [["the client with the rules", core], ["the board", 'export * from "sternhalma/board";']]) {
    test(`has ${name} in 12 KB, minified and gzipped`, async (t) => {
      const { length } = gzipSync(await bundle(source), { level: 9 });
      t.diagnostic(`${name}: ${length} bytes`);
      assert.ok(length <= 12_000, `${length} bytes`);
    });
  }

  test("is served under /kit/, to pages of any origin", async () => {
    const reply = await fetch(`${server}/kit/index.js`, { headers: { Origin: "null" } });
    assert.equal(await reply.text(), readFileSync(new URL("../index.js", import.meta.url), "utf8"));
    assert.equal(reply.headers.get("Access-Control-Allow-Origin"), "*");
  });
});
