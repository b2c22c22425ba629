// Short names for the JSDoc comments. "npm run check" generates openapi.d.ts from openapi.yaml.
import type { components } from "./openapi.js";

type Schemas = components["schemas"];

declare global {
  type Clock = Schemas["GameClock"];
  type EventPage = Schemas["EventPage"];
  type Game = Schemas["Game"];
  type GameEvent = Schemas["Event"];
  type GameList = Schemas["GameList"];
  type Hint = Schemas["Hint"];
  type Hole = Schemas["Hole"];
  type Inbox = Schemas["Inbox"];
  type Layout = Schemas["BoardLayout"];
  type LegalMove = Schemas["LegalMove"];
  type LegalMoves = Schemas["LegalMoves"];
  type MarbleSet = Schemas["MarbleSet"];
  type MatchRequest = Schemas["MatchRequest"];
  type Move = Schemas["Move"];
  type NewGame = Schemas["NewGame"];
  type NewSeat = Schemas["NewSeat"];
  type Player = Schemas["Player"];
  type Problem = Schemas["Problem"];
  type Replay = Schemas["Replay"];
  type RuleOptions = Schemas["RuleOptions"];
  type Seat = Schemas["Seat"];
  type Session = Schemas["Session"];

  /** What a screen is given: the parts of #/screen/id?query, and a signal that aborts when the user leaves. */
  type Route = { id: string; query: URLSearchParams; signal: AbortSignal };
  type Point = { x: number; y: number };
  type Child = Node | string | false | null | undefined;
}
