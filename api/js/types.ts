// The package's types. "npm run schema" generates openapi.ts from openapi.yaml.
import type { components, paths } from "./openapi.js";

export * from "./index.js";

export type Schemas = components["schemas"];
export type Game = Schemas["Game"];
export type GameEvent = Schemas["Event"];
export type Hole = Schemas["Hole"];
export type LegalMove = Schemas["LegalMove"];
export type Message = Schemas["Message"];
export type Player = Schemas["Player"];
export type Problem = Schemas["Problem"];
export type Rules = Schemas["Rules"];
export type Seat = Schemas["Seat"];
export type Session = Schemas["Session"];

type Method = "get" | "post" | "put" | "patch" | "delete";
type Operation<E> = E extends `${infer M} ${infer P extends keyof paths}` ? NonNullable<paths[P][Lowercase<M> & Method]> : never;
type Content<T> = T extends { content: infer ByMediaType } ? ByMediaType[keyof ByMediaType] : never;
type BodyOf<Op> = Op extends { requestBody: infer Body } ? { body: Content<Body> }
  : Op extends { requestBody?: infer Body } ? { body?: Content<Body> } : never;
type Data<T> = T extends { content: { "image/png": unknown } | { "image/gif": unknown } | { "text/csv": unknown } } ? Blob : Content<T>;
type Success<Responses> = Data<Responses[keyof Responses & (200 | 201 | 202)]>;

/** A route, such as "GET /v1/games/{id}". */
export type Endpoint = { [P in keyof paths]: { [M in Method]: paths[P][M] extends undefined ? never : `${Uppercase<M>} ${P}` }[Method] }[keyof paths];
/** Its `path`, `query`, `header` and `body`, and a signal that ends the request and its repeats. */
export type Arguments<E extends Endpoint> = Operation<E>["parameters"] & BodyOf<Operation<E>> & { signal?: AbortSignal };
/** The body of its reply. A PNG, GIF or CSV file is a Blob. */
export type Result<E extends Endpoint> = Success<Operation<E>["responses"]>;
export type Reply<E extends Endpoint> = { status: number; headers: { get(name: string): string | null }; data: Result<E> };

type Rest<E extends Endpoint> = {} extends Arguments<E> ? [args?: Arguments<E>] : [args: Arguments<E>];
/**
 * Calls a route until the server gives a definite answer, or the `signal` aborts. A refusal throws an ApiError.
 * So does the third 500, and a reply that says to wait over a minute.
 */
export type Api = <E extends Endpoint>(endpoint: E, ...args: Rest<E>) => Promise<Result<E>>;
export type Exchange = <E extends Endpoint>(endpoint: E, ...args: Rest<E>) => Promise<Reply<E>>;

/** A value that changes. Both functions work unbound, as React's useSyncExternalStore needs. */
export interface Store<T> {
  /** Returns the same object until something changes. */
  get: () => T;
  /** Calls the listener after each change, until the function that it returns is called. */
  subscribe: (listener: (value: T) => void) => () => void;
}

/** Such as localStorage, or React Native's AsyncStorage. */
export interface KeyValueStorage {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

export interface Options {
  /** The name of the guest to make if no session is stored. A function puts that off until the first write. */
  name?: string | (() => string);
  /** Plays as this token's player, whoever is stored. */
  token?: string;
  /** Keeps the session and unanswered moves. The default is localStorage, or else memory. */
  storage?: KeyValueStorage;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Is given the failures that no call waits for, such as the refusal of a move that was stored before a restart. */
  onError?: (error: unknown) => void;
}

export type ActionName = "move" | "resign" | "abort" | "leave" | "offerDraw" | "takeBack" | "accept" | "decline" | "rematch" | "say";

export interface GameState {
  /** The server's game, except that its `position` shows the pending move. */
  game: Game;
  /** Whether the player can move, which they cannot while a move is pending. */
  myTurn: boolean;
  /** Empty unless `myTurn`. */
  legalMoves: LegalMove[];
  /** The player's move, until the game includes it or it is refused. */
  pending: (LegalMove & { ply: number }) | null;
  /** The numbers of the player's seats, with any that they are invited to. */
  mySeats: number[];
  /** The actions that the server has not answered yet, apart from messages. */
  sending: ActionName[];
  /** The events that led here from the state before. */
  events: GameEvent[];
  /** Whether the game was replaced, with no events to say how, as after a restore from a backup. */
  reset: boolean;
  /** Whether the game is deleted, or may no longer be seen. */
  gone: boolean;
}

export interface ChatState {
  /** Oldest first. They begin with the latest 200. */
  messages: Message[];
  /** The player's own that the server does not have yet, in order. */
  pending: Schemas["NewMessage"][];
  /** "text", "phrases" or "nothing"; null until the server has said. */
  canSend: string | null;
}

/** A game's messages. It stays current while it has a listener. */
export interface Chat extends Store<ChatState> {
  /** Stores a phrase or a text, and sends it until it is answered, after any earlier ones. */
  send: (message: Schemas["NewMessage"]) => Promise<void>;
  /** Lists them again, for what no sync brings, such as a friendship between two others at the table. */
  refresh: () => Promise<void>;
}

/**
 * A game that stays current. Each action is stored, and sent until it is answered. It resolves once the state shows its effect,
 * and rejects if it is refused. To call one again before then sends nothing more.
 * One connection follows all of the player's unfinished games, and up to 20 others, each until its last listener unsubscribes.
 */
export interface LiveGame extends Store<GameState> {
  readonly id: string;
  /** Each seat's time in milliseconds, rounded up to a second, or null without a clock. It ticks while it has a listener. */
  clocks: Store<(number | null)[]>;
  chat: Chat;
  move: (move: { from: string; to: string; path?: string[] }) => Promise<void>;
  resign: (seat?: number) => Promise<void>;
  abort: () => Promise<void>;
  leave: () => Promise<void>;
  offerDraw: (seat?: number) => Promise<void>;
  takeBack: (seat?: number) => Promise<void>;
  /** Accepts the open offer. */
  accept: () => Promise<void>;
  /** Declines or withdraws it. */
  decline: () => Promise<void>;
  /** Asks for a rematch, or accepts one. */
  rematch: () => Promise<LiveGame>;
  /** Reads the game again, for what is no event, such as a new name. */
  refresh: () => Promise<void>;
}

export type OfflineSetup = Pick<Schemas["NewGame"], "players" | "rules" | "first_seat" | "start_position" | "clock" | "takebacks"> & {
  seats: (Omit<Schemas["NewSeat"], "kind" | "player_id"> & { kind: "me" | "bot" })[];
};

export interface OfflineGame extends LiveGame {
  rematch: () => Promise<OfflineGame>;
  /** The game as text, for POST /v1/imports. */
  record: () => string;
  /** Text to store, from which createOfflineGame resumes the game. A clock keeps running meanwhile. */
  save: () => string;
  /** Stops its bots and clocks, and frees its memory. */
  close: () => void;
}

export interface SessionState {
  player: Player | null;
  token: string | null;
  /** The sessions to switch back to. A guest has no other way in. */
  others: Session[];
  /** Whether the server refused the last token. No guest is made until `signUp`, `signIn` or `signOut` is called. */
  revoked: boolean;
  banned: boolean;
}

export interface ConnectionState {
  /** False while the server cannot be reached. */
  online: boolean;
  /** Whether `client.games` has been filled for this player. */
  loaded: boolean;
}

type Cancel = { signal?: AbortSignal };

export interface Client {
  api: Api;
  /** Like `api`, but resolves to the status and headers too. */
  request: Exchange;

  session: Store<SessionState>;
  connection: Store<ConnectionState>;
  /** The player's unfinished games and invitations, and those that have ended since `connect`, newest first. */
  games: Store<Game[]>;
  /** The messages of all games, oldest first: the last 100 of the unfinished ones at `connect`, all since, and any that a `chat` has listed. */
  messages: Store<Message[]>;
  /** The player's tournaments, as far as they have come by sync. */
  tournaments: Store<Schemas["Tournament"][]>;
  /** The player's friends and requests, latest first, with `online` kept current. */
  friends: Store<Schemas["Friend"][]>;
  /** The ids of the friends and opponents who are online. */
  presence: Store<string[]>;
  /** The game in which `findGame` or `waitInGame` holds a seat, until it ends or `stopSearch` is called. */
  search: Store<{ game: string; started: boolean; request: Schemas["MatchRequest"] | null } | null>;

  game: (id: string, options?: Cancel) => Promise<LiveGame>;
  createGame: (body: Schemas["NewGame"], options?: Cancel) => Promise<LiveGame>;
  joinGame: (id: string, body?: Schemas["Join"], options?: Cancel) => Promise<LiveGame>;
  /** Takes a seat by matchmaking. Without `expires_in` it is held while the app is alive, and taken again if it lapses. */
  findGame: (body?: Schemas["MatchRequest"], options?: Cancel) => Promise<LiveGame>;
  /** Takes a seat in a stranger's open game, and holds it likewise. */
  waitInGame: (id: string, options?: Cancel) => Promise<LiveGame>;
  /** Gives up that seat, even one that is still being asked for, unless its game has started. */
  stopSearch: () => Promise<void>;

  signUp: (body: Schemas["NewPlayer"], options?: Cancel) => Promise<void>;
  /** With a password, an ID token, or the code of a password reset. */
  signIn: (body: Schemas["SignIn"] | Schemas["IdentitySignIn"] | Schemas["PasswordReset"], options?: Cancel) => Promise<void>;
  /** Plays as someone else. Like `signUp` and `signIn`, it keeps the present player among the session's `others`. */
  switchTo: (session: Session) => Promise<void>;
  /** Forgets the player on this device, after revoking their token unless `revoke` is false. */
  signOut: (options?: Cancel & { revoke?: boolean }) => Promise<void>;
  deleteAccount: (options?: Cancel) => Promise<void>;

  /** The server's time, in milliseconds since 1970. */
  now: () => number;
  /** A seat's milliseconds, or null without a clock. It stands while the server is out of reach, and never reaches zero by itself. */
  timeLeft: (game: Game, seat: number) => number | null;
  /** Ends every request and timer. Unanswered actions stay stored, and their calls reject. */
  close: () => void;
}
