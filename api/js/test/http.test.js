import assert from "node:assert/strict";
import { test } from "node:test";
import { createHttp } from "../http.js";
import { createLifetime } from "../lifetime.js";
import { join, passAndPlay, server } from "./support.js";

test("a reply that takes half a minute to arrive is given longer until it does", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let tries = 0;
  const slowBody = () => new Promise((resolve) => setTimeout(resolve, 30_000, "the export"));
  const transport = async (url) => (url.endsWith("z") ? new Response("ok") : (tries++, { status: 200, headers: new Headers(), text: slowBody }));
  const life = createLifetime();
  t.after(life.close);

  let reply;
  createHttp(life, "", transport).send("GET /v1/exports/games", {}).then((got) => (reply = got), () => {});
  for (let second = 0; second < 120 && !reply; second++) {
    await new Promise(setImmediate);
    t.mock.timers.tick(1000);
  }
  assert.deepEqual([reply?.data, tries], ["the export", 3]);
});

test("a picture or a sheet arrives byte for byte, and an SVG as text", async (t) => {
  const client = await join(t);
  const { id } = await client.api("POST /v1/games", { body: passAndPlay });
  const headers = { authorization: `Bearer ${client.session.get().token}` };
  for (const route of ["/v1/games/{id}/board.png", "/v1/games/{id}/replay.gif", "/v1/exports/games.csv?player=me"]) {
    const served = await fetch(server + route.replace("{id}", id), { headers });
    const file = await client.api(`GET ${route}`, { path: { id } });
    assert.deepEqual(await file.arrayBuffer(), await served.arrayBuffer(), route);
  }
  assert.match(await client.api("GET /v1/games/{id}/board.svg", { path: { id } }), /<svg/);
});

test("an export that is cut every time fails after three tries, and any other reply is asked for until it comes", async (t) => {
  let tries = 0;
  const cut = () => new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError("terminated")) }));
  const transport = async (url) => (url.endsWith("z") || ++tries > 3 ? new Response("ok") : cut());
  const life = createLifetime();
  t.after(life.close);
  const { send } = createHttp(life, "", transport);

  await assert.rejects(send("GET /v1/exports/games", {}), { code: "internal", message: /breaking off/ });
  tries = 0;
  assert.equal((await send("GET /v1/games", {})).data, "ok");
});
