// Words a refusal from its codes. A problem's `detail` is for developers, and in English, so it is never shown.
import { ApiError } from "../api/http.js";
import { lookUp, t } from "./language.js";

/** @param {unknown} error */
export function problemText(error) {
  if (!(error instanceof ApiError)) return t.problems.unknown;
  const { errors, reason } = error.problem;
  if (errors?.length) return t.common.sentences([...new Set(errors.map(fieldErrorText))]);
  return lookUp(t.illegalMoves, reason) ?? lookUp(t.problems, error.code) ?? t.problems.unknown;
}

/** @param {FieldError} error */
function fieldErrorText({ field, code, limit }) {
  const name = lookUp(t.fields, field.match(/(\w+)(\[\d+\])?$/)?.[1]); // the last step of a path such as seats[1].label
  return name ? (lookUp(t.fieldErrors, code) ?? t.fieldErrors.invalid)(name, limit ?? 0) : t.problems.invalid_request;
}
