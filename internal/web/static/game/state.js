// What is true of a game at this moment. It touches no element, and never waits for an animation.
import { fellThrough, followGame, followNames, persist } from "../api/follow.js";
import { refused } from "../api/http.js";
import { sendMove, unsentMove } from "../api/outbox.js";
import { call, isMine } from "../api/session.js";

/** @import { NumberedMove } from "../api/outbox.js" */

/**
 * A marble moves, a seat's marbles leave the board, or the game goes back to an earlier ply.
 * @typedef {{path: string[]} | {out: number, holes: string[]} | {backTo: number}} Step
 */

/**
 * Equal for two versions of a game that offer the same moves.
 * @param {Game} game
 */
const turnKey = ({ ply, turn, position }) => `${ply} ${turn} ${position}`;

export class GameState {
  /** @type {NumberedMove | null} The user's move, until the game includes it. */
  pending = null;
  /** @type {LegalMove | null} */
  hint = null;
  /** @type {Game | null} The rematch, once it is known. Of several that fell through, it is the last. */
  rematch = null;
  /** @type {GameEvent | null} The last that has arrived since the screen was opened. */
  lastEvent = null;
  /** @type {LegalMove[]} */
  #moves = [];
  /** Resolves once #moves holds those of the present turn. */
  #movesLoaded = Promise.resolve();
  #route;
  /** @type {(steps: Step[]) => void} */
  #listener = () => {};

  /**
   * @param {Game} game
   * @param {Route} route
   */
  constructor(game, route) {
    this.game = game;
    this.#route = route;
  }

  /** The seat that the user is to move for, if any. */
  get mover() {
    return this.game.seats.find((seat) => seat.seat === this.game.turn && isMine(seat));
  }

  /** The user's seat that is still in the race: of several, the one to move. */
  get racer() {
    return this.mover ?? this.game.seats.find((seat) => seat.state === "playing" && isMine(seat));
  }

  /** The moves that the user can make. */
  get moves() {
    return this.pending ? [] : this.#moves;
  }

  /** @param {(steps: Step[]) => void} listener is called at once and after each change, with what happened on the board */
  start(listener) {
    this.#listener = listener;
    const unsent = unsentMove(this.game.id);
    if (this.mover && unsent?.ply === this.game.ply + 1) this.#send(unsent).catch(this.#route.fail);
    this.#beginTurn();
    this.#changed();
    this.#follow().catch(this.#route.fail);
    this.#followNames().catch(this.#route.fail);
  }

  /**
   * Shows a move at once, and takes it back if the server refuses it.
   * @param {LegalMove} move
   */
  play({ from, to, path }) {
    const sent = this.#send({ from, to, path, ply: this.game.ply + 1, version: this.game.version });
    this.#changed([{ path }]);
    return sent;
  }

  /** @param {string | null} code a new one, which no event announces */
  setJoinCode(code) {
    this.game = { ...this.game, join_code: code };
    this.#changed();
  }

  async askForHint() {
    const { game } = this;
    if (game.turn === null) return;
    const body = { rules: /** @type {RuleOptions} */ (game.rules), position: game.position, seat: game.turn };
    const [{ move }] = await Promise.all([call("POST /v1/analysis/best-move", { body, signal: this.#route.signal }), this.#movesLoaded]);
    if (turnKey(game) !== turnKey(this.game) || this.pending) return;
    this.hint = move;
    this.#changed();
  }

  /** @param {Step[]} steps */
  #changed(steps = []) {
    if (!this.#route.signal.aborted) this.#listener(steps);
  }

  /** @param {NumberedMove} move */
  async #send(move) {
    this.pending = move;
    this.hint = null;
    let played = false;
    try {
      played = await sendMove(this.game.id, move);
    } finally {
      if (!played && this.pending === move) {
        this.pending = null;
        this.#changed();
      }
    }
  }

  #beginTurn() {
    this.#moves = [];
    this.hint = null;
    if (this.mover) this.#movesLoaded = this.#loadMoves(this.game).catch(this.#route.fail);
  }

  /** @param {Game} game */
  async #loadMoves(game) {
    const { signal } = this.#route;
    const legal = await persist(() => call("GET /v1/games/{id}/legal-moves", { path: { id: game.id }, signal }), signal);
    // If the game is further on than is known here, its events are about to begin another turn.
    if (turnKey(game) !== turnKey(this.game) || legal.next_ply !== game.ply + 1 || legal.seat !== game.turn) return;
    this.#moves = legal.moves;
    this.#changed();
  }

  async #follow() {
    for await (const { game, events } of followGame(this.game, this.#route.signal)) {
      const before = this.game;
      // Until a game starts its seats have no colours, so what came with the start is not animated.
      const steps = before.status === "active" ? (events ?? []).flatMap((event) => this.#stepsOf(event)) : [];
      this.game = game;
      this.lastEvent = events ? events.at(-1) ?? this.lastEvent : null;
      // A game that has gone back may be at the same ply again, yet what was chosen for that ply is void.
      const wentBack = !events || steps.some((step) => "backTo" in step);
      if (wentBack || !this.mover || this.pending?.ply !== game.ply + 1) this.pending = null;
      if (wentBack || turnKey(game) !== turnKey(before)) this.#beginTurn();
      this.#changed(steps);
    }
    if (this.game.rematch_game_id) await this.#followRematch(this.game.rematch_game_id);
  }

  async #followNames() {
    for await (const { seats } of followNames(() => this.game, this.#route.signal)) {
      this.game = { ...this.game, seats };
      this.#changed();
    }
  }

  /** @type {(event: GameEvent) => Step[]} */
  #stepsOf({ type, move, seat, holes, ply = 0 }) {
    if (type === "taken_back") return [{ backTo: ply }];
    if (move) return move.ply === this.pending?.ply ? [] : [{ path: move.path }];
    return seat !== undefined && holes?.length ? [{ out: seat, holes }] : [];
  }

  /** @param {string} id */
  async #followRematch(id) {
    const { signal } = this.#route;
    try {
      let latest = await persist(() => call("GET /v1/games/{id}", { path: { id }, signal }), signal);
      const successor = () => fellThrough(latest) && latest.rematch_game_id;
      if (!successor()) this.#setRematch(latest);
      for await (const { game } of followGame(latest, signal)) this.#setRematch((latest = game));
      const next = successor();
      if (next) await this.#followRematch(next);
    } catch (error) {
      if (!refused(error, "not_found")) throw error;
      this.#setRematch(null); // it is private, and this viewer has no seat in it
    }
  }

  /** @param {Game | null} rematch */
  #setRematch(rematch) {
    this.rematch = rematch;
    this.#changed();
  }
}
