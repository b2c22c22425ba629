// Reads a game from its record. A file is put in the box too, where a fault in it can be mended.
import { idempotencyKey } from "../api/http.js";
import { call } from "../api/session.js";
import { field } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { actionForm } from "../ui/form.js";
import { toast } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { lookUp, t } from "../words/language.js";

/** @import { ApiError } from "../api/http.js" */

const MOST_BYTES = 1 << 20;
const EXAMPLE = "1. c5-e5 o11-m9\n2. a5-c5-e7 q13-o11-m11";

/** @param {Route} route */
export async function importScreen({ signal, memory }) {
  const box = h("textarea", { name: "record", required: true, rows: 10, placeholder: EXAMPLE, spellcheck: "false", autocapitalize: "none" }, memory.get("record"));
  const picker = h("input", { type: "file" });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file && file.size > MOST_BYTES) toast(t.records.tooLarge);
    else if (file) box.value = decode(new Uint8Array(await file.arrayBuffer()));
    picker.value = ""; // so that the same file can be chosen again
  });
  signal.addEventListener("abort", () => memory.set("record", box.value));

  /** @param {ApiError} error */
  function explain({ code, problem: { line, reason } }) {
    if (code === "too_large") return t.records.tooLarge;
    if (code === "rate_limited") return t.records.tooMany;
    if (code !== "invalid_request" && code !== "illegal_move") return undefined;
    const why = lookUp(t.illegalMoves, reason) ?? t.records.unreadable;
    if (!line) return why;
    selectLine(box, line);
    return t.records.atLine(line, why);
  }

  setTitle(t.records.importTitle);
  return h("div", { class: "page narrow" },
    h("h1", {}, t.records.importTitle),
    h("p", { class: "lead" }, t.records.lead),
    actionForm({
      fields: [h("label", { class: "button file" }, t.records.chooseFile, picker), field(t.records.record, box, t.records.help)],
      label: t.records.import,
      submit: async ({ record }) => go(`#/replay/${(await call("POST /v1/imports", { body: record, header: idempotencyKey(), signal })).id}`, signal),
      explain,
    }));
}

/**
 * Text is UTF-16 if it has that mark, else UTF-8 if it can be, else in the older encoding of the user's language.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(t.legacyEncoding).decode(bytes);
  }
}

/** @type {(box: HTMLTextAreaElement, line: number) => void} */
function selectLine(box, line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = box.scrollHeight * (line - 1) / lines.length - box.clientHeight / 2;
}
