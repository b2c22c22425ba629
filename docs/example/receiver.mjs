// Verifies and prints webhooks. Run it with the server's STERNHALMA_WEBHOOK_SECRET: node receiver.mjs
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const key = Buffer.from(process.env.STERNHALMA_WEBHOOK_SECRET.replace(/^whsec_/, ""), "base64");

function genuine(headers, body) {
  const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signatures = "" } = headers;
  const want = Buffer.from("v1," + createHmac("sha256", key).update(`${id}.${time}.`).update(body).digest("base64"));
  const matches = (got) => got.length === want.length && timingSafeEqual(got, want);
  return Math.abs(Date.now() / 1000 - time) < 300 && signatures.split(" ").some((s) => matches(Buffer.from(s)));
}

createServer(async (request, response) => {
  const small = request.headers["content-length"] <= 65536;
  const body = small && (await buffer(request).catch(() => null));
  if (!body || !genuine(request.headers, body)) return response.writeHead(401).end();
  const { type, data } = JSON.parse(body);
  console.log(request.headers["webhook-id"], type, data.player_id, data.game_id); // queue your own work here
  response.writeHead(204).end();
}).listen(9000, "127.0.0.1");
