// Short names for the JSDoc comments. The kit's types are generated from openapi.yaml.
import type { SternhalmaBoard } from "/kit/board.js";
import type { View } from "/kit/board/types.js";
import type * as kit from "/kit/types.js";

type Schemas = kit.Schemas;

declare global {
  type Arguments<E extends Endpoint> = kit.Arguments<E>;
  type Board = SternhalmaBoard;
  type BoardView = View;
  type Client = kit.Client;
  type Endpoint = kit.Endpoint;
  type GameState = kit.GameState;
  type LiveGame = kit.LiveGame;
  type Store<T> = kit.Store<T>;

  type Away = Schemas["Away"];
  type Clock = Schemas["GameClock"];
  type Exploration = Schemas["Exploration"];
  type FieldError = Schemas["FieldError"];
  type Frame = Schemas["Frame"];
  type Friend = Schemas["Friend"];
  type Game = Schemas["Game"];
  type GameEvent = Schemas["Event"];
  type GameFilters = NonNullable<Arguments<"GET /v1/games">["query"]>;
  type Hint = Schemas["Hint"];
  type Layout = Schemas["BoardLayout"];
  type LegalMove = Schemas["LegalMove"];
  type MarbleSet = Schemas["MarbleSet"];
  type MatchRequest = Schemas["MatchRequest"];
  type Message = Schemas["Message"];
  type NewMessage = Schemas["NewMessage"];
  type NewGame = Schemas["NewGame"];
  type NewReport = Schemas["NewReport"];
  type NewSeat = Schemas["NewSeat"];
  type NewTournament = Schemas["NewTournament"];
  type Pairing = Schemas["Pairing"];
  type Player = Schemas["Player"];
  type PlayerStats = Schemas["PlayerStats"];
  type PlayerSummary = Schemas["PlayerSummary"];
  type Puzzle = Schemas["Puzzle"];
  type PuzzleResult = Schemas["PuzzleResult"];
  type Review = Schemas["Review"];
  type ReviewedMove = Schemas["ReviewedMove"];
  type RuleOptions = Schemas["RuleOptions"];
  type Rules = Schemas["Rules"];
  type Seat = Schemas["Seat"];
  type ServerInfo = Schemas["ServerInfo"];
  type Session = Schemas["Session"];
  type Tournament = Schemas["Tournament"];
  type TournamentFilters = NonNullable<Arguments<"GET /v1/tournaments">["query"]>;
  type TournamentStanding = Schemas["TournamentStanding"];
  type TournamentUpdate = Schemas["TournamentUpdate"];

  /** What a screen is given. */
  type Route = {
    /** With `query`, the parts of #/screen/id?query. */
    id: string;
    query: URLSearchParams;
    /** Aborts when the user leaves the screen. */
    signal: AbortSignal;
    /** What the screen wants to find again when the user comes back to it with Back or Forward. */
    memory: Map<string, string>;
    /** Replaces the screen with a page that explains an error. */
    fail: (error: unknown) => void;
  };
  /** Absent from some browsers, and from TypeScript's library. What it makes is used as a string is. */
  var trustedTypes: { createPolicy<Rules>(name: string, rules: Rules): Rules } | undefined;
  /** What a seat is without its player. */
  type SeatOnBoard = Pick<Seat, "seat" | "team" | "sets">;
  type Point = { x: number; y: number };
  type Child = Node | string | false | null | undefined;
}
