// Values that this browser keeps. Where storage is forbidden or full, they last as long as the page.

/**
 * @template T
 * @typedef {{get: () => T | null, set: (value: T | null) => void, onChangeElsewhere: (listener: () => void) => void}} Stored
 */

/**
 * @template T
 * @param {string} name
 * @returns {Stored<T>}
 */
export function stored(name) {
  const key = `sternhalma.${name}`;
  /** @type {T | null | undefined} */
  let unsaved;
  return {
    get() {
      try {
        return unsaved !== undefined ? unsaved : JSON.parse(localStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
    onChangeElsewhere(listener) {
      addEventListener("storage", (event) => (event.key === key || event.key === null) && listener());
    },
  };
}
