openapi: 3.0.3
info:
  title: Sternhalma
  version: 1.2.0
  description: |
    Play Chinese Checkers turn by turn, follow games live, and query past ones.

    ## A first game

    1. `POST /v1/players` with a name. Keep the `token`, and send it as `Authorization: Bearer TOKEN`.
    2. `POST /v1/games` opens a game. With a bot it starts at once; otherwise a second player starts it with `POST /v1/games/{id}/join`.
    3. On your turn, pick from `GET /v1/games/{id}/legal-moves` and send it to `POST /v1/games/{id}/moves`.
    4. Wait for the others with `GET /v1/games/{id}/events?after=VERSION&wait=30`.

    Public and unlisted games can be read without a token. A route that takes a token refuses a bad one, even then.
    It answers a banned player with 403 `banned`, except to delete their account.

    ## On a bad network

    - **No move is doubled.** Send `ply` (the game's `ply` + 1) with each move, and repeat the request until
      a reply arrives. The first success is 201 and a repeat is 200.
    - **No game is doubled.** Send an `Idempotency-Key` when you create one.
    - **No update is missed.** A game's events are numbered 1, 2, 3… without gaps. Remember the last `version`
      that you handled, and ask for what came after it.

    Each write says what a repeat of it does. An app needs only one poll, `POST /v1/sync`, which brings the changes to all
    of a player's games. You can also poll or stream a single game. While a player is offline, the server pushes to their devices:
    see `PUT /v1/me/push`. It can also post a `Webhook` (see the schemas, and `x-webhooks` in this document) to a URL that its operator sets.

    ## Errors

    Every error is an RFC 9457 problem. Branch on its `code`; `detail` tells a developer what to change.
    A 4xx reply means that the request had no effect. After a 429 or 503, wait `Retry-After` seconds and send the
    same request again. After a 5xx or a lost reply a write may have happened, so repeat it as described above.

    ## Conventions

    - A JSON body is read whatever its `Content-Type`, up to 64 KiB. It may be left out if all its fields are optional.
      A `null` field counts as absent, and an unknown field is an error. On a route with query parameters, so is an
      unknown parameter, unless its name starts with `_`.
    - A body has at most 256 fields and items in all, besides those inside `metadata` and `settings`. A query has at most 100 parameters.
      A URL and headers of over 36 KiB get a 431 in plain text.
    - Times are in UTC, always with three digits after the second: `2026-12-25T09:00:00.120Z`.
    - Replies may gain fields, and fields documented as lists of words may gain values. Ignore what you do not know.
    - A filter that takes a player's id takes `me` for the caller, and is then 401 without a token. Anything else that is no id is 422.
    - Lists are `{items, next_cursor}`. Pass `next_cursor` back as `cursor`, with the same filters, until it is null.
    - Every reply has a `Server-Time-Ms` header, the server's clock in milliseconds since 1970, and an `X-Request-Id`.
      In a reply with `max-age` they may come from a cache, so set no clock by it. A request may bring its own id, of up to 64 letters, digits and `_.:-`.
    - With `Accept-Encoding: gzip`, exports and replies over 1 KiB are compressed. An event stream never is.
    - `HEAD` is answered wherever `GET` is, and never waits.
    - A **hole** is a row letter and a diagonal number, such as `e5`, read in any letter case. `GET /v1/board` places them.
    - A **position** is 121 characters, one for each hole in reading order: `.` if it is empty, else the digit of the corner
      where its marble started (0 `n`, 1 `ne`, 2 `se`, 3 `s`, 4 `sw`, 5 `nw`).
servers:
  - url: /
    description: The server that serves this document.
tags:
  - name: Players
    description: Who is playing.
  - name: Friends
    description: Whom a player knows, and who is online.
  - name: Games
    description: Opening, joining and leaving games.
  - name: Moves
    description: Playing.
  - name: Chat
    description: Talking at the table.
  - name: Following
    description: Learning what changed, without gaps.
  - name: Archive
    description: Finding and replaying games.
  - name: Tournaments
    description: Leagues and Swiss tournaments, whose rounds pair themselves.
  - name: Study
    description: What is played in a position, and where a game was lost.
  - name: Puzzles
    description: Finding the shortest way home.
  - name: Board
    description: Geometry and rules, without a game.
  - name: Safety
    description: Blocking and reporting other players.
  - name: Admin
    description: For the operator, or an app's backend. These routes are 404 unless the server has an admin key.
  - name: Health
    description: What the server offers, and probes for operators.

paths:
  /v1/players:
    post:
      operationId: createPlayer
      tags: [Players]
      summary: Create a player
      description: |
        A guest needs only a name. With a username and a password, the player can also sign in on other devices.
        The token is shown once and lasts until it is revoked.

        A repeat makes another guest, which is harmless. With a username it is 409 `username_taken`: sign in instead.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPlayer"}
      responses:
        "201":
          description: The new player and their token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listPlayers
      tags: [Players]
      summary: Find a player by username
      description: A list of none or one. Letter case does not matter. A banned player is not found.
      security: []
      parameters:
        - name: username
          in: query
          required: true
          description: The whole username.
          schema: {type: string, maxLength: 200}
          example: ada
      responses:
        "200":
          description: The player, if there is one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerList"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/player-search:
    get:
      operationId: searchPlayers
      tags: [Players]
      summary: Find players by name
      description: |
        The players with a word in their name or username that starts with `name`, whatever the case, accents and Unicode form.
        In a script without spaces, such as Chinese, it matches anywhere. Only engines, and people who have sat in a public game,
        are found, and nobody who is banned. They come in the order of the text that matched, so an exact name is first.
      security: []
      parameters:
        - name: engine
          in: query
          description: Only engines, or only people.
          schema: {type: boolean}
        - name: name
          in: query
          description: The start of a word in a name or a username. Spaces around it do not count. It may be left out with `engine=true`, which then lists all.
          schema: {type: string, minLength: 1, maxLength: 40}
          example: ad
        - $ref: "#/components/parameters/Limit"
        - name: cursor
          in: query
          description: The `next_cursor` of the page before.
          schema: {type: string, maxLength: 300}
      responses:
        "200":
          description: A page of players.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerList"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{id}:
    parameters:
      - $ref: "#/components/parameters/PlayerID"
    get:
      operationId: getPlayer
      tags: [Players]
      summary: Get a player
      description: A public profile. A deleted player is still found, without a name.
      security: []
      responses:
        "200": {$ref: "#/components/responses/PlayerReply"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me:
    get:
      operationId: getMe
      tags: [Players]
      summary: Get the caller
      description: The player that the token belongs to.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/PlayerReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      operationId: updateMe
      tags: [Players]
      summary: Change the caller
      description: |
        Changes the fields that are sent. A guest adds a username and a password together, and keeps their games.
        Changing either later takes `current_password`; a wrong one is 403 `wrong_password`. A token from a sign-in with an identity
        sets a password without it, until 10 minutes after the ID token was issued. A new password revokes the player's other tokens.
        If the operator has locked the name, a change of name or username is 403 `forbidden`.
        Conflicts are `username_taken`, and `email_disabled` for an `email` on a server that sends none.

        An `email` becomes `pending_email`, and is mailed a code for `POST /v1/me/email/confirm`. The reply is the same whoever has that address.
        Adding, changing or removing one takes `current_password`. Send it again for another code, a minute or more later.
        A player can ask to add 10 addresses, and then 1 an hour. All the players at one IP address can ask for 100, and then 60 an hour.
        An email address, with all its `+tags`, is sent 3 such mails, and then 2 an hour. Further mails are dropped without an error.

        A repeat answers 200, because asking for the credentials that the player has already is no change.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlayerUpdate"}
      responses:
        "200": {$ref: "#/components/responses/PlayerReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: deleteMe
      tags: [Players]
      summary: Delete the caller's account
      description: |
        Leaves or resigns the player's unfinished games, revokes their tokens, and removes their name, username, email, identities,
        friendships, blocks, messages, seat labels and the text of their reports. Opponents keep their replays, where the player shows as `deleted`.

        After a 503, repeat it. Once it has succeeded, a repeat is 401.
      security: [{token: []}]
      responses:
        "204":
          description: The account is deleted.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/sync:
    post:
      operationId: sync
      tags: [Following]
      summary: Poll for all that has changed
      description: |
        One long poll for the caller's games, invitations and tournaments, and for the games in `watch`. Send each reply's
        `cursor` with the next request. It works on any replica and after any time. Without a token, `watch` must name a game.

        - **Without a cursor** the reply comes at once, with every unfinished game and tournament, and every watched game.
        - **With one** it has only what has changed. If nothing has, the request waits up to `wait` seconds, and then
          answers with empty lists. It does so early when the server shuts down.
        - **A game that ends always comes**, even if it also began since the cursor. It comes again if a rematch is asked for.
          To hear of anything else about a game that is over, watch it.
        - **`friends` and `presence` each come whole**, in the first reply and whenever they have changed. Otherwise they are absent.
        - **After a restore or a lossy failover**, a game that went back or forked comes with `reset`, and one that was lost is `gone`.

        A reply holds at most 100 games that began and ended since the cursor, and 200 messages. Once it has 1,000 events,
        further games wait for the next reply. `has_more` says that something is waiting.

        Nothing is stored, so a repeat is harmless. Keep the cursor together with the games that it describes, or keep neither.
      security: [{}, {token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SyncRequest"}
      responses:
        "200":
          description: What has changed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changes"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/push:
    put:
      operationId: setPushAddress
      tags: [Following]
      summary: Have this device notified
      description: |
        Gives the calling token an address, in place of any that it had, for as long as the token lasts. Call it at each launch,
        because the server forgets an address that its service calls dead. Another token that had this address loses it,
        and a player's 21st address drops their oldest.

        Nothing is pushed to a player who is online on any device. If they leave with a turn still theirs, it is pushed then.
        Each push carries a `PushData` (see the schemas). One game's pushes replace each other.
        For a device that is unreachable, FCM keeps only the latest push, or with `data_only` those of four games.
        An APNs address is forgotten if its build does not match the server's `--apns-topic` and `--apns-sandbox`.

        In a day, pushes and webhooks announce at most 10 invitations from one stranger, 50 from all strangers, and 100 from
        each past opponent. Further invitations still reach the inbox.

        A repeat answers 204.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPushAddress"}
      responses:
        "204":
          description: The address is stored.
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: deletePushAddress
      tags: [Following]
      summary: Stop notifying this device
      description: |
        It answers 204 whether or not the calling token had an address, so a repeat does too.
      security: [{token: []}]
      responses:
        "204":
          description: The token has no address.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listPushAddresses
      tags: [Following]
      summary: List the caller's push addresses
      description: |
        Those of all their tokens, newest first. They all fit on one page.
      security: [{token: []}]
      responses:
        "200":
          description: Every address.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PushAddressList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/inbox:
    get:
      operationId: getInbox
      tags: [Following]
      summary: Poll for all the caller's games
      description: |
        Every unfinished game that the caller has not left, newest first: at most 200, and 100 invitations.
        A game that ends drops out; get it by its id to see the result.

        With `If-None-Match` and `wait`, this is one long poll over all of them. It answers 200 as soon as the inbox
        differs from the one that you have, and 304 if the time runs out or the server shuts down.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: The inbox.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Inbox"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/away:
    get:
      operationId: getAway
      tags: [Players]
      summary: Get the caller's holiday, and what is left
      description: |
        Their rivals see a holiday in each game that it affects, as the seat's `away_until`.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/AwayReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    put:
      operationId: goAway
      tags: [Players]
      summary: Start a holiday, or move its end
      description: |
        From now, the caller's clock stands still in each game of a day or more a turn: by `turn_seconds`, or by both `initial_seconds`
        and `increment_seconds`. That includes games that start meanwhile, but a tournament's only up to its `holiday_days`.
        Each has an `away` event, and the seat has `away_until`. The caller can still move. A clock that has run out stays so.

        A player has 30 days, and each holiday counts against them until 365 days after its end. An `until` beyond what is left is 422,
        with the field code `conflict`. The one conflict is `too_many_holidays`, past 100 starts or changes in that time.

        A repeat answers 200 and changes nothing.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewAway"}
      responses:
        "200": {$ref: "#/components/responses/AwayReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: comeBack
      tags: [Players]
      summary: End a holiday early
      description: |
        The caller's clocks run again, and the rest of the holiday is theirs to take later.

        It answers 200 whether or not they were away, so a repeat does too.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/AwayReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tokens:
    post:
      operationId: createToken
      tags: [Players]
      summary: Sign in
      description: |
        Gives a token for another device. A player keeps at most 1,000 tokens; one more revokes the oldest.
        A wrong username or password is 401, or 403 `wrong_password` if the request carries a bearer token, which is otherwise ignored.

        An account allows 10 wrong passwords from one address or token, and then 4 an hour. All the addresses from which its owner has never
        signed in also have one limit together: 100, and then 60 an hour. Past either limit the answer is 429, even for the right password.

        A repeat gives one more token, which is harmless.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SignIn"}
      responses:
        "201":
          description: The player and the new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listTokens
      tags: [Players]
      summary: List the caller's devices
      description: The caller's tokens, newest first, without their secrets.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of tokens.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TokenList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: revokeOtherTokens
      tags: [Players]
      summary: Sign the other devices out
      description: |
        Revokes all the caller's tokens but the one that makes this request, each as `DELETE /v1/tokens/{id}` does.

        A repeat answers 204.
      security: [{token: []}]
      responses:
        "204":
          description: The other tokens are revoked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tokens/oidc:
    post:
      operationId: createTokenWithIdentity
      tags: [Players]
      summary: Sign in with Apple, Google or another issuer
      description: |
        Takes an OpenID Connect ID token from an issuer that the operator has named. The first use makes a player. Until 10 minutes
        after the ID token was issued, the new token can set a password without `current_password`, which is how a forgotten one is replaced.

        With a bearer token it links the identity to that player instead, given `current_password` if they have one. The new token
        then has no such right. Conflicts are `identity_taken` if the identity is another player's, and `too_many_identities` past 10.

        A bad ID token or nonce is 401. With a bearer token it is 403 `invalid_id_token` or `wrong_nonce`, and a wrong password is 403
        `wrong_password`. An issuer that cannot be reached is 503.
        While it is down, the server goes on using its last keys for 24 hours. Access tokens and logout tokens are refused.

        An ID token works for 2 minutes from its first use, and never again. In that time a repeat gives one more token, which is harmless.
      security: [{}, {token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/IdentitySignIn"}
      responses:
        "201":
          description: The player and the new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/email/confirm:
    post:
      operationId: confirmEmail
      tags: [Players]
      summary: Confirm an email address
      description: |
        Makes the caller's `pending_email` their `email`, given a code that was mailed to it in the last 30 minutes.
        Any other code is 403 `wrong_code`, and after 5 of those the answer is 429. The caller earns 10 more tries an hour.
        Conflicts are `email_disabled`, and `email_taken` if the code is right but another player has the address.

        A repeat answers 204.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EmailConfirmation"}
      responses:
        "204":
          description: The address is confirmed.
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/password-resets:
    post:
      operationId: requestPasswordReset
      tags: [Players]
      summary: Ask for a password reset
      description: |
        If a player has confirmed this address, it is mailed their username and a code. The reply is the same if none has.
        An address gets 3 such mails, and then 2 an hour; past that, the latest one's code still works. The one conflict is `email_disabled`.

        A repeat answers 202. Within a minute it sends no second mail.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PasswordResetRequest"}
      responses:
        "202":
          description: The request is queued.
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/password-resets/confirm:
    post:
      operationId: confirmPasswordReset
      tags: [Players]
      summary: Reset a password
      description: |
        Sets a password, given a code that was mailed in the last 30 minutes. It revokes all the player's tokens, and gives a new one.
        A wrong code or an unknown address is 403 `wrong_code`, and after 5 of those from one network the answer there is 429. The network earns 10 more tries an hour.
        The one conflict is `email_disabled`.

        A code works once. For 2 minutes, a repeat with the same password gives one more token, which is harmless.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PasswordReset"}
      responses:
        "201":
          description: The player, with their username, and the new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "400": {$ref: "#/components/responses/Malformed"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/apple/notifications:
    post:
      operationId: receiveAppleNotice
      tags: [Players]
      summary: Take a notice from Apple
      description: |
        Apple calls this, once it is an app's server-to-server notification endpoint. It is 404 unless the server has Apple's key.
        `consent-revoked` revokes the tokens that the player had by then. `account-deleted` also unlinks the identity,
        or deletes a player who has no other way to sign in. Other events change nothing.

        A repeat answers 200, and spares newer tokens.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AppleNotice"}
      responses:
        "200":
          description: The notice is dealt with.
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/identities:
    get:
      operationId: listIdentities
      tags: [Players]
      summary: List the caller's identities
      description: |
        The accounts at issuers with which the caller can sign in, newest first. They all fit on one page.
      security: [{token: []}]
      responses:
        "200":
          description: Every identity.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IdentityList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/identities/{id}:
    parameters:
      - name: id
        in: path
        required: true
        description: The identity's id.
        schema: {type: string}
        example: c41e7b06-52d9-4a8f-b3e1-6f0a9d27c5b4
    delete:
      operationId: unlinkIdentity
      tags: [Players]
      summary: Unlink an identity
      description: |
        The caller's last way to sign in cannot be removed: 409 `last_sign_in`. Tokens stay valid.

        A repeat is 404; treat that as success.
      security: [{token: []}]
      responses:
        "204":
          description: The identity is unlinked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/friends:
    get:
      operationId: listFriends
      tags: [Friends]
      summary: List the caller's friends and requests
      description: |
        The latest to have changed state come first. A banned player is left out. `POST /v1/sync` brings the same list whenever it changes.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of friends and requests.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FriendList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/friends/{player_id}:
    parameters:
      - name: player_id
        in: path
        required: true
        description: The other player's id.
        schema: {type: string}
        example: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64
    put:
      operationId: addFriend
      tags: [Friends]
      summary: Ask a player to be friends, or accept
      description: |
        Two players are friends once each has sent this for the other. A request to someone who blocks the caller looks like any other, but never arrives.
        One to someone whom the caller blocks is 403 `forbidden`.

        The conflicts are `too_many_friends`, past 500 friends and sent requests, and `too_many_friend_requests`, if 100 await the other's answer.
        In 24 hours a player can send 100 requests, 3 of them to any one player, and be sent 100. Withdrawn ones count. Past that, the answer is 429.

        A repeat answers 200, and is no new request unless the first has been declined since.
      security: [{token: []}]
      responses:
        "200":
          description: The player, whose `state` is `sent` or `friends`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Friend"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: removeFriend
      tags: [Friends]
      summary: End a friendship, or withdraw or decline a request
      description: |
        Each leaves the other's list. It answers 204 whether or not they were in it, so a repeat does too.
      security: [{token: []}]
      responses:
        "204":
          description: The two are not friends, and neither has asked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/blocks:
    get:
      operationId: listBlocks
      tags: [Safety]
      summary: List whom the caller blocks
      description: |
        Newest first. Nobody is told who blocks them.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of blocks.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BlockList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/blocks/{player_id}:
    parameters:
      - name: player_id
        in: path
        required: true
        description: The other player's id.
        schema: {type: string}
        example: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64
    put:
      operationId: blockPlayer
      tags: [Safety]
      summary: Block a player
      description: |
        While either blocks the other, neither can invite, rematch or join the other: they get 403 `forbidden`, which does not say why.
        A block ends their friendship, and neither sees the other online or gets their new messages.
        Matchmaking seats them at different tables. If both are in a waiting game, one of them leaves it or declines. Games that have started go on.
        The one conflict is `too_many_blocks`, past 1,000.

        A repeat answers 204.
      security: [{token: []}]
      responses:
        "204":
          description: The player is blocked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: unblockPlayer
      tags: [Safety]
      summary: Unblock a player
      description: |
        It answers 204 whether or not the player was blocked, so a repeat does too.
      security: [{token: []}]
      responses:
        "204":
          description: The player is not blocked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/reports:
    post:
      operationId: createReport
      tags: [Safety]
      summary: Report a player
      description: |
        Tells the operator. The player is not told, and is not blocked by it. A caller may make 50 reports in any 24 hours.

        A repeat answers 201 with the same report, until that is resolved.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewReport"}
      responses:
        "201":
          description: The report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tokens/{id}:
    parameters:
      - name: id
        in: path
        required: true
        description: A token's id, or `current` for the one that makes this request.
        schema: {type: string}
        example: current
    delete:
      operationId: revokeToken
      tags: [Players]
      summary: Sign a device out
      description: |
        The token stops working on every replica within 2 seconds. In the same time, a poll that waits with it gets 401
        and a stream closes. A guest who revokes their only token cannot get back in.

        A repeat is 404, or 401 if the token revoked itself; treat those as success.
      security: [{token: []}]
      responses:
        "204":
          description: The token is revoked.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games:
    post:
      operationId: createGame
      tags: [Games]
      summary: Create a game
      description: |
        With no body, this is a public two-player game with the caller in seat 0 and one open seat.
        A game starts by itself when its last seat is taken, and is aborted if it still waits after `expires_in`, or 7 days.
        A player has at most 200 unfinished games (`too_many_games`) and 50 invitations (`too_many_invitations`), with room for
        50 more from people whom they have finished a game with. Inviting someone who is blocked, either way, or banned is 403.
        A `start_position` that is the position of one of the caller's active rated games is 409 `in_rated_game`.

        A repeat with the same `Idempotency-Key` answers 201 with the same game, as it is now.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewGame"}
      responses:
        "201": {$ref: "#/components/responses/GameCreated"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listGames
      tags: [Archive]
      summary: Search games
      description: |
        Public games and the caller's own, newest first unless `order` says otherwise. Filters combine, and apply before `limit`.
        Paging neither skips nor repeats a game while others are being created.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/PlayerFilter"
        - $ref: "#/components/parameters/OpponentFilter"
        - $ref: "#/components/parameters/WinnerFilter"
        - $ref: "#/components/parameters/StatusFilter"
        - $ref: "#/components/parameters/LayoutFilter"
        - $ref: "#/components/parameters/ExtendedJumpsFilter"
        - $ref: "#/components/parameters/ReasonFilter"
        - $ref: "#/components/parameters/RatedFilter"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/UntilFilter"
        - $ref: "#/components/parameters/MinPlyFilter"
        - $ref: "#/components/parameters/MaxPlyFilter"
        - $ref: "#/components/parameters/JoinableFilter"
        - $ref: "#/components/parameters/FinishedSinceFilter"
        - $ref: "#/components/parameters/ImportedFilter"
        - $ref: "#/components/parameters/BotsFilter"
        - $ref: "#/components/parameters/TournamentFilter"
        - $ref: "#/components/parameters/GameOrder"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of games.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GameList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getGame
      tags: [Games]
      summary: Get a game
      description: All that a client needs to draw the game. No cache may store the reply.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
        - name: Join-Code
          in: header
          description: A private game's `join_code`, which shows its holder the game while it waits. No token is needed.
          schema: {type: string, maxLength: 64}
      responses:
        "200":
          description: The game.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: deleteGame
      tags: [Archive]
      summary: Delete an import
      description: |
        Removes a game that the caller imported, and forgets its `Idempotency-Key`. Its moves still count towards their
        quota of imports. A game that was played here stays: 409 `not_imported`.

        A repeat is 404; treat that as success.
      security: [{token: []}]
      responses:
        "204":
          description: The game is deleted.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/join:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: joinGame
      tags: [Games]
      summary: Join a game
      description: |
        Accepts the caller's invitation, or else takes an open seat. A private game looks absent without its `join_code`.
        Conflicts are `seat_taken`, `color_taken`, `game_not_active`, `too_many_games`, and `already_seated`
        for a player who asks for a second seat. It is 403 if someone in the game is blocked, either way, and in a game of matchmaking
        if the caller is an engine among people or a person among engines.

        A repeat answers 200 with the game as it is now.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Join"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/leave:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: leaveGame
      tags: [Games]
      summary: Leave a game
      description: |
        Before the start, this opens the caller's seat again, or declines their invitation. When the creator leaves,
        anyone leaves a rematch, or `on_decline` says so, the game is aborted. A caller who gave matchmaking or `join` an `expires_in`
        frees only their seat, and the game is aborted if nobody is left.

        After the start, it is for a caller who takes no more turns: their sides all have ranks, or they created
        the game for other people. The game leaves their inbox and their limit of games, and is itself unchanged.
        Anyone else gets 409 `game_started`: resign first.

        A repeat answers 200, unless the first request opened a seat. Then the caller gets 403,
        or 404 in a private game; treat those as success.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/resign:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: resignGame
      tags: [Games]
      summary: Resign
      description: |
        Takes the caller's side out of the race, on anyone's turn. If more than one side is left, its marbles leave
        the board and play goes on. Conflicts are `game_not_active`, and `seat_not_racing` for a seat that is home
        or already out for another reason.

        A repeat answers 200 with the game as it is now.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Resignation"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/abort:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: abortGame
      tags: [Games]
      summary: Call a game off
      description: |
        Any seated player may end an active game without a result, until every seat has moved or any is out or home.
        Its `abort_reason` is `called_off`, and it counts in no statistics or ratings.
        Conflicts are `too_late`, `cannot_abort` in a tournament, and `game_not_active` for a game that waits or was aborted for another reason.

        A repeat answers 200 with the game as it is now.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/offers:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: makeOffer
      tags: [Games]
      summary: Offer a draw, or ask to take a move back
      description: |
        The offer becomes the game's `offer`. It takes effect when every other person on a racing side has accepted, so at
        once if there is none. A move closes it, and so does a seat's going out or home. But a draw offer outlives the moves
        of its maker and of those who have accepted. Clocks run meanwhile.

        - A `draw` finishes the game with reason `agreed`. The racing sides share the best rank that is left.
        - A `takeback` returns the game to just before the seat's last move, with its stalls and move counts.
          Banks of time lose the increments that the withdrawn moves earned, down to a second, and the turn starts afresh. Bots always agree to it.

        | conflict | when |
        |---|---|
        | `stale_ply` | A move or a takeback came after `version`, or the game has not reached it |
        | `offer_open` | Another offer is open |
        | `already_offered` | The seat has made an offer of this kind since its last move, and since the last takeback |
        | `too_many_offers` | The game has 2,000 events besides the moves that stand |
        | `cannot_draw` | A bot is racing |
        | `cannot_take_back` | The game lacks `takebacks`, the seat has no move, or a seat has gone out or home with that move or since |
        | `seat_not_racing`, `game_not_active` | The seat's side has its rank, or the game is not being played |

        A repeat, with the same seat, `kind` and `version`, answers 200 with the game as it is now, whatever became of the offer.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewOffer"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/offers/{offer}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    delete:
      operationId: closeOffer
      tags: [Games]
      summary: Decline an offer, or withdraw it
      description: |
        Anyone on a racing side may close the open offer, even after accepting it. The one conflict is `seat_not_racing`.

        A repeat answers 200 with the game as it is now: on a closed offer this does nothing.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/OfferID"
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/offers/{offer}/accept:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: acceptOffer
      tags: [Games]
      summary: Accept an offer
      description: |
        Accepts for all the caller's seats. The last acceptance that the offer needs makes it take effect.
        Conflicts are `offer_closed` if it closed without the caller's consent, and `seat_not_racing`.

        A repeat answers 200 with the game as it is now.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/OfferID"
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/give-time:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: giveTime
      tags: [Games]
      summary: Give a rival more time
      description: |
        Adds to a seat's `time_left_ms`, on anyone's turn. With `turn_seconds`, the gift lasts until that seat's next move. A takeback leaves it.

        A player can give 50 times in a game, and 30 days in all. While a third person races, who must wait too, that is only
        the clock's starting time, or 5 minutes if that is more.

        | conflict | when |
        |---|---|
        | `cannot_give_time` | The game is rated, a tournament's or without a clock; the seat is a bot's or on the caller's side; or the gift is past a limit |
        | `seat_not_racing`, `game_not_active` | The seat or the caller is out of the race, or the game is not being played. So a gift never undoes a loss on time |

        A repeat with the same `Idempotency-Key` answers 200 with the game as it is now. Without a key, it gives again.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TimeGift"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/rematch:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: rematchGame
      tags: [Games]
      summary: Ask for a rematch, or accept one
      description: |
        The first player to ask opens a game with the same settings, seats and colours, in which the others are invited and the next seat moves first.
        Their own `rematch` accepts, and leaving the new game declines, which aborts it. No stranger can join it. A game has one rematch, named by its
        `rematch_game_id`. If that is aborted before its start, ask again on its id, which invites everyone again.
        Conflicts are `game_not_over`, `game_not_active` for any other game that never started or for accepting a rematch that is aborted,
        `cannot_rematch` if one of its players is deleted, `too_many_games` and `too_many_invitations`.

        A repeat answers 200 with the new game as it is now.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/matchmaking:
    post:
      operationId: findMatch
      tags: [Games]
      summary: Find opponents
      description: |
        Joins the public matchmaking game that waits with the same resolved settings, or opens one. Callers who arrive
        together end up together, but engines meet only engines. Follow the game to learn when it starts, and leave it to stop looking.
        The one conflict is `too_many_games`.

        With `expires_in`, the caller's seat is held for so long, and `POST /v1/games/{id}/renew` keeps it. When they leave or
        it lapses, the others go on waiting. A caller without it ends the wait for everyone 10 minutes after they came,
        or by leaving a game that they opened. If the game is aborted, ask again.

        With a clock of under an hour, each seat has at most 45 seconds for its first move: see the game's `first_move_seconds`.

        A rated game of two seats pairs the nearest ratings, in a window that widens as a player waits and takes in anyone after 27 seconds.
        When two who both wait are paired, the later one's game is aborted as `paired`, and they are seated in the other, which is its `paired_game_id`.
        Asking again answers with that game too, for 2 minutes or until their first move.

        A repeat with the same `Idempotency-Key` answers with the same game, as it is now. Without a key, that holds
        only while the game waits, and a repeat with `expires_in` renews the seat.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MatchRequest"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/renew:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: renewSeat
      tags: [Games]
      summary: Keep a seat
      description: |
        Holds the caller's seat for the `expires_in` that they gave matchmaking or `join`, counted from now. For the creator of a game
        with `expires_in`, it has the game wait so long again. It is no event, so the game's `version` stays.

        It never seats anyone: once the seat has lapsed or been left, or the game was aborted before its start, the answer is
        409 `seat_gone`. With nothing to renew, as in a game that has started, it is 200 and changes nothing.

        A repeat renews again.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/fill:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: fillGame
      tags: [Games]
      summary: Give the open seats to bots
      description: |
        The game starts, unless an invitation is still to be answered. It is for the game's creator, or in matchmaking for
        the only person seated. Conflicts are `cannot_fill`, for a rated game or while others wait in matchmaking,
        and `game_not_active`.

        With no open seat, as in a repeat, it answers 200 with the game as it is now.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Fill"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/join-code:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: replaceJoinCode
      tags: [Games]
      summary: Get a new join code
      description: |
        For the creator of a waiting private game, on any device. The reply has the new `join_code` and `room_code`, and the old ones stop
        working. It is no event. Conflicts are `not_private`, `game_started` and `game_not_active`.

        A repeat replaces the code again.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rooms/{code}:
    parameters:
      - $ref: "#/components/parameters/RoomCode"
    get:
      operationId: getRoom
      tags: [Games]
      summary: Look at a game by its room code
      description: |
        The waiting private game that has this `room_code`. Once it has started or was aborted, or the code was replaced, the answer is 404.

        After 10 wrong codes an account gets 429, even for a right one, and earns a try back every 10 minutes. Callers without a token
        count as one account for each address. An address has 100 wrong codes, and 12 more an hour. Past that it finds only the rooms that were made from it.
      security: [{}, {token: []}]
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rooms/{code}/join:
    parameters:
      - $ref: "#/components/parameters/RoomCode"
    post:
      operationId: joinRoom
      tags: [Games]
      summary: Join a game by its room code
      description: |
        As `POST /v1/games/{id}/join`, with the same conflicts. Wrong codes count as in `GET /v1/rooms/{code}`.

        For 24 hours, a repeat answers 200 with the game as it is now, even if it has started or its code was replaced.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoomJoin"}
      responses:
        "200": {$ref: "#/components/responses/GameReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/legal-moves:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: listLegalMoves
      tags: [Moves]
      summary: List the legal moves
      description: |
        The moves open to the seat whose turn it is, each with its shortest path.
        Unless the game is active, `seat` is null and the list is empty.
      security: [{}, {token: []}]
      parameters:
        - name: from
          in: query
          description: Only the moves of the marble in this hole.
          schema: {type: string, maxLength: 32}
          example: c5
      responses:
        "200":
          description: The legal moves.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LegalMoves"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/moves:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: playMove
      tags: [Moves]
      summary: Play a move
      description: |
        Send `from` and `to`, and the server finds the shortest path; or send a `path`, which is checked and kept as given.
        A 201 is sent only once the move is stored durably.

        If `ply` already holds this very move by this player, the answer is 200 with the stored move, even after the
        game has ended. Any other wrong `ply` is 409 `stale_ply`. Without `ply`, a repeat is a new move.
        The other conflicts are `not_your_turn` and `game_not_active`. A move against the rules is 422 `illegal_move`.

        In a game with `takebacks` a ply can come twice, so send `version` too. If a takeback came after that version, the
        answer is 409 `stale_ply`, unless this very move stands at its `ply`. Without `version`, so is a move that is
        identical to one withdrawn at that `ply`.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewMove"}
      responses:
        "200":
          description: The move had been played already. `game` is the game as it is now.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayedMove"}
        "201":
          description: The move is played and stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayedMove"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listMoves
      tags: [Moves]
      summary: List the moves played
      description: The moves that stand, first to last. A takeback between two pages may withdraw some of the earlier page's.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of moves.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MoveList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/messages:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: sendMessage
      tags: [Chat]
      summary: Send a message
      description: |
        Says something to those who have a seat now, from when the game waits until 24 hours after its end. It is no event.
        They get it in `POST /v1/sync`. A block in either direction keeps it from that reader, and the reply does not show that.

        | refusal | when |
        |---|---|
        | 403 `forbidden` | The caller has no seat |
        | 403 `phrases_only` | It has `text`, and `can_send` in the game's list of messages is `phrases` |
        | 409 `chat_closed` | The game ended over 24 hours ago, or the caller has left it |
        | 409 `too_many_messages` | The caller has sent 500 in this game |
        | 429 `rate_limited` | The caller has sent 20 in this game in the last minute |

        A repeat with the same `Idempotency-Key` answers 201 with the same message. Here a key holds in one game, and never expires.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewMessage"}
      responses:
        "201":
          description: The message.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Message"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listMessages
      tags: [Chat]
      summary: List a game's messages
      description: |
        Those that were sent while the caller had a seat, newest first, and what the caller may send. Without a seat it is 403 `forbidden`.
        Messages of banned and deleted players are left out.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of messages.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GameMessageList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/messages:
    get:
      operationId: listSentMessages
      tags: [Chat]
      summary: List the messages that the caller has sent
      description: In all games, newest first. It is for a player's copy of their data.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of messages.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MessageList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/events:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: listEvents
      tags: [Following]
      summary: Poll for events
      description: |
        The events after version `after`. If there are none, the request waits up to `wait` seconds for one, and then
        answers with an empty list. It does so early when a player of the game changes their name, which is no event,
        and when the server shuts down.
        Ask again with `after` set to the last event's `version`. `game` is never older than the events.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/History"
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/Limit"
        - name: include
          in: query
          description: "`legal_moves` adds those of the page's `game`, which saves a request each turn."
          schema: {type: string, enum: [legal_moves], x-go-type: string}
      responses:
        "200":
          description: The events, oldest first, and the game.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/stream:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: streamEvents
      tags: [Following]
      summary: Stream events
      description: |
        The game's events as server-sent events.

        - **It opens** with a `game` message, whose data is the Game. Then come the events after `Last-Event-ID`, or else
          after `after`. Each is named by its `type`, has its `version` as its `id`, and its data is the Event.
          Another `game` message follows each run of events, and each change of a player's name. Only events have an `id`.
        - **It idles** with a `heartbeat` message every 15 seconds, whose data has `server_time_ms`.
          After 35 seconds of silence, take the stream for dead and reconnect.
        - **It closes** when the game is over and everything is sent; a reconnect then gets 204, which stops `EventSource`.
          A `rematch` event comes later than that, so poll for it. In passing trouble, when other routes would answer
          429 or 503, the stream sends `retry:` and closes, and `EventSource` reconnects by itself.

        `EventSource` cannot send a token, so stream a private game with `fetch`.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/History"
        - name: Last-Event-ID
          in: header
          description: The last `id` received. It takes the place of `after`.
          schema: {type: integer, minimum: 0, maximum: 2147483647}
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              example: |
                event: game
                data: {"id":"5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3","status":"active","version":3,…}

                id: 3
                event: started
                data: {"at":"2026-12-25T09:00:04.250Z","seat":0,"type":"started","version":3}

                event: heartbeat
                data: {"server_time_ms":1798189219250}
        "204":
          description: The game is over, and you have all its events.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}

  /v1/games/{id}/replay:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getReplay
      tags: [Archive]
      summary: Replay a game
      description: |
        Every position so far, for live games too. The first frame is the start. Each move has a frame, and a side
        whose marbles left the board between two moves adds one with no `move`. A move that was taken back has none.
      security: [{}, {token: []}]
      parameters:
        - name: from_ply
          in: query
          description: Leave out the frames before this ply.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - name: to_ply
          in: query
          description: Leave out the frames after this ply.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The game and its frames.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replay"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/positions/{ply}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getPosition
      tags: [Archive]
      summary: Get the position after a move
      description: |
        The frame of one move. A ply that has not been played is 404.
        Send the `ETag` back in an `If-None-Match` header to get 304 while nothing has changed.
      security: [{}, {token: []}]
      parameters:
        - name: ply
          in: path
          required: true
          description: The move's number; 0 is the start.
          schema: {type: integer, minimum: 0, maximum: 1000000}
          example: 1
      responses:
        "200":
          description: The frame.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Frame"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/board.svg:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getPicture
      tags: [Archive]
      summary: Draw a position
      description: A picture of the board with the last move's path. Sets differ by symbol as well as by colour.
      security: [{}, {token: []}]
      parameters:
        - name: ply
          in: query
          description: The move to draw the board after; 0 is the start. By default, the board as it is now.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - name: version
          in: query
          description: With `ply`, the `version` of a later frame of that ply, in which a side's marbles have left the board.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The picture.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            image/svg+xml:
              schema: {type: string, format: binary}
              example: <svg xmlns="http://www.w3.org/2000/svg" …>…</svg>
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/board.png:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getPicturePNG
      tags: [Archive]
      summary: Draw a position as PNG
      description: |
        The picture of `board.svg` in 1200 by 630 pixels, for chats, notifications and other places that show no SVG.
        Its font has Latin, Greek and Cyrillic letters. A name in another script is drawn as "Player 1" or the like.
      security: [{}, {token: []}]
      parameters:
        - name: ply
          in: query
          description: The move to draw the board after; 0 is the start. By default, the board as it is now.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - name: version
          in: query
          description: With `ply`, the `version` of a later frame of that ply, in which a side's marbles have left the board.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The picture.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            image/png:
              schema: {type: string, format: binary}
              example: (the bytes of a PNG file)
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/replay.gif:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getReplayGIF
      tags: [Archive]
      summary: Animate a game as GIF
      description: |
        The game so far, drawn as `board.png` is, in 880 by 630 pixels. It shows two moves a second, rests on the result, and repeats.
        It has at most 500 frames, so a longer game advances by several moves at a time.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The animation.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            image/gif:
              schema: {type: string, format: binary}
              example: (the bytes of a GIF file)
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/record:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getRecord
      tags: [Archive]
      summary: Get a game as text
      description: |
        Tag lines and then the moves, for people to read, type and mail. `POST /v1/imports` reads it back.
        Send the `ETag` back in an `If-None-Match` header to get 304 while nothing has changed.
      security: [{}, {token: []}]
      responses:
        "200":
          description: The record, in UTF-8.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            text/plain:
              schema: {type: string}
              example: |
                [Format "Sternhalma 1"]
                [Game "5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3"]
                [Date "2026-12-25"]
                [Seat0 "Ada"]
                [Colors0 "green"]
                [Seat1 "Bo"]
                [Colors1 "blue"]
                [Layout "two"]
                [FirstSeat "0"]
                [Result "resigned, ranks 1 2"]

                1. c5-e5 o11-m9
                seat 1 resigns
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/imports:
    post:
      operationId: importGame
      tags: [Archive]
      summary: Import a record
      description: |
        Checks a record of up to 4 MiB move by move, and stores it as an unlisted game with `imported` set. Its seats are
        labels, never players, and it counts in no statistics. A bare list of moves is a standard two-player game.
        The body may also be a spreadsheet saved as text, one line of an export, or JSON lines of moves. It may come as the one
        file or field of a `multipart/form-data` form. It is UTF-8, unless a byte-order mark or the `charset` of its `Content-Type`
        says otherwise. Text that does not decode gets a 422 that names `charset`.

        If the moves stop before the end, the losers of a stated result resign; without a result the game is `aborted`.
        What is unreadable, ambiguous or illegal gets a 422 with its `line`, and stores nothing.
        A player may import 100,000 moves in any 24 hours; past that the answer is 429. A game counts as at least 20 moves, even once it is deleted.

        | Part of a record | At most |
        |---|---|
        | The whole | 7,000 moves, 50,000 lines, and 100,000 moves, numbers and words together |
        | Tags and titles | 200 tags and 100 lines of title, each of 2,000 bytes |
        | A move | 600 bytes |
        | Comments | 100 levels of nesting |
        | A table | 64 columns, 200,000 cells and 500,000 separators |
        | JSON | 20,000 events of 200 fields each |
        | A form | 20 fields |

        A repeat with the same `Idempotency-Key` and record answers 201 with the same game, whatever form it came in.

        **Text.** docs/records.md lists the tags and entries that the server writes. An import reads this wider grammar,
        in upper or lower case and with any line ends:

            record = { title | tag } { number | [name] move | [name] leaving | result }

        | part | forms |
        |---|---|
        | comment | `{…}` and `(…)`, which nest and span lines. Also `#`, `//`, or a `;` that starts the line or follows a space, up to the line's end |
        | title | A line of words with nothing like a move in it |
        | tag | `[Name "value"]`, also with curly quotes or none, and several to a line. `Name: value` is a tag if the name is a known one |
        | number | `1.`, `1...`, `1)`, `1:`, `1`, `[1]`, `Move 1` or `Turn 1`. Numbers count rounds or plies, and may not skip |
        | name | `seat 0`, `Player 1`, a colour, or a seat's label. If every move has a name, a new name becomes its seat's label |
        | move | Holes joined by any dash or arrow, `x` or `to`, on one line. `!`, `?`, `$1`, times such as `0:42`, and smileys are ignored |
        | leaving | `resigns`, `gives up`, `times out` or `lost on time`. Without a name, it applies to the seat to move |
        | result | `1-0` if seat 0 won, `0-1`, `1/2-1/2`, `draw`, `*`, `Red wins`, `Blue lost` or `Winner: Red`, optionally with `on time` or `by resignation` |

        - Spaces and punctuation separate the parts. That includes a `;` with no space before it, as in `d5-e5; n10-m10`.
        - The tag `Players` is a number that picks the default layout. Names may also come from the tags `White` (who moves first),
          `Black`, other colours, and `Player1` to `Player6`.
        - Without `FirstSeat`, the first seat is the one whose marble moves first. `Result` may have only the reason, or only the ranks.
        - A date may be `2026.03.14`, `14.03.2026` or `14 March 2026`, but not `03/04/2026`, which is ambiguous.
        - A comment after a `;` in mid-line is refused if it has only moves, as in `d5-e5 ; n10-m10`, or has a move after a second `;`.
          Such moves may have been meant to be played.
        - A comment is also refused if it holds a move and runs to the end of a record that has no line ends, as `curl -d` makes of a file.

        **Spreadsheets.** Cells are separated by commas, semicolons, tabs or `|`. Titles and tags, such as a row `White,Ada`, may come first.

        | heading | the column has |
        |---|---|
        | `ply`, `round`, `turn`, `no`, `#` | Move numbers |
        | `player`, `seat`, `color`, `name` | The mover |
        | `from`, `via`, `to`; or `move`, `path` | The move |
        | A colour or a name, as in `Ada` or `red move` | That seat's moves. Such columns follow the numbers, in the order of play |
        | `result` | The result, in any row |
        | Any other | Comments |

        A row of names, such as `Ada,Bo`, is read as headings if each has a move below it. A line with spaces both after its commas and
        between its words, such as `Club night, round 3`, is a title. Without headings, a row of holes such as `d5,e5` is one move.

        **JSON.** The body may be a line of an export, a page with all of a game's events, an engine's log, or a list of moves, alone or as
        an object's `moves`. That object, or a log's first one, may have fields that are named like tags. Other fields are ignored,
        but an unknown `type` is refused.

        - An export does not say when a seat left, so the seat leaves as late as the moves allow.
        - Events do not state the rules. Send the page that has their `game`, unless it is a standard game for two.
        - A CCERL log keeps its engines' names, its start and its result. `anti_block_goal_full` is a win under `anti_spoiling`, and a draw
          by repetition or at `max_plies` is stored as `agreed`. An `equal_turn_goal_draw` is refused, because here the first side home wins.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: |
              c5-e5 o11-m9
              a5-c5-e7 q13-o11-m11
      responses:
        "201": {$ref: "#/components/responses/GameCreated"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/exports/games:
    get:
      operationId: exportGames
      tags: [Archive]
      summary: Export games
      description: |
        Every game that `GET /v1/games` would list, in the same order, with its moves: one `ExportLine` a line, with no cap.

        If the export fails midway, its last line has `error` in place of `game` and `moves`, and the connection is cut
        without ending the reply, so that your HTTP client reports it too. If the stored data of some games is damaged, the export
        ends in that way after all the others, and the `detail` names them.

        To resume an export in the default order, set `until` to a millisecond after the last game's `created_at`, and drop the ids that
        you already have. An export is not a snapshot: each game is as it was when the export reached it.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/PlayerFilter"
        - $ref: "#/components/parameters/OpponentFilter"
        - $ref: "#/components/parameters/WinnerFilter"
        - $ref: "#/components/parameters/StatusFilter"
        - $ref: "#/components/parameters/LayoutFilter"
        - $ref: "#/components/parameters/ExtendedJumpsFilter"
        - $ref: "#/components/parameters/ReasonFilter"
        - $ref: "#/components/parameters/RatedFilter"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/UntilFilter"
        - $ref: "#/components/parameters/MinPlyFilter"
        - $ref: "#/components/parameters/MaxPlyFilter"
        - $ref: "#/components/parameters/JoinableFilter"
        - $ref: "#/components/parameters/FinishedSinceFilter"
        - $ref: "#/components/parameters/ImportedFilter"
        - $ref: "#/components/parameters/BotsFilter"
        - $ref: "#/components/parameters/TournamentFilter"
        - $ref: "#/components/parameters/GameOrder"
        - name: include
          in: query
          description: "`positions` gives each move the `position` after it."
          schema: {type: string, enum: [positions], x-go-type: string}
      responses:
        "200":
          description: The games, as newline-delimited JSON.
          content:
            application/x-ndjson:
              schema: {type: string, format: binary}
              example: |
                {"game":{"id":"5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3",…},"moves":[{"ply":1,"path":["c5","e5"],…},…]}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/exports/games.csv:
    get:
      operationId: exportGamesCSV
      tags: [Archive]
      summary: Export games as a sheet
      description: |
        The games of `GET /v1/exports/games`, with a row for each seat. The file is CSV in UTF-8, with a byte order mark and a header row.
        Find columns by their names, as more may come. A cell that does not apply is empty. Most are named as in `Game` and `Seat`, and:

        - `moves` is the game's `ply`, `color` is that of the seat's first set, and `result` is `won`, `drawn` or `lost`.
        - Times are in UTC, as in `2026-03-14 09:26:53`.
        - `name` is the seat's label, its player's name, or `Bot level 3` or the like. An apostrophe comes before a name that begins with
          neither a letter nor an emoji, or reads as a truth value or a date in English, and between a semicolon and `=`, `+`, `-` or `@`.
          So a spreadsheet never takes a name for a formula.

        If the export fails midway, its last row is one cell that begins with `ERROR`, and the connection is cut without ending the reply.
        If only damaged games are missing, that row names them and the reply ends normally, so that a browser keeps the file.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/PlayerFilter"
        - $ref: "#/components/parameters/OpponentFilter"
        - $ref: "#/components/parameters/WinnerFilter"
        - $ref: "#/components/parameters/StatusFilter"
        - $ref: "#/components/parameters/LayoutFilter"
        - $ref: "#/components/parameters/ExtendedJumpsFilter"
        - $ref: "#/components/parameters/ReasonFilter"
        - $ref: "#/components/parameters/RatedFilter"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/UntilFilter"
        - $ref: "#/components/parameters/MinPlyFilter"
        - $ref: "#/components/parameters/MaxPlyFilter"
        - $ref: "#/components/parameters/JoinableFilter"
        - $ref: "#/components/parameters/FinishedSinceFilter"
        - $ref: "#/components/parameters/ImportedFilter"
        - $ref: "#/components/parameters/BotsFilter"
        - $ref: "#/components/parameters/TournamentFilter"
        - $ref: "#/components/parameters/GameOrder"
      responses:
        "200":
          description: A row for each seat of each game.
          content:
            text/csv:
              schema: {type: string, format: binary}
              example: |
                game_id,created_at_utc,finished_at_utc,status,layout,moves,reason,seat,name,result,rank,team,color,distance,out_reason,rating_before,rating_after,player_id,bot_level,board,extended_jumps,rated,visibility,imported,tournament_id
                5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3,2026-03-14 09:26:53,2026-03-14 09:41:07,finished,two,87,home,1,"Bot level 3",lost,2,,blue,6,,,,,3,star,false,false,public,false,
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/exports/moves.csv:
    get:
      operationId: exportMovesCSV
      tags: [Archive]
      summary: Export moves as a sheet
      description: |
        Like `games.csv`, with a row for each move that stands. `jumps` is 0 for a step, and `elapsed_ms` is the time since the
        move before, or since the game started. An imported game's moves have no times.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/PlayerFilter"
        - $ref: "#/components/parameters/OpponentFilter"
        - $ref: "#/components/parameters/WinnerFilter"
        - $ref: "#/components/parameters/StatusFilter"
        - $ref: "#/components/parameters/LayoutFilter"
        - $ref: "#/components/parameters/ExtendedJumpsFilter"
        - $ref: "#/components/parameters/ReasonFilter"
        - $ref: "#/components/parameters/RatedFilter"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/UntilFilter"
        - $ref: "#/components/parameters/MinPlyFilter"
        - $ref: "#/components/parameters/MaxPlyFilter"
        - $ref: "#/components/parameters/JoinableFilter"
        - $ref: "#/components/parameters/FinishedSinceFilter"
        - $ref: "#/components/parameters/ImportedFilter"
        - $ref: "#/components/parameters/BotsFilter"
        - $ref: "#/components/parameters/TournamentFilter"
        - $ref: "#/components/parameters/GameOrder"
      responses:
        "200":
          description: A row for each move of each game.
          content:
            text/csv:
              schema: {type: string, format: binary}
              example: |
                game_id,ply,seat,name,player_id,from,to,path,jumps,played_at_utc,elapsed_ms
                5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3,1,1,"Bot level 3",,o11,m9,o11-m9,1,2026-03-14 09:26:54,412
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments:
    post:
      operationId: createTournament
      tags: [Tournaments]
      summary: Create a tournament
      description: |
        Players can join it until it starts: at `starts_at`, or when its creator says. The creator plays only if they join too.
        One that has not started after 90 days is cancelled. The one conflict is `too_many_tournaments`, past 20 that are open or running.

        A round robin follows the Berger tables. With an odd number of players, each rests for one round and scores nothing in it.

        A Swiss draws its first round by lot, and ignores ratings. Later rounds have these aims, in order:

        1. A player does not meet anyone whom they block.
        2. No two players meet again.
        3. A bye, which is worth a win, goes to a low scorer among those who have had the fewest byes and were not absent from the last round.
        4. The players at a table have similar points.
        5. First moves are shared evenly.

        At tables of two, the first two aims are met whenever that is possible. At larger tables, the best round of a limited search is used.
        Players who are left over play the default layout for their number, except that five split into three and two, and one alone gets the bye.
        A Swiss ends early if fewer than two players are left.

        If the creator is deleted or banned, an open tournament is cancelled, and a running one goes on.

        A repeat with the same `Idempotency-Key` answers 201 with the same tournament, as it is now.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewTournament"}
      responses:
        "201":
          description: The new tournament.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tournament"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: listTournaments
      tags: [Tournaments]
      summary: List tournaments
      description: |
        Public tournaments and the caller's own, newest first. With `If-None-Match` and `wait`, it answers 200 as soon as the page
        differs from the one that you have, and 304 if the time runs out.
      security: [{}, {token: []}]
      parameters:
        - name: status
          in: query
          description: Tournaments with this status.
          schema: {type: string, enum: [open, running, finished, cancelled], x-go-type: string}
        - name: player
          in: query
          description: Tournaments that the player with this id, or `me`, created or entered.
          schema: {type: string, maxLength: 64}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/IfNoneMatch"
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: A page of tournaments.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TournamentList"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    get:
      operationId: getTournament
      tags: [Tournaments]
      summary: Get or follow a tournament
      description: |
        With `If-None-Match` and `wait`, it answers 200 as soon as the tournament differs from the one that you have, and 304 if the time
        runs out. Each result changes its `version`, so read the standings and the pairings again then. A player's own games arrive in their inbox.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: The tournament.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tournament"}
        "304": {$ref: "#/components/responses/NotModified"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      operationId: updateTournament
      tags: [Tournaments]
      summary: Edit an open tournament
      description: |
        For its creator. Fields that are left out stay as they are, so two edits at once both take effect, one after the other.
        Entrants have agreed to `clock`, `rules`, `rated`, `visibility`, `double`, `simultaneous` and `holiday_days`: while anyone but the creator is entered,
        a change of those is 409 `players_entered`. The other conflicts are `tournament_not_open`, and `too_many_games` for a creator who is entered.
        A name that the operator gave cannot be changed, which is 403.

        An edit that changes nothing, as in a repeat, answers 200.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TournamentUpdate"}
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/join:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    post:
      operationId: joinTournament
      tags: [Tournaments]
      summary: Enter a tournament
      description: |
        This reserves room in the caller's limit of games: for one, or if all its games start at once, for 31 (62 if `double`). It is 403 if the caller and
        the creator are blocked, either way. Conflicts are `tournament_not_open`, `tournament_full` and `too_many_games`.

        With `late_entry`, a Swiss takes players until its last round is paired. They start in the next round, with no points.
        That is not open to a player who has withdrawn (409), or whom the creator has removed (403).

        A repeat answers 200 with the tournament as it is now, even after the start.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/leave:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    post:
      operationId: leaveTournament
      tags: [Tournaments]
      summary: Leave a tournament
      description: |
        After the start the caller stays in the standings as `withdrawn`. They resign the games that they are playing, and forfeit those that are left.

        For a caller who is not in it, as in a repeat, it answers 200 and changes nothing.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/start:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    post:
      operationId: startTournament
      tags: [Tournaments]
      summary: Start a tournament
      description: |
        For its creator. It pairs the first round, whose games start with everyone seated. Conflicts are `too_few_players`, below 2,
        and `tournament_not_open` once it is cancelled.

        A repeat answers 200 with the tournament as it is now.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    post:
      operationId: cancelTournament
      tags: [Tournaments]
      summary: Cancel a tournament
      description: |
        For its creator. No more rounds are paired; games that have started go on, and their results count. The one conflict is `tournament_over`.

        A repeat answers 200 with the tournament as it is now.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/players/{player_id}:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
      - name: player_id
        in: path
        required: true
        description: The player's id.
        schema: {type: string}
        example: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64
    delete:
      operationId: removeTournamentPlayer
      tags: [Tournaments]
      summary: Remove a player
      description: |
        For the creator. Until the start the player can join again, unless the creator blocks them. After it they cannot, and they stay in the
        standings, with their points, as `withdrawn` and `expelled`. They resign their live games if those are unrated.
        A rated game goes on and counts, so that a removal changes no rating. Once the tournament is over, it is 409 `tournament_not_open`.
        Of those who were removed before the start, the latest 1,000 cannot enter late.

        For a player who is not in it, as in a repeat, it answers 200 and changes nothing.
      security: [{token: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/standings:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    get:
      operationId: listTournamentStandings
      tags: [Tournaments]
      summary: Get the standings
      description: |
        Every player, best first, from the results so far. A table of n gives (n − rank) / (n − 1) points, and ties share the mean of their places.
        An absent player gets none.

        A round robin breaks ties by Sonneborn-Berger: the points of each opponent beaten, plus half the points of each one drawn with. A forfeit counts as a game.

        A Swiss breaks ties by Buchholz: the sum of the opponents' points, using their mean at a table of more than two.
        Unplayed rounds follow article 16 of FIDE's tie-break rules (C.07, March 2026):

        | round | adds to the player's Buchholz |
        |---|---|
        | A game | The opponent's points, plus ½ for each round since that opponent withdrew. If the opponent was always absent, each round before their entry adds ½ too |
        | A game from which either was absent | The same, but at most the player's own points |
        | A bye, or a round before entering or after withdrawing | The player's own points, but at most ½ for each round so far |
      security: []
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of the standings.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TournamentStandingList"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/pairings:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    get:
      operationId: listPairings
      tags: [Tournaments]
      summary: List who plays whom
      description: |
        The tables of every round so far, first to last, with their games and results. That is all that a cross-table needs.
      security: []
      parameters:
        - name: round
          in: query
          description: Only the tables of this round.
          schema: {type: integer, minimum: 1, maximum: 62}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of tables.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PairingList"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/explorer:
    get:
      operationId: explorePosition
      tags: [Study]
      summary: See what is played in a position
      description: |
        Counts the finished public games that reached a position with `seat` to move, at any ply, and how they went on.
        A game counts once, by its first visit, and within 5 seconds of its end. Without parameters, this is the start of a two-player game.
        Games from a bulk import can take longer to count. The position that ended a game has no seat to move, so it is not counted.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/ExploredPosition"
        - $ref: "#/components/parameters/ExploredSeat"
        - $ref: "#/components/parameters/ExploredLayout"
        - $ref: "#/components/parameters/ExploredBoard"
        - $ref: "#/components/parameters/ExploredJumps"
        - $ref: "#/components/parameters/ExploredLock"
        - $ref: "#/components/parameters/ExploredPlayer"
        - $ref: "#/components/parameters/ExploredToMove"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/ExploredRating"
        - $ref: "#/components/parameters/BotsFilter"
      responses:
        "200":
          description: The counts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Exploration"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/explorer/games:
    get:
      operationId: listExploredGames
      tags: [Study]
      summary: List the games that reached a position
      description: The games that `GET /v1/explorer` counts with the same parameters, newest first.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/ExploredPosition"
        - $ref: "#/components/parameters/ExploredSeat"
        - $ref: "#/components/parameters/ExploredLayout"
        - $ref: "#/components/parameters/ExploredBoard"
        - $ref: "#/components/parameters/ExploredJumps"
        - $ref: "#/components/parameters/ExploredLock"
        - $ref: "#/components/parameters/ExploredPlayer"
        - $ref: "#/components/parameters/ExploredToMove"
        - $ref: "#/components/parameters/SinceFilter"
        - $ref: "#/components/parameters/ExploredRating"
        - $ref: "#/components/parameters/BotsFilter"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of games.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExploredGameList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/review:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: requestReview
      tags: [Study]
      summary: Ask for a review
      description: |
        Has the bots judge each move of a game that is over, which takes about 10 seconds for 100 moves. Anyone who can read
        the game may ask. Conflicts are `game_not_over`, and `too_many_reviews` while 5 that the caller asked for are unfinished.
        It is `in_rated_game` if the game passed through the position of one of the caller's active rated games, after its opening.

        A game is reviewed once, so a repeat answers 200 with the review as it is now, whoever asked first.
      security: [{token: []}]
      responses:
        "200":
          description: The review so far.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      operationId: getReview
      tags: [Study]
      summary: Get a review
      description: |
        It is 404 until someone asks for one. With `wait`, the answer comes when the review is `done`, or else when the time runs out.
        After an upgrade that changes the scores, a review is made again when it is next read, so it is `queued` once more.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: The review so far.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/puzzles/daily:
    get:
      operationId: getDailyPuzzle
      tags: [Puzzles]
      summary: Get the puzzle of the day
      description: It is the same for everyone from midnight to midnight, UTC, unless the operator hides its game.
      security: []
      responses:
        "200":
          description: The puzzle.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Puzzle"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/puzzles/next:
    get:
      operationId: getNextPuzzle
      tags: [Puzzles]
      summary: Get a puzzle at the caller's level
      description: |
        Of those that the caller has not attempted, the one whose `difficulty` is nearest to their rating. Without a token it suits a newcomer.
        To pass over it, give up: attempt it with no moves.
      security: [{}, {token: []}]
      responses:
        "200":
          description: The puzzle.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Puzzle"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/puzzles/{id}/attempts:
    parameters:
      - name: id
        in: path
        required: true
        description: The puzzle's id.
        schema: {type: string}
        example: 7c1e52a4-90b3-5d6f-8a21-4e0b9c3d7f15
    post:
      operationId: attemptPuzzle
      tags: [Puzzles]
      summary: Attempt a puzzle
      description: |
        Any shortest way home solves it. Only the caller's first attempt at a puzzle is rated. One with an illegal move
        is 422 `illegal_move`, and does not count.

        A repeat of the same moves answers 200 with the same reply, however much later, and changes nothing.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPuzzleAttempt"}
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PuzzleResult"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/puzzle-attempts:
    get:
      operationId: listPuzzleAttempts
      tags: [Puzzles]
      summary: List the caller's rated attempts
      description: Newest first, so the first item has their present rating. Nobody else sees them.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of attempts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PuzzleAttemptList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{id}/ratings:
    parameters:
      - $ref: "#/components/parameters/PlayerID"
    get:
      operationId: listRatingChanges
      tags: [Archive]
      summary: List how a player's rating has moved
      description: One item for each rated game, newest first. A deleted player has none.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of changes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RatingChangeList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{id}/stats:
    parameters:
      - $ref: "#/components/parameters/PlayerID"
    get:
      operationId: getPlayerStats
      tags: [Archive]
      summary: Get a player's results and rating
      description: |
        Counts finished games, except those in which the player took several sides. Others see the results of public
        games only. The rating is from all the player's rated games.

        With `opponent`, this is a head-to-head. It counts the games in which the two were on different sides, and each of them
        sees all of those. Whoever ranked ahead of the other has `won`, and equal ranks are `drawn`. `rating` and `rank` are unchanged.
      security: [{}, {token: []}]
      parameters:
        - name: opponent
          in: query
          description: Another player's id, or `me`.
          schema: {type: string, maxLength: 64}
      responses:
        "200":
          description: The player's record.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerStats"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/leaderboard:
    get:
      operationId: getLeaderboard
      tags: [Archive]
      summary: List the best players
      description: "The players who have a public rated game: the established, and then the provisional, each by highest `ordinal`. Deleted and banned players are left out. A player whose rating changes while you page through the list may be missed, or seen twice."
      security: []
      parameters:
        - name: established
          in: query
          description: Only the players whose rating is not `provisional`; or, with `false`, only those whose rating is.
          schema: {type: boolean}
        - name: engines
          in: query
          description: Lists engines among the people. By default they are left out.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of the leaderboard.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StandingList"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/board:
    get:
      operationId: getBoard
      tags: [Board]
      summary: Get the board's holes
      description: |
        Where each hole is and what it touches, so that a client needs no geometry of its own.
        Any cache may keep it for an hour.
      security: []
      parameters:
        - name: board
          in: query
          description: The board; `star` by default.
          schema: {$ref: "#/components/schemas/BoardName"}
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The holes in index order.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Board"}
        "304": {$ref: "#/components/responses/NotModified"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/layouts:
    get:
      operationId: listLayouts
      tags: [Board]
      summary: List the layouts
      description: |
        The ways to seat players around the board. They all fit on one page.
        Any cache may keep it for an hour. Send the `ETag` back in an `If-None-Match` header to get 304 while nothing has changed.
      security: []
      responses:
        "200":
          description: Every layout.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LayoutList"}
        "304": {$ref: "#/components/responses/NotModified"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/analysis/legal-moves:
    post:
      operationId: analyzeLegalMoves
      tags: [Board]
      summary: List the legal moves in any position
      description: Each set of the layout must have 10 marbles or none. Nothing is stored, so a repeat is harmless.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PositionQuery"}
      responses:
        "200":
          description: The seat's legal moves.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PositionMoves"}
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/analysis/best-move:
    post:
      operationId: analyzeBestMove
      tags: [Board]
      summary: Get a hint
      description: |
        The move that a bot would make in any position, and who is ahead. A seat that has no move to make is 422.
        The position of one of the caller's active rated games is 409 `in_rated_game`, even if it is rotated or reflected.
        Nothing is stored, so a repeat is harmless, though it may give another move.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/HintQuery"}
      responses:
        "200":
          description: The bot's choice.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/players:
    get:
      operationId: adminFindPlayers
      tags: [Admin]
      summary: Find any player
      description: |
        The player with this id; or else up to 50 who match as in `GET /v1/player-search`, even if banned or without a public game.
        One who has just this username comes first.
      security: [{adminKey: []}]
      parameters:
        - name: query
          in: query
          required: true
          description: An id, or the start of a word in a name or a username.
          schema: {type: string, minLength: 1, maxLength: 40}
          example: ada
      responses:
        "200":
          description: The players, on one page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/players/{id}:
    parameters:
      - $ref: "#/components/parameters/PlayerID"
    get:
      operationId: adminGetPlayer
      tags: [Admin]
      summary: See all about a player
      description: |
        With their latest games, private ones too, their devices, and the reports about them.
      security: [{adminKey: []}]
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdminPlayer"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      operationId: adminUpdatePlayer
      tags: [Admin]
      summary: Rename, ban or recover a player
      description: |
        Changes the fields that are sent. A ban leaves or resigns the player's games, takes them off the leaderboard, and holds on every
        replica within 2 seconds. A new password revokes their tokens, and removes their identities and email. A deleted player can only be
        banned or unbanned, and is otherwise 404. The one conflict is `username_taken`.

        After a 503, repeat it. A repeat with a `password` revokes their tokens again.
      security: [{adminKey: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdminPlayerUpdate"}
      responses:
        "200":
          description: The player.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdminPlayer"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: adminDeletePlayer
      tags: [Admin]
      summary: Delete a player's account
      description: |
        As `DELETE /v1/me` does. A repeat answers 204.
      security: [{adminKey: []}]
      responses:
        "204":
          description: The account is deleted.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/bans:
    get:
      operationId: adminListBans
      tags: [Admin]
      summary: List banned players
      description: |
        The newest accounts first.
      security: [{adminKey: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of players.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BanList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/tokens:
    post:
      operationId: adminCreateToken
      tags: [Admin]
      summary: Get a token for a player
      description: |
        For an app's backend that has its own sign-in. Send `player_id`, or the app's own `external_id`, whose first use makes a player.
        A banned player is 403 `banned`.

        A repeat gives one more token for the same player, which is harmless.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdminSignIn"}
      responses:
        "201":
          description: The player and the new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Session"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/reports:
    get:
      operationId: adminListReports
      tags: [Admin]
      summary: List reports
      description: |
        Newest first.
      security: [{adminKey: []}]
      parameters:
        - name: resolved
          in: query
          description: Reports that are resolved, or those that are not.
          schema: {type: boolean}
        - name: player
          in: query
          description: Reports about the player with this id.
          schema: {type: string, maxLength: 64}
        - name: reporter
          in: query
          description: Reports by the player with this id.
          schema: {type: string, maxLength: 64}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of reports.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReportList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/reports/{id}:
    parameters:
      - name: id
        in: path
        required: true
        description: The report's id.
        schema: {type: string}
        example: e7a3d1f8-0b64-4c29-9d57-48c1b6e2f093
    patch:
      operationId: adminUpdateReport
      tags: [Admin]
      summary: Resolve a report, or open it again
      description: |
        A repeat answers 200.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdminReportUpdate"}
      responses:
        "200":
          description: The report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/games/{id}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: adminGetGame
      tags: [Admin]
      summary: See a reported game and its messages
      description: |
        A report that names a game opens it and its messages to the operator, even if it is private. Without one, a private game
        is 403 `not_reported`, and any other comes without its messages. Each reply is logged as `view_game`.
      security: [{adminKey: []}]
      responses:
        "200":
          description: The game.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdminGameFile"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      operationId: adminUpdateGame
      tags: [Admin]
      summary: Hide a game, or show it again
      description: |
        A hidden game is like an unlisted one: it is in no public list or statistics, and within 5 seconds not in the explorer.
        Its players still find it, and anyone with its id can read it. It is no event.
        A game and its rematches share labels and name each other, so the whole series is hidden or shown, later rematches too.

        A repeat answers 200.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdminGameUpdate"}
      responses:
        "200":
          description: The game.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdminGame"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/tournaments:
    get:
      operationId: adminListTournaments
      tags: [Admin]
      summary: List all tournaments
      description: |
        Newest first, with those that are unlisted or whose creator is banned.
      security: [{adminKey: []}]
      parameters:
        - name: status
          in: query
          description: Tournaments with this status.
          schema: {type: string, enum: [open, running, finished, cancelled], x-go-type: string}
        - name: player
          in: query
          description: Tournaments that the player with this id created or entered.
          schema: {type: string, maxLength: 64}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of tournaments.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TournamentList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/tournaments/{id}:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    patch:
      operationId: adminUpdateTournament
      tags: [Admin]
      summary: Rename any tournament
      description: |
        It may have any status. Its creator cannot change the name afterwards.

        A repeat answers 200.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdminTournamentUpdate"}
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/tournaments/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/TournamentID"
    post:
      operationId: adminCancelTournament
      tags: [Admin]
      summary: Cancel any tournament
      description: |
        No more rounds are paired; games that have started go on, and their results count. The one conflict is `tournament_over`.

        A repeat answers 200 with the tournament as it is now.
      security: [{adminKey: []}]
      responses:
        "200": {$ref: "#/components/responses/TournamentReply"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/ratings/rebuild:
    post:
      operationId: adminRebuildRatings
      tags: [Admin]
      summary: Work out all ratings again
      description: |
        Rates every finished rated game again, in the order of their ends. It leaves out hidden games, and a banned player's
        side in any game that it did not win. Play goes on meanwhile, and the reply comes when all is done.

        After a 503 or a lost reply, repeat it. A repeat waits for a rebuild that is under way, and gives the same ratings.
      security: [{adminKey: []}]
      responses:
        "200":
          description: The ratings are rebuilt.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RatingsRebuild"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/activity:
    get:
      operationId: adminGetActivity
      tags: [Admin]
      summary: Count each day's players and games
      description: |
        The last 30 days in UTC, with today last. It reads the tables of all games and players, so it is slow in a large archive.
      security: [{adminKey: []}]
      responses:
        "200":
          description: The days.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Activity"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/failed-jobs:
    get:
      operationId: adminListFailedJobs
      tags: [Admin]
      summary: See why background work fails
      description: |
        Jobs that have failed or been discarded, counted by kind and error. The 100 largest groups come, the largest first.
      security: [{adminKey: []}]
      responses:
        "200":
          description: The groups.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FailedJobsList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/failed-jobs/retry:
    post:
      operationId: adminRetryJobs
      tags: [Admin]
      summary: Try discarded jobs again
      description: |
        Those of one kind. A job that is too old for its kind, such as a webhook of over 3 days, is discarded again.

        A repeat answers 200, and counts only those that have been discarded since.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobsToRetry"}
      responses:
        "200":
          description: They are queued.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RetriedJobs"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/log:
    get:
      operationId: adminListActions
      tags: [Admin]
      summary: See what operators have done
      description: |
        Every change made through these routes or `sternhalma admin` in the last 400 days, newest first.
      security: [{adminKey: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of actions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdminActionList"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/server:
    get:
      operationId: getServer
      tags: [Health]
      summary: What does this server offer?
      description: What its operator has turned on, so that an app shows only what works.
      security: []
      responses:
        "200":
          description: The server's features.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServerInfo"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /healthz:
    get:
      operationId: getLiveness
      tags: [Health]
      summary: Is the server alive?
      description: Answers for as long as the process serves requests, with or without its database.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}

  /readyz:
    get:
      operationId: getReadiness
      tags: [Health]
      summary: Is the server ready?
      description: Fails while the database cannot be reached, or cannot commit a write.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503": {$ref: "#/components/responses/Unavailable"}

x-webhooks:
  notification:
    post:
      operationId: receiveWebhook
      tags: [Following]
      summary: Be told whom to notify
      description: |
        If the operator has configured a URL and a secret, the server posts to it whenever a player should be told
        something, so that your backend can tell them in its own way. Each is queued in the transaction that causes it.

        Requests are signed as [Standard Webhooks](https://www.standardwebhooks.com). Delivery is at least once and in
        no fixed order: drop repeats by `webhook-id`, and stale ones by `data.version`. Anything but a 2xx within
        30 seconds is tried again after about 1, 2, 4… seconds, at most 15 minutes apart, for 3 days.
        A `Retry-After` of up to an hour makes the wait longer. Beyond 500,000 undelivered webhooks, the oldest are dropped.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, description: The same in every attempt., schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, description: "This attempt's time, in seconds since 1970.", schema: {type: integer}}
        - {name: webhook-signature, in: header, required: true, description: "`v1,` and the HMAC-SHA256 of `id.timestamp.body`, in base64. While the secret is being replaced there are two, with a space between.", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Webhook"}
      responses:
        "2XX":
          description: Delivered.
        "410":
          description: The replica sends no more webhooks until it is restarted. They stay queued.
        "429":
          description: The replica sends no webhooks until `Retry-After`, or for a second. So too after 502 or 504, and 503 with `Retry-After`.
        "4XX":
          description: Tried again later, like any other failure.
  account:
    post:
      operationId: receiveAccountWebhook
      tags: [Players]
      summary: Be told of what has no game
      description: It goes to the same URL, and is signed and repeated in the same way. Its `type` tells it apart.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AccountWebhook"}
      responses:
        "2XX":
          description: Delivered.
        "4XX":
          description: As for any other webhook.

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: The token from `POST /v1/players` or `POST /v1/tokens`.
    adminKey:
      type: http
      scheme: bearer
      description: The server's `STERNHALMA_ADMIN_KEY`. Never put it in an app.

  headers:
    ETag:
      description: Changes whenever the body would. Send it back as `If-None-Match`. It is weak (`W/"…"`) for a client that accepts gzip.
      required: true
      schema: {type: string}
    Location:
      description: The path of what was created.
      required: true
      schema: {type: string}
    RetryAfter:
      description: The seconds to wait before trying again.
      required: true
      schema: {type: integer, minimum: 1}

  parameters:
    GameID:
      name: id
      in: path
      required: true
      description: The game's id.
      schema: {type: string}
      example: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
    RoomCode:
      name: code
      in: path
      required: true
      description: A game's `room_code`, as it was typed. Letter case, spaces, dashes and full-width characters do not matter.
      schema: {type: string}
      example: KT7M-2XRP
    OfferID:
      name: offer
      in: path
      required: true
      description: The offer's `id`.
      schema: {type: integer, minimum: 0, maximum: 2147483647}
      example: 4
    PlayerID:
      name: id
      in: path
      required: true
      description: The player's id.
      schema: {type: string}
      example: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7
    TournamentID:
      name: id
      in: path
      required: true
      description: The tournament's id.
      schema: {type: string}
      example: a6f2c8d4-1e93-4b70-85ac-3d7e90b4f162
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: |
        A value of your choice, such as a UUID, that makes a repeat of this request harmless for 24 hours.
        Keys are kept for each player and route. The same key with another body is 422.
      schema: {type: string, minLength: 1, maxLength: 255, pattern: "^[ -~]+$"}
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The `ETag` of the reply that you already have.
      schema: {type: string, maxLength: 4096}
    Limit:
      name: limit
      in: query
      description: The most items to return.
      schema: {type: integer, minimum: 1, maximum: 200, default: 50}
    Cursor:
      name: cursor
      in: query
      description: The `next_cursor` of the page before.
      schema: {type: string, maxLength: 200}
    After:
      name: after
      in: query
      description: The last version that you have handled; at most the game's `version`.
      schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
    History:
      name: history
      in: query
      description: |
        The `history` of the latest copy of the game that you have. If a restore or a failover has lost any of that copy's events,
        the answer is 409 `history_changed`: get the game again, and follow on from there.
      schema: {type: string, maxLength: 40}
    Wait:
      name: wait
      in: query
      description: The most seconds to wait when there is nothing new.
      schema: {type: integer, minimum: 0, maximum: 60, default: 0}
    PlayerFilter:
      name: player
      in: query
      description: Games that the player with this id, or `me`, created, sits in or is invited to. An invitation that was not accepted shows only to those in that game.
      schema: {type: string, maxLength: 64}
    OpponentFilter:
      name: opponent
      in: query
      description: Games that the player with this id, or `me`, sits in; with `player`, on another side than theirs.
      schema: {type: string, maxLength: 64}
    WinnerFilter:
      name: winner
      in: query
      description: Finished games that the player with this id, or `me`, won. A draw is no win.
      schema: {type: string, maxLength: 64}
    StatusFilter:
      name: status
      in: query
      description: Games with this status.
      schema: {type: string, enum: [waiting, active, finished, aborted], x-go-type: string}
    LayoutFilter:
      name: layout
      in: query
      description: Games of this layout.
      schema: {$ref: "#/components/schemas/LayoutName"}
    ExtendedJumpsFilter:
      name: extended_jumps
      in: query
      description: Games with, or without, extended jumps.
      schema: {type: boolean}
    ReasonFilter:
      name: reason
      in: query
      description: Finished games whose result has this reason.
      schema: {type: string, enum: [home, resigned, timeout, stalled, turn_limit, no_moves, agreed], x-go-type: string}
    RatedFilter:
      name: rated
      in: query
      description: Rated games, or the others.
      schema: {type: boolean}
    SinceFilter:
      name: since
      in: query
      description: Games created at this time or later. A day such as `2026-12-25` is taken too, as midnight UTC.
      schema: {type: string, format: date-time}
    UntilFilter:
      name: until
      in: query
      description: Games created before this time. A day such as `2026-12-25` is taken too, as the midnight UTC that begins it.
      schema: {type: string, format: date-time}
    MinPlyFilter:
      name: min_ply
      in: query
      description: Games with at least this many moves.
      schema: {type: integer, minimum: 0, maximum: 1000000}
    MaxPlyFilter:
      name: max_ply
      in: query
      description: Games with at most this many moves.
      schema: {type: integer, minimum: 0, maximum: 1000000}
    JoinableFilter:
      name: joinable
      in: query
      description: Waiting games in which the caller does not sit, with a seat that is open or kept for them; or the others. A game of matchmaking is joinable for engines or for people, not both.
      schema: {type: boolean}
    FinishedSinceFilter:
      name: finished_since
      in: query
      description: |
        Games that were finished or aborted at this time or later. A day such as `2026-12-25` is taken too, as midnight UTC.
        A game shows a moment after its `finished_at`. To miss none, send a minute before the `Server-Time-Ms` of your last
        search's first page, and skip the ids that you know.
      schema: {type: string, format: date-time}
    ImportedFilter:
      name: imported
      in: query
      description: Games that were read from a record, or those played here.
      schema: {type: boolean}
    BotsFilter:
      name: bots
      in: query
      description: Games with a bot in some seat, or with none. The explorer also takes an imported seat for a bot if its label is like `Bot, level 2`.
      schema: {type: boolean}
    TournamentFilter:
      name: tournament
      in: query
      description: The games of the tournament with this id, even if it is unlisted.
      schema: {type: string, maxLength: 64}
    GameOrder:
      name: order
      in: query
      description: |
        `created` has the newest game first, `finished` the one that ended last, and `shortest` the one with the fewest moves
        and, of equals, the oldest. With those two, `status` is `finished` unless it is given as `aborted`; any other is 422.
      schema: {type: string, enum: [created, finished, shortest], default: created, x-go-type: string}
    ExploredPosition:
      name: position
      in: query
      description: The position; by default, the layout's start. Each set has 10 marbles or none.
      schema: {type: string, maxLength: 200}
    ExploredSeat:
      name: seat
      in: query
      description: The seat to move.
      schema: {type: integer, minimum: 0, maximum: 5, default: 0}
    ExploredLayout:
      name: layout
      in: query
      description: The layout; `two` by default.
      schema: {$ref: "#/components/schemas/LayoutName"}
    ExploredBoard:
      name: board
      in: query
      description: The board; `star` by default.
      schema: {$ref: "#/components/schemas/BoardName"}
    ExploredJumps:
      name: extended_jumps
      in: query
      description: Games with extended jumps in place of those without. No other rule option sets games apart.
      schema: {type: boolean, default: false}
    ExploredLock:
      name: target_lock
      in: query
      description: Whether a marble must stay in its target. Games count either way, but a move that this forbids is not listed.
      schema: {type: boolean, default: true}
    ExploredRating:
      name: min_rating
      in: query
      description: Only the rated games in which every player's rating, as an `ordinal`, was at least this when the game began.
      schema: {type: integer, minimum: -1000, maximum: 10000}
    ExploredPlayer:
      name: player
      in: query
      description: Only the games in which the player with this id, or `me`, had a seat, whoever is to move.
      schema: {type: string, maxLength: 64}
    ExploredToMove:
      name: to_move
      in: query
      description: With `player`, only the games in which they had `seat`; or, with `false`, another seat.
      schema: {type: boolean}

  responses:
    PlayerReply:
      description: The player.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Player"}
    AwayReply:
      description: The caller's holiday as it is now.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Away"}
    GameReply:
      description: The game as it is now.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Game"}
    GameCreated:
      description: The new game.
      headers:
        Location: {$ref: "#/components/headers/Location"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Game"}
    TournamentReply:
      description: The tournament as it is now.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Tournament"}
    Healthy:
      description: All is well.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Health"}
    NotModified:
      description: Nothing has changed since the `ETag` that you sent.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
    Malformed:
      description: "`malformed_request`: the body cannot be read."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Bad Request, status: 400, code: malformed_request, detail: "The body is not JSON: unexpected end of JSON input."}
    Unauthenticated:
      description: "`unauthenticated`: the bearer token is missing or dead. On a sign-in without one, the credentials are wrong."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Unauthorized, status: 401, code: unauthenticated, detail: "Send the header 'Authorization: Bearer TOKEN'. POST /v1/players gives a token."}
    Forbidden:
      description: "`forbidden`: the caller may not do this; or `banned`; or a code that the route names."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Forbidden, status: 403, code: forbidden, detail: You have no seat in this game. Use the token of one of its players.}
    NotFound:
      description: "`not_found`: there is no such thing, or it is private."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Not Found, status: 404, code: not_found, detail: "There is no such game. Check the id; a private game needs a player's token, or its join_code to join."}
    Conflict:
      description: The present state does not allow this. The operation's description names the codes.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Conflict, status: 409, code: not_your_turn, detail: It is the turn of seat 1. Wait for the game's next event.}
    TooLarge:
      description: "`too_large`: the body is over the limit."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Request Entity Too Large, status: 413, code: too_large, detail: Send a body of at most 65536 bytes.}
    Invalid:
      description: "`invalid_request`, with `errors`; or `illegal_move`, with `reason`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: "about:blank"
            title: Unprocessable Entity
            status: 422
            code: invalid_request
            detail: "limit: number must be at most 200."
            errors: [{field: limit, code: too_high, limit: 200, detail: number must be at most 200}]
    RateLimited:
      description: "`rate_limited`: too many requests."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Too Many Requests, status: 429, code: rate_limited, detail: "Too many requests. Wait for Retry-After seconds, then send this one again."}
    Failed:
      description: "`internal_error`: a fault in the server."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Internal Server Error, status: 500, code: internal_error, detail: "The server failed. Try again; if it goes on, give its operator the X-Request-Id header."}
    Unavailable:
      description: "`unavailable`: the server is busy or cannot reach its database."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: "about:blank", title: Service Unavailable, status: 503, code: unavailable, detail: "The database is not answering. Wait for Retry-After seconds, then send the same request again."}

  schemas:
    # ---- Requests. They refuse unknown fields, and their words are enums.

    NewPlayer:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
        username: {$ref: "#/components/schemas/Username"}
        password: {$ref: "#/components/schemas/Password"}
        device: {$ref: "#/components/schemas/DeviceName"}
        metadata: {$ref: "#/components/schemas/AppData"}
        settings: {$ref: "#/components/schemas/AppData"}
        engine: {type: boolean, description: "Marks the player as a program, for good. Matchmaking and the leaderboard keep engines apart from people, and anyone may invite one."}
      example: {name: Ada}

    PlayerUpdate:
      type: object
      additionalProperties: false
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
        metadata: {$ref: "#/components/schemas/AppData"}
        settings: {$ref: "#/components/schemas/AppData"}
        username: {$ref: "#/components/schemas/Username"}
        password: {$ref: "#/components/schemas/Password"}
        current_password: {type: string, format: password, maxLength: 256, description: "Needed to change a username, password or email."}
        email: {type: string, maxLength: 254, description: "An address in ASCII for password resets, so the player needs a password. An empty one removes theirs."}
        locale: {$ref: "#/components/schemas/MailLocale"}
        invisible: {type: boolean, description: Whether to appear offline to everyone. The player still sees who is online.}
      example: {username: ada, password: seven hops to home}

    EmailConfirmation:
      type: object
      additionalProperties: false
      required: [code]
      properties:
        code: {$ref: "#/components/schemas/MailedCode"}
      example: {code: 7K2M-4Q6T-3W5Z}

    PasswordResetRequest:
      type: object
      additionalProperties: false
      required: [email]
      properties:
        email: {type: string, maxLength: 254, description: Letter case does not matter.}
        locale: {$ref: "#/components/schemas/MailLocale"}
      example: {email: ada@example.com}

    PasswordReset:
      type: object
      additionalProperties: false
      required: [email, code, password]
      properties:
        email: {type: string, maxLength: 254}
        code: {$ref: "#/components/schemas/MailedCode"}
        password: {$ref: "#/components/schemas/Password"}
        device: {$ref: "#/components/schemas/DeviceName"}
      example: {email: ada@example.com, code: 7K2M-4Q6T-3W5Z, password: eight hops to home}

    MailedCode:
      type: string
      format: password
      description: 12 letters and digits. Letter case, spaces and dashes do not matter.
      maxLength: 64

    MailLocale:
      type: string
      description: The language of the mail, such as `zh-CN`. Mails come in English and Chinese. The default is from `Accept-Language`.
      maxLength: 35

    AppleNotice:
      type: object
      required: [payload]
      properties:
        payload: {type: string, maxLength: 16384, description: A JWT that Apple has signed.}
      example: {payload: eyJhbGciOiJSUzI1NiJ9.e30.c2lnbmF0dXJl}

    SignIn:
      type: object
      additionalProperties: false
      required: [username, password]
      properties:
        username: {type: string, maxLength: 200, description: Letter case does not matter.}
        password: {type: string, format: password, maxLength: 256}
        device: {$ref: "#/components/schemas/DeviceName"}
      example: {username: ada, password: seven hops to home, device: Tablet}

    IdentitySignIn:
      type: object
      additionalProperties: false
      required: [id_token]
      properties:
        id_token: {type: string, format: password, minLength: 1, maxLength: 16384}
        nonce: {type: string, maxLength: 512, description: "The value whose SHA-256, in hex, the app gave the issuer; or the nonce itself, unless it is 64 hex digits. Leave it out if the app gave none, even if the issuer's SDK made its own. A token without a nonce is refused if this is sent, unless Apple's says `nonce_supported: false`."}
        name:
          type: string
          maxLength: 200
          description: The name of a new player; by default `Player`, and never one from the ID token. Apple gives an app the name only once, so keep it until this succeeds.
        device: {$ref: "#/components/schemas/DeviceName"}
        current_password: {type: string, format: password, maxLength: 256, description: Needed to link to a player who has a password.}
        authorization_code:
          type: string
          format: password
          maxLength: 1024
          pattern: "^[!-~]*$"
          description: Apple's, from the same sign-in. With it the server revokes the grant when the account is deleted or the identity unlinked. It is ignored for another issuer, or without Apple's key. Apple accepts a code for 5 minutes, so if Apple is down for that long, this sign-in's grant cannot be revoked.
        redirect_uri: {type: string, maxLength: 2048, pattern: "^[!-~]*$", description: "The one that the app gave Apple, if it signed in on the web."}
      example: {id_token: eyJhbGciOiJSUzI1NiJ9.e30.c2lnbmF0dXJl, nonce: 7c1f0e5b9a3d, name: Ada, device: Phone}

    NewReport:
      type: object
      additionalProperties: false
      required: [player_id, reason]
      properties:
        player_id: {type: string, maxLength: 64, description: Whom it is about.}
        game_id: {type: string, maxLength: 64, description: The game in which it happened.}
        message_id: {type: string, maxLength: 64, description: "A message that the player sent the caller in that game, even if the caller has left since. The report keeps a copy."}
        reason: {type: string, enum: [name, cheating, abuse, other], x-go-type: string}
        text: {type: string, maxLength: 2000, description: What the caller has to say.}
      example: {player_id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, reason: name, text: The name is an insult.}

    AdminPlayerUpdate:
      type: object
      additionalProperties: false
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
        name_locked: {type: boolean, description: Keeps the player from changing their name or username.}
        banned: {type: boolean}
        metadata: {$ref: "#/components/schemas/AppData"}
        username: {$ref: "#/components/schemas/Username"}
        password: {$ref: "#/components/schemas/Password"}
      example: {name: Player, name_locked: true}

    AdminSignIn:
      type: object
      description: Either `player_id`, or `external_id` and `name`.
      additionalProperties: false
      properties:
        player_id: {type: string, maxLength: 64}
        external_id: {type: string, minLength: 1, maxLength: 255, pattern: "^[ -~]+$", description: "The app's own id for its user. It is stored readable, so send no email address."}
        name: {$ref: "#/components/schemas/DisplayName"}
        device: {$ref: "#/components/schemas/DeviceName"}
      example: {external_id: user-4711, name: Ada}

    AdminReportUpdate:
      type: object
      additionalProperties: false
      required: [resolved]
      properties:
        resolved: {type: boolean}
      example: {resolved: true}

    AdminGameUpdate:
      type: object
      additionalProperties: false
      required: [hidden]
      properties:
        hidden: {type: boolean}
      example: {hidden: true}

    Username:
      type: string
      description: ASCII letters, digits, `_`, `.` and `-`. It is public, and unique whatever its letter case.
      minLength: 1
      maxLength: 32
      pattern: "^[A-Za-z0-9_.-]+$"

    Password:
      type: string
      format: password
      description: Any text. The server keeps only an argon2id hash.
      minLength: 8
      maxLength: 256

    DeviceName:
      type: string
      description: A name for this token in `GET /v1/tokens`, under the rules of a player's name. Except on an admin route, the default comes from the `User-Agent`, as in `Firefox (Windows)`.
      minLength: 1
      maxLength: 40

    DisplayName:
      type: string
      description: Text in any script, with at least one visible character, and no control or direction-override ones. It need not be unique.
      minLength: 1
      maxLength: 40

    AppData:
      type: object
      description: |
        Any JSON object of the app's own, of up to 2,048 bytes without its white space, and 16 levels deep. It is replaced whole, so `{}` clears it,
        and comes back as it was given, with its nulls, its order and all its digits. It is absent until it is set.
        Half a surrogate pair, or a number beyond the range of a double, is refused, as other players' apps could not read it.

        Anyone may read a player's `metadata`, unless they are banned; only they see their `settings`. A game's `metadata` is set at its creation, for all who can see
        the game, and a rematch does not inherit it. All three go with the account that gave them.
      additionalProperties: true
      x-go-type: json.RawMessage
      example: {avatar: fox}

    BoardName:
      type: string
      description: "`star` has all 121 holes. `diamond` lacks the four side triangles, and goes with layout `two` only."
      enum: [star, diamond]
      x-go-type: string

    LayoutName:
      type: string
      description: One of `GET /v1/layouts`.
      enum: [two, two_double, two_double_open, two_triple, three, three_double, four, five_uneven, six, six_teams]
      x-go-type: string

    ColorChoice:
      type: array
      description: A different colour for each of the seat's sets, in order. Sets left without one get theirs when the game starts.
      maxItems: 3
      items: {$ref: "#/components/schemas/ColorName"}

    ColorName: {type: string, enum: [red, orange, yellow, green, blue, purple], x-go-type: string}

    RuleOptions:
      type: object
      description: Options that are left out have their defaults, which make the boxed game.
      additionalProperties: false
      properties:
        layout: {$ref: "#/components/schemas/LayoutName"}
        board: {$ref: "#/components/schemas/BoardName"}
        extended_jumps:
          type: boolean
          description: Jump a marble any distance away, landing as far behind it. Off by default.
        target_lock:
          type: boolean
          description: A marble that has landed in its target stays inside it. On by default.
        anti_spoiling:
          type: boolean
          description: Other sides' marbles in a target count as filling it, once one of its own is there. Off by default.
        stall_limit:
          type: integer
          description: A seat is out after this many moves without progress, 3 to 100. The default, 0, is off.
          minimum: 0
          maximum: 100
        play_on:
          type: boolean
          description: Go on after the first side finishes, until one side is left. Off by default.
        turn_limit:
          type: integer
          description: The most moves for one seat. By default, 200 for each set that it plays.
          minimum: 1
          maximum: 1000

    NewSeat:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind:
          type: string
          description: "`me` seats the caller; several of them make a pass-and-play game. Anyone may take an `open` seat. `invite` keeps it for `player_id`. A game may be all `bot`s."
          enum: [me, open, invite, bot]
          x-go-type: string
        player_id:
          type: string
          description: Whom to invite.
          maxLength: 64
        level:
          type: integer
          description: A bot's strength; 3 by default. A child can beat level 1. Levels 1 to 3 answer at once, and level 5 in about a second. No bot loses on time.
          minimum: 1
          maximum: 5
        label: {$ref: "#/components/schemas/DisplayName"}
        colors: {$ref: "#/components/schemas/ColorChoice"}

    ClockOptions:
      type: object
      description: |
        Either `turn_seconds`, or `initial_seconds` with an optional `increment_seconds`.
        A seat that runs out of time is out. If it had not yet moved, the game is aborted instead, except in a tournament.
        Time in which the server could take no move is charged to nobody, and nor are the 45 seconds after it: see the `clock_resumed` event.
      additionalProperties: false
      properties:
        turn_seconds:
          type: integer
          description: The time for each turn, up to 30 days.
          minimum: 5
          maximum: 2592000
        initial_seconds:
          type: integer
          description: Each seat's bank of time for the whole game, up to 30 days.
          minimum: 5
          maximum: 2592000
        increment_seconds:
          type: integer
          description: Added to a seat's bank after each of its moves, up to a day.
          minimum: 0
          maximum: 86400

    NewGame:
      type: object
      additionalProperties: false
      properties:
        players:
          type: integer
          description: Picks the default layout for this many players. It must agree with `rules.layout` and `seats`. Five must name the layout `five_uneven`.
          minimum: 2
          maximum: 6
        rules: {$ref: "#/components/schemas/RuleOptions"}
        seats:
          type: array
          description: One for each seat of the layout, in turn order. By default the caller has seat 0 and the rest are open.
          minItems: 2
          maxItems: 6
          items: {$ref: "#/components/schemas/NewSeat"}
        first_seat:
          type: integer
          description: Who moves first. By default a coin toss decides when the game starts.
          minimum: 0
          maximum: 5
        start_position:
          type: string
          description: A position with 10 marbles in each set and nobody home. By default, the layout's own.
          maxLength: 200
        clock: {$ref: "#/components/schemas/ClockOptions"}
        visibility:
          type: string
          description: "`public` is listed. `unlisted` is open to anyone with the id. `private` is for its players, and whoever joins with its `join_code`. The default is `unlisted` if the caller takes several seats or gives a label, and otherwise `public`."
          enum: [public, unlisted, private]
          x-go-type: string
        rated:
          type: boolean
          description: A rated game needs a clock, a different person in each seat, the coin toss, the layout's start, and at least the default turn limit. Only the sides that made a move are rated, and only if there are two or more.
        metadata: {$ref: "#/components/schemas/AppData"}
        takebacks:
          type: boolean
          description: Lets a seat ask to take its last move back. Off by default, and not for a rated game.
        expires_in:
          type: integer
          description: The seconds that the game waits for its players, up to 30 days; 7 days by default. Its creator can `renew` this.
          minimum: 10
          maximum: 2592000
        on_decline:
          type: string
          description: What happens when an invited player declines, or leaves before the start. `abort` (the default) aborts the game, and `open` opens their seat to anyone.
          enum: [open, abort]
          x-go-type: string
      example:
        players: 2
        seats: [{kind: me, colors: [green]}, {kind: bot, level: 2}]
        first_seat: 0

    MatchRequest:
      type: object
      description: The fields are those of `NewGame`. `colors` is only a wish, which gives way if someone in the game has chosen the same.
      additionalProperties: false
      properties:
        players: {type: integer, minimum: 2, maximum: 6}
        rules: {$ref: "#/components/schemas/RuleOptions"}
        clock: {$ref: "#/components/schemas/ClockOptions"}
        rated: {type: boolean}
        takebacks: {type: boolean}
        colors: {$ref: "#/components/schemas/ColorChoice"}
        expires_in:
          type: integer
          description: The seconds that the caller's seat is held, up to 30 days. Callers need not agree on it. A live app sends 20, and renews.
          minimum: 10
          maximum: 2592000
      example: {players: 2, clock: {turn_seconds: 60}}

    NewTournament:
      type: object
      additionalProperties: false
      required: [name, format, clock]
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
        format:
          type: string
          description: |
            In a `round_robin` each pair meets once, or twice if `double`. It takes up to 32 players, and a layout of two seats.
            A `swiss` seats players with like points who have met least. It takes up to 256, and any layout without teams.
          enum: [round_robin, swiss]
          x-go-type: string
        clock: {$ref: "#/components/schemas/ClockOptions"}
        rules: {$ref: "#/components/schemas/RuleOptions"}
        rounds: {type: integer, minimum: 1, maximum: 20, description: "For a Swiss. By default, the players' number as a power of two, rounded up: 5 for 17 to 32."}
        simultaneous: {type: boolean, description: "For a round robin: all its games start at once, as a slow league wants."}
        double: {type: boolean, description: "For a round robin: each pair meets twice, with the first move swapped."}
        late_entry: {type: boolean, description: "For a Swiss: players can join until its last round is paired. True by default."}
        round_interval:
          type: integer
          minimum: 60
          maximum: 2592000
          description: |
            Seconds between the starts of rounds, counted from the tournament's start. Without it, a round starts when the one before ends.
            If a round overruns, its games go on and the next starts when they end. Later rounds keep their times.
        holiday_days:
          type: integer
          minimum: 0
          maximum: 30
          description: |
            In each game, how many days of each player's holidays stop their clock, counted from the game's start on anyone's turn.
            It needs a clock of a day or more a turn. With the default of 0, no holiday delays the tournament.
        rated: {type: boolean}
        visibility:
          type: string
          description: "`public` (the default) is listed. `unlisted` is open to anyone with the id. Its games are the same."
          enum: [public, unlisted]
          x-go-type: string
        starts_at: {type: string, format: date-time, description: "When it starts by itself, within 90 days. With fewer than 2 players it is then cancelled."}
      example: {name: Winter league, format: round_robin, clock: {turn_seconds: 86400}, simultaneous: true}

    TournamentUpdate:
      type: object
      description: Each field is as in `NewTournament`. `clock` and `rules` are each replaced whole.
      additionalProperties: false
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
        clock: {$ref: "#/components/schemas/ClockOptions"}
        rules: {$ref: "#/components/schemas/RuleOptions"}
        rounds: {type: integer, minimum: 0, maximum: 20, description: 0 restores the default.}
        simultaneous: {type: boolean}
        double: {type: boolean}
        late_entry: {type: boolean}
        round_interval: {type: integer, minimum: 0, maximum: 2592000, description: "60 or more, or 0 for no schedule."}
        holiday_days: {type: integer, minimum: 0, maximum: 30}
        rated: {type: boolean}
        visibility: {type: string, enum: [public, unlisted], x-go-type: string}
        starts_at: {type: string, format: date-time, description: Within 90 days of its creation.}
        manual_start: {type: boolean, description: "True clears `starts_at`, so that it waits for its creator."}
      example: {name: Spring league, round_interval: 604800}

    AdminTournamentUpdate:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/DisplayName"}
      example: {name: Tournament}

    Fill:
      type: object
      additionalProperties: false
      properties:
        level: {type: integer, minimum: 1, maximum: 5, description: The bots' strength; 3 by default.}
      example: {level: 2}

    Join:
      type: object
      additionalProperties: false
      properties:
        seat:
          type: integer
          description: The seat to take. By default, the first open one.
          minimum: 0
          maximum: 5
        colors: {$ref: "#/components/schemas/ColorChoice"}
        join_code:
          type: string
          description: A private game's code. Letter case, spaces and dashes do not matter.
          maxLength: 64
        expires_in:
          type: integer
          description: The seconds that an open seat is held for the caller, who can `renew` it. A live app sends 20. It is ignored for an invited player and for the creator.
          minimum: 10
          maximum: 2592000
      example: {colors: [blue]}

    RoomJoin:
      type: object
      description: The fields are those of `Join`.
      additionalProperties: false
      properties:
        seat: {type: integer, minimum: 0, maximum: 5}
        colors: {$ref: "#/components/schemas/ColorChoice"}
        expires_in: {type: integer, minimum: 10, maximum: 2592000}
      example: {colors: [blue]}

    Resignation:
      type: object
      additionalProperties: false
      properties:
        seat:
          type: integer
          description: The seat that resigns. A caller with several seats must name one.
          minimum: 0
          maximum: 5
      example: {seat: 0}

    NewAway:
      type: object
      additionalProperties: false
      required: [until]
      properties:
        until: {type: string, format: date-time, description: When the holiday ends.}
      example: {until: "2027-01-08T09:00:00.000Z"}

    TimeGift:
      type: object
      additionalProperties: false
      required: [seat, seconds]
      properties:
        seat: {type: integer, minimum: 0, maximum: 5, description: The rival's seat.}
        seconds: {type: integer, minimum: 1, maximum: 2592000}
      example: {seat: 1, seconds: 15}

    NewOffer:
      type: object
      additionalProperties: false
      required: [kind, version]
      properties:
        kind:
          type: string
          description: "`draw`, or `takeback` for the seat's last move and all after it."
          enum: [draw, takeback]
          x-go-type: string
        version:
          type: integer
          description: The `version` of the game as the player saw it.
          minimum: 0
          maximum: 2147483647
        seat:
          type: integer
          description: The seat that offers. A caller with several seats must name one.
          minimum: 0
          maximum: 5
      example: {kind: draw, version: 3}

    NewMessage:
      type: object
      description: Give either a phrase or a text.
      additionalProperties: false
      properties:
        phrase:
          type: string
          description: Each reader's app shows it in their language.
          enum: [hello, good_luck, nice_move, oops, thinking, be_right_back, thanks, good_game, play_again, bye]
          x-go-type: string
        text: {type: string, maxLength: 500, description: "One line, without control or direction-override characters. Spaces around it are dropped."}
      example: {phrase: good_luck}

    NewMove:
      type: object
      description: "`from` and `to`, or `path`. All three may be sent if they agree, so a legal move can be sent back as it came."
      additionalProperties: false
      properties:
        from: {type: string, maxLength: 32, description: The hole of the marble to move.}
        to: {type: string, maxLength: 32, description: The hole where it stops.}
        path:
          type: array
          description: The marble's hole, then each hole that it lands in.
          minItems: 2
          maxItems: 121
          items: {type: string, maxLength: 32}
        ply:
          type: integer
          description: The number that this move will have, which is the game's `ply` + 1. Apps should always send it.
          minimum: 0
          maximum: 1000000
        version:
          type: integer
          description: The `version` of the game when the move was chosen. Apps should send it in a game with `takebacks`.
          minimum: 1
          maximum: 2147483647
      example: {from: c5, to: e5, ply: 1}

    SyncRequest:
      type: object
      additionalProperties: false
      properties:
        cursor: {type: string, maxLength: 40000, description: "That of the last reply that you applied. If it is refused with 422, drop it and all that you hold."}
        watch:
          type: array
          maxItems: 20
          items: {type: string, maxLength: 36}
          description: The ids of further games to follow, whatever their status. Send them each time; the list may change.
        wait: {type: integer, minimum: 0, maximum: 60, default: 0, description: The most seconds to wait when there is nothing new.}
        background: {type: boolean, description: "Nobody is looking at the app, so this sync does not make its player online, and pushes are sent."}
      example: {watch: [5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3], wait: 30}

    NewPushAddress:
      type: object
      additionalProperties: false
      required: [kind, address]
      properties:
        kind: {type: string, enum: [web, fcm, apns], x-go-type: string, description: "One of those in `push` of `GET /v1/server`."}
        address:
          type: string
          maxLength: 2048
          pattern: "^[!-~]+$"
          description: "The `endpoint` of a browser's subscription, which must be `https` on a public host; FCM's registration token; or the device token of APNs, in hexadecimal."
        keys: {$ref: "#/components/schemas/PushKeys"}
        locale: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]*$", maxLength: 35, description: "Texts are in Chinese for `zh`, such as `zh-CN`, and otherwise in English."}
        types:
          type: array
          maxItems: 20
          items: {type: string, enum: [your_turn, time_low, invited, friend_request, message, game_over, round_started], x-go-type: string}
          description: The pushes to send. Without it, all.
        data_only: {type: boolean, description: "For `fcm`: if true, Android shows nothing, so that the app can write its own notification. On iOS, use a notification service extension for that."}
      example:
        kind: web
        address: https://push.example/send/8f3a61c2
        keys: {p256dh: BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU, auth: c2l4dGVlbiBieXRlcyAuLg}
        locale: zh-CN

    PushKeys:
      type: object
      description: "For `web`: the subscription's keys in base64url, as its `toJSON()` gives them."
      additionalProperties: false
      required: [p256dh, auth]
      properties:
        p256dh: {type: string, maxLength: 88}
        auth: {type: string, maxLength: 24}

    PositionQuery:
      type: object
      additionalProperties: false
      required: [position, seat]
      properties:
        rules: {$ref: "#/components/schemas/RuleOptions"}
        position: {type: string, maxLength: 200, description: The position to look at.}
        seat: {type: integer, minimum: 0, maximum: 5, description: The seat to move.}
      example:
        position: "0000000000.....................................................................................................3333333333"
        seat: 0

    HintQuery:
      type: object
      additionalProperties: false
      required: [position, seat]
      properties:
        rules: {$ref: "#/components/schemas/RuleOptions"}
        position: {type: string, maxLength: 200, description: The position to look at. Each set has 10 marbles or none.}
        seat: {type: integer, minimum: 0, maximum: 5, description: The seat to move.}
        level: {type: integer, minimum: 1, maximum: 5, description: The bot to ask; 5 by default.}
        think_ms:
          type: integer
          description: The longest that it may take, a wait for the CPU included; 300 by default. It is held between 30 and 2000.
          minimum: 1
          maximum: 2147483647
        top: {type: integer, minimum: 1, maximum: 5, description: Adds this many of the best moves as `alternatives`.}
      example:
        position: "0000000000.....................................................................................................3333333333"
        seat: 0
        think_ms: 100

    # ---- Replies. Their words are plain strings, so that old clients survive new values.

    Problem:
      type: object
      description: An error, in the form of RFC 9457.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, description: Always `about:blank`; `code` tells problems apart.}
        title: {type: string, description: The name of the HTTP status.}
        status: {type: integer, description: The HTTP status.}
        code:
          type: string
          description: |
            A stable word to branch on.

            | status | codes |
            |---|---|
            | 400 | `malformed_request` |
            | 401 | `unauthenticated` |
            | 403 | `forbidden`, `phrases_only`, `not_reported`, `banned`, `wrong_password`, `wrong_code`, `invalid_id_token`, `wrong_nonce` |
            | 404 | `not_found` |
            | 405 | `method_not_allowed` |
            | 409 | `not_your_turn`, `stale_ply`, `history_changed`, `game_not_active`, `game_started`, `game_not_over`, `seat_taken`, `already_seated`, `seat_not_racing`, `seat_gone`, `cannot_fill`, `not_private`, `not_imported`, `color_taken`, `username_taken`, `too_many_games`, `too_many_invitations`, `too_late`, `offer_open`, `offer_closed`, `already_offered`, `too_many_offers`, `cannot_draw`, `cannot_take_back`, `cannot_give_time`, `too_many_holidays`, `cannot_rematch`, `chat_closed`, `too_many_messages`, `too_many_reviews`, `in_rated_game`, `email_taken`, `email_disabled`, `identity_taken`, `too_many_identities`, `last_sign_in`, `too_many_blocks`, `too_many_friends`, `too_many_friend_requests`, `cannot_abort`, `too_many_tournaments`, `tournament_not_open`, `tournament_full`, `players_entered`, `too_few_players`, `tournament_over` |
            | 413 | `too_large` |
            | 422 | `invalid_request`, `illegal_move` |
            | 429 | `rate_limited` |
            | 500 | `internal_error` |
            | 503 | `unavailable` |
        detail: {type: string, description: "What to change, written for a developer. The wording may change."}
        errors:
          type: array
          description: With `invalid_request`, the fields at fault; 20 at most.
          items: {$ref: "#/components/schemas/FieldError"}
        reason:
          type: string
          description: |
            With `illegal_move`, the first reason in this table that applies. After the first three, a path is checked one hop at a time.

            | reason | meaning |
            |---|---|
            | `unknown_hole` | A hole is not on this board |
            | `no_marble` | The first hole is empty |
            | `not_your_marble` | The marble belongs to another seat, even a teammate |
            | `revisits_hole` | The path returns to a hole that the marble has been in |
            | `hole_occupied` | The landing hole is taken, or `to` equals `from` |
            | `step_in_chain` | The path has a step and other hops too |
            | `not_a_jump` | A hop of the path is not straight, or has no marble at its midpoint |
            | `extended_jump_not_allowed` | A jump of the path needs `extended_jumps` |
            | `jump_blocked` | A second marble is in the way of an extended jump of the path |
            | `same_marble_twice` | The path jumps one marble twice |
            | `leaves_target` | `target_lock` keeps the marble in its target |
            | `unreachable` | No legal path joins `from` and `to` |
        hop: {type: integer, description: "With `illegal_move` for a path, the hop at fault, counted from 1."}
        line: {type: integer, description: "For a record, the line at fault, counted from 1."}

    FieldError:
      type: object
      required: [field, code, detail]
      properties:
        field: {type: string, description: "A parameter's name, or a path into the body such as `seats[1].kind`; `body` for the whole of it, and `record` for an import."}
        code:
          type: string
          description: |
            A stable word for what is wrong, by which an app can say it in its user's language. Treat one that you do not know as `invalid`.

            | code | meaning |
            |---|---|
            | `required` | It is missing |
            | `unknown_field` | There is no such field or parameter |
            | `wrong_type` | It is of another type, such as a string for a number |
            | `bad_format` | The text does not read as a time, a position, a cursor or an email address |
            | `bad_characters` | The text has characters that the field does not take |
            | `blank` | The text is empty, or has nothing visible |
            | `unknown_value` | It is none of the choices, or names nothing |
            | `duplicate` | It is given twice, or was used before |
            | `conflict` | It does not go with the rest of the request |
            | `too_short`, `too_long` | The text has fewer or more characters than `limit` |
            | `too_low`, `too_high` | The number is below or above `limit` |
            | `too_few`, `too_many` | The list has fewer or more items than `limit` |
            | `invalid` | Anything else |
        limit: {type: integer, description: "With a code that starts `too_`, the nearest length, number or count that is allowed."}
        detail: {type: string, description: "What is wrong with it, written for a developer. The wording may change."}

    ServerInfo:
      type: object
      required:
        - version
        - chat
        - email
        - push
        - web_push_key
        - issuers
      properties:
        version: {type: string, description: The version of this document that the server follows.}
        chat: {type: string, description: "Who may send text at a table: `friends`, `everyone` or `off`. Anyone may send a phrase."}
        email: {type: boolean, description: Whether players can add an email address and reset a password.}
        push: {type: array, items: {type: string}, description: "The kinds of address that `PUT /v1/me/push` takes: `web`, and `fcm` or `apns` if the operator has set them up."}
        web_push_key: {type: string, description: "The `applicationServerKey` with which a browser subscribes, in base64url."}
        issuers: {type: array, items: {type: string}, description: "The issuers whose ID tokens `POST /v1/tokens/oidc` takes."}
      example:
        version: 1.2.0
        chat: friends
        email: true
        push: [apns, web]
        web_push_key: BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU
        issuers: ["https://appleid.apple.com"]

    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, description: Always `ok`.}
      example: {status: ok}

    Player:
      type: object
      required: [id, name, username, deleted, engine, created_at]
      properties:
        id: {type: string}
        name: {type: string, description: Empty once the account is deleted.}
        username: {type: string, nullable: true, description: Null for a guest.}
        email: {type: string, description: "Their confirmed address, if any. Only `/v1/me` and `/v1/admin/players/{id}` show it."}
        pending_email: {type: string, description: "An address that awaits its code, shown likewise."}
        deleted: {type: boolean}
        engine: {type: boolean, description: "Whether it is a program, and not a person."}
        invisible: {type: boolean, description: "Whether they appear offline. Only `/v1/me` has it, and only when it is true."}
        metadata: {$ref: "#/components/schemas/AppData"}
        settings: {$ref: "#/components/schemas/AppData"}
        created_at: {type: string, format: date-time}
      example: &player
        id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7
        name: Ada
        username: null
        deleted: false
        engine: false
        created_at: "2026-12-25T09:00:00.120Z"

    PlayerList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Player"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*player], next_cursor: null}

    PlayerSummary:
      type: object
      description: A player, as games show them. `GET /v1/players/{id}` has their `metadata`.
      required: [id, name, deleted, engine]
      properties:
        id: {type: string}
        name: {type: string, description: Empty once the account is deleted.}
        deleted: {type: boolean}
        engine: {type: boolean, description: As in `Player`.}

    Session:
      type: object
      required: [player, token]
      properties:
        player: {$ref: "#/components/schemas/Player"}
        token: {type: string, description: The bearer token. The server keeps only its hash.}
      example:
        player: *player
        token: sth_EXAMPLE7K2M4Q6T3W5Z7B2D4F6

    Token:
      type: object
      description: A signed-in device.
      required: [id, device, current, created_at, last_used_at]
      properties:
        id: {type: string}
        device: {type: string, nullable: true}
        current: {type: boolean, description: Whether this token made the request.}
        created_at: {type: string, format: date-time}
        last_used_at: {type: string, format: date-time, description: It may be up to 15 minutes behind.}

    TokenList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Token"}}
        next_cursor: {type: string, nullable: true}
      example:
        items:
          - {id: 71c0e5d2-98ab-4f03-a6d4-3b5f2c8e9a10, device: Tablet, current: true, created_at: "2026-12-25T09:00:00.120Z", last_used_at: "2026-12-25T11:42:10.500Z"}
        next_cursor: null

    Identity:
      type: object
      description: An account at an issuer of ID tokens. The server takes no email address from it.
      required: [id, issuer, subject, created_at]
      properties:
        id: {type: string}
        issuer: {type: string, description: "Its URL; or for an operator, `external`, with the `external_id` as the subject."}
        subject: {type: string, description: The issuer's id for the person.}
        created_at: {type: string, format: date-time}
      example: &identity {id: c41e7b06-52d9-4a8f-b3e1-6f0a9d27c5b4, issuer: "https://appleid.apple.com", subject: 001234.5f2c.0917, created_at: "2026-12-25T09:00:00.120Z"}

    IdentityList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Identity"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*identity], next_cursor: null}

    Friend:
      type: object
      required: [player, state, online]
      properties:
        player: {$ref: "#/components/schemas/PlayerSummary"}
        state: {type: string, description: "`friends`; `sent` if the caller has asked; or `received` if the other has."}
        online: {type: boolean, description: "Whether they are a friend who is online. In a sync, `presence` keeps this up to date."}
      example: &friend {player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}, state: friends, online: true}

    FriendList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Friend"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*friend], next_cursor: null}

    Block:
      type: object
      required: [player, created_at]
      properties:
        player: {$ref: "#/components/schemas/PlayerSummary"}
        created_at: {type: string, format: date-time}
      example: &block {player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}, created_at: "2026-12-25T09:30:00.120Z"}

    BlockList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Block"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*block], next_cursor: null}

    Message:
      type: object
      description: What a player has said at a table. It has either a phrase or a text.
      required: [id, game_id, player, phrase, text, idempotency_key, created_at]
      properties:
        id: {type: string}
        game_id: {type: string}
        player: {$ref: "#/components/schemas/PlayerSummary"}
        phrase: {type: string, nullable: true, description: "One of those in `NewMessage`. The list may grow."}
        text: {type: string, nullable: true, description: "A player's words. Show them as plain text, never as markup."}
        idempotency_key: {type: string, nullable: true, description: "Only its sender sees it, whose app can match it with a message that it shows as pending."}
        created_at: {type: string, format: date-time, description: "It orders a game's messages, of which no two have the same."}
      example: &message
        id: 7c41e9b5-28d0-4a63-b1f7-95e3a0c6d824
        game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
        player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}
        phrase: good_luck
        text: null
        idempotency_key: null
        created_at: "2026-12-25T09:00:04.310Z"

    MessageList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Message"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*message], next_cursor: null}

    GameMessageList:
      type: object
      required: [items, next_cursor, can_send]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Message"}}
        next_cursor: {type: string, nullable: true}
        can_send:
          type: string
          description: |
            What the caller may send now: `text` and phrases, only `phrases`, or `nothing`. By default, text needs that all at the table are friends,
            or a private game with no invited seat, or its rematch. Ask again when the seats or the caller's friends change.
      example: {items: [*message], next_cursor: null, can_send: phrases}

    Report:
      type: object
      required: [id, player, reporter, game_id, message, reason, text, resolved, created_at]
      properties:
        id: {type: string}
        player: {$ref: "#/components/schemas/PlayerSummary"}
        reporter: {$ref: "#/components/schemas/PlayerSummary"}
        game_id: {type: string, nullable: true}
        message:
          description: A copy of the message that it names, which stays when its sender is deleted.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/Message"}]
        reason: {type: string, description: "`name`, `cheating`, `abuse` or `other`."}
        text: {type: string, nullable: true, description: "A stranger's words, which may hold any character. Null once the reporter is deleted."}
        resolved: {type: boolean}
        created_at: {type: string, format: date-time}
      example: &report
        id: e7a3d1f8-0b64-4c29-9d57-48c1b6e2f093
        player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}
        reporter: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}
        game_id: null
        message: null
        reason: name
        text: The name is an insult.
        resolved: false
        created_at: "2026-12-25T09:30:00.120Z"

    ReportList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Report"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*report], next_cursor: null}

    Rules:
      type: object
      description: Every option, resolved. `RuleOptions` explains them.
      required: [layout, board, extended_jumps, target_lock, anti_spoiling, stall_limit, play_on, turn_limit]
      properties:
        layout: {type: string, description: One of `GET /v1/layouts`.}
        board: {type: string, description: "`star` or `diamond`."}
        extended_jumps: {type: boolean}
        target_lock: {type: boolean}
        anti_spoiling: {type: boolean}
        stall_limit: {type: integer}
        play_on: {type: boolean}
        turn_limit: {type: integer}

    Away:
      type: object
      required: [until, left_seconds]
      properties:
        until: {type: string, format: date-time, nullable: true, description: When the player's holiday ends. Null unless they are on one.}
        left_seconds: {type: integer, description: "How much more they can take, after that one."}
      example: {until: "2027-01-08T09:00:00.000Z", left_seconds: 1382400}

    GameClock:
      type: object
      description: Has `turn_seconds`, or `initial_seconds` and `increment_seconds`. `ClockOptions` explains them.
      properties:
        turn_seconds: {type: integer}
        initial_seconds: {type: integer}
        increment_seconds: {type: integer}

    MarbleSet:
      type: object
      description: The 10 marbles that start in one corner.
      required: [corner, target, color]
      properties:
        corner: {type: string, description: "Where they start: `n`, `ne`, `se`, `s`, `sw` or `nw`."}
        target: {type: string, description: The corner that they race to.}
        color:
          type: string
          nullable: true
          description: "`red`, `orange`, `yellow`, `green`, `blue` or `purple`; null until it is chosen or the game starts."

    Seat:
      type: object
      required: [seat, player, label, bot_level, team, sets, state, out_reason, distance, stalls, rank, time_left_ms]
      properties:
        seat: {type: integer, description: "The seat's number, which is its place in turn order."}
        player:
          description: Who sits here or is invited. Null if the seat is open or a bot's, and in an imported game.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/PlayerSummary"}]
        label: {type: string, nullable: true, description: "A name for the seat, as in pass-and-play."}
        bot_level: {type: integer, nullable: true, description: The level of the bot that sits here.}
        team: {type: integer, nullable: true, description: "In a layout with teams, the same number for teammates."}
        sets: {type: array, items: {$ref: "#/components/schemas/MarbleSet"}}
        state: {type: string, description: "`open`, `invited`, `playing`, `home` or `out`. A taken seat is `playing` until it is home or out, whatever the game's status."}
        out_reason: {type: string, nullable: true, description: "`resigned`, `timeout` or `stalled`."}
        distance: {type: integer, description: "Steps left to go: 120 for each set at the start, and 0 once it fills its target or has left the board."}
        stalls: {type: integer, description: Moves without progress since the seat's lowest distance.}
        rank: {type: integer, nullable: true, description: "The final place, from 1, as soon as it is known. An aborted game has no ranks."}
        time_left_ms: {type: integer, format: int64, nullable: true, description: The seat's time as of `turn_started_at`. Null without a clock.}
        away_until: {type: string, format: date-time, description: When the seat's clock can run again. It has this only while a holiday stops it.}
        held_until: {type: string, format: date-time, description: When the seat lapses unless it is renewed. Only a held seat of a waiting game has it.}
        rating: {type: number, format: double, description: "The player's `ordinal` when a seat was last taken, so at the start of a game that has started; 0 for a newcomer. Only a rated game's seats have it."}
        rating_before: {type: number, format: double, description: The player's `ordinal` before this game counted. Only a seat that a finished game rated has it.}
        rating_after: {type: number, format: double, description: Their `ordinal` once it had counted.}

    GameResult:
      type: object
      required: [reason, winners, drawn, ranks]
      properties:
        reason: {type: string, description: "What ended the game: `home`, `resigned`, `timeout`, `stalled`, `turn_limit`, `no_moves`, or `agreed` for a draw."}
        winners: {type: array, items: {type: integer}, description: "The seats with rank 1, in a draw too."}
        drawn: {type: boolean, description: "Whether several sides share rank 1, by agreement or by a tie. Then nobody has won."}
        ranks: {type: array, items: {type: integer}, description: Each seat's rank. Ties and teammates share one.}

    Move:
      type: object
      required: [ply, seat, corner, from, to, path, over, kind, played_at]
      properties:
        ply: {type: integer, description: "The move's number in the game, from 1."}
        seat: {type: integer}
        corner: {type: string, description: The set that the marble belongs to.}
        from: {type: string}
        to: {type: string}
        path: {type: array, items: {type: string}, description: "`from`, then each landing."}
        over: {type: array, items: {type: string}, description: The holes jumped over; empty for a step.}
        kind: {type: string, description: "`step` or `jump`."}
        played_at: {type: string, format: date-time}
        position: {type: string, description: The position after the move. Only in an export with `include=positions`.}
      example: &move
        ply: 1
        seat: 0
        corner: "n"
        from: c5
        to: e5
        path: [c5, e5]
        over: [d5]
        kind: jump
        played_at: "2026-12-25T09:00:09.870Z"

    Offer:
      type: object
      description: A proposal that waits for the other people on racing sides.
      required: [id, kind, seat, accepted_by]
      properties:
        id: {type: integer, description: The version of its `offered` event.}
        kind: {type: string, description: "`draw` or `takeback`."}
        seat: {type: integer, description: The seat that made it.}
        accepted_by: {type: array, items: {type: integer}, description: The seats of the other people who have accepted so far.}

    Game:
      type: object
      required: [id, status, version, history, ply, rules, seats, position, start_position, first_seat, turn, turn_started_at, deadline,
        last_move, result, abort_reason, aborted_by_seat, offer, clock, visibility, join_code, rated, takebacks, imported, tournament, creator_id, rematch_of_id, rematch_game_id, created_at, expires_at, started_at, finished_at]
      properties:
        id: {type: string}
        status: {type: string, description: "`waiting`, `active`, `finished` or `aborted`."}
        version: {type: integer, description: The number of events so far.}
        history: {type: string, description: "An opaque name for exactly those events. After a restore, one `version` can stand for two histories."}
        ply: {type: integer, description: The number of moves that stand. A takeback lowers it.}
        rules: {$ref: "#/components/schemas/Rules"}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        position: {type: string}
        start_position: {type: string}
        first_seat: {type: integer, nullable: true, description: Null until the coin is tossed.}
        turn: {type: integer, nullable: true, description: The seat to move. Null unless the game is active.}
        turn_started_at: {type: string, format: date-time, nullable: true, description: "When the clock of this turn starts. During its player's holiday, and for 45 seconds after an outage, that is in the future, and the clock stands still."}
        deadline: {type: string, format: date-time, nullable: true, description: When the seat to move runs out of time.}
        first_move_seconds:
          type: integer
          description: |
            The time for each seat's first move, in a game that matchmaking made with a clock of under an hour. Absent if the clock gives no more.
            Once the game starts, `time_left_ms` shows only this, and gains the rest with that move.
        last_move:
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/Move"}]
        result:
          description: Null unless the game is finished.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/GameResult"}]
        abort_reason:
          type: string
          nullable: true
          description: Why the game is aborted. `creator_left`, `declined`, `abandoned` by the last player in matchmaking, `paired` into another game, `expired`, `called_off` by a player, `timeout` before a seat's first move, or `unfinished` for an import.
        aborted_by_seat:
          type: integer
          nullable: true
          description: In an aborted game, the seat that ran out of time or whose player left or called it off, if there is one.
        offer:
          description: The open offer, or null.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/Offer"}]
        clock:
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/GameClock"}]
        visibility: {type: string, description: "`public`, `unlisted` or `private`."}
        join_code:
          type: string
          nullable: true
          description: |
            With the game's id, lets its holder join a private game. The server stores only its hash, so it is shown only to the token
            that created the game or last replaced the code, while the game waits.
        room_code: {type: string, description: "A code to read aloud, by which `/v1/rooms/{code}` finds the game. Only the creator of a waiting private game is shown it, on any device."}
        metadata: {$ref: "#/components/schemas/AppData"}
        rated: {type: boolean}
        takebacks: {type: boolean, description: Whether a seat may ask to take a move back.}
        imported: {type: boolean, description: "Whether the game was read from a record, not played here."}
        tournament:
          description: Null unless the game is a tournament's. Its creator is then the tournament's, who takes part only by a seat.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/TournamentRound"}]
        creator_id: {type: string}
        rematch_of_id: {type: string, nullable: true, description: The game that this one is the rematch of.}
        rematch_game_id: {type: string, nullable: true, description: "This game's rematch, once someone has asked for it."}
        paired_game_id: {type: string, description: "With the `abort_reason` `paired`, the game that matchmaking has started for this one's player."}
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time, nullable: true, description: When a waiting game is aborted.}
        started_at: {type: string, format: date-time, nullable: true}
        finished_at: {type: string, format: date-time, nullable: true, description: When the game finished or was aborted.}
      example: &game
        id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
        status: active
        version: 4
        history: 4-9c6dea7403b1f258
        ply: 1
        rules: {layout: two, board: star, extended_jumps: false, target_lock: true, anti_spoiling: false, stall_limit: 0, play_on: false, turn_limit: 200}
        seats:
          - seat: 0
            player: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}
            label: null
            bot_level: null
            team: null
            sets: [{corner: "n", target: s, color: green}]
            state: playing
            out_reason: null
            distance: 118
            stalls: 0
            rank: null
            time_left_ms: null
          - seat: 1
            player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}
            label: null
            bot_level: null
            team: null
            sets: [{corner: s, target: "n", color: blue}]
            state: playing
            out_reason: null
            distance: 120
            stalls: 0
            rank: null
            time_left_ms: null
        position: "000.000000....0................................................................................................3333333333"
        start_position: "0000000000.....................................................................................................3333333333"
        first_seat: 0
        turn: 1
        turn_started_at: "2026-12-25T09:00:09.870Z"
        deadline: null
        last_move: *move
        result: null
        abort_reason: null
        aborted_by_seat: null
        offer: null
        clock: null
        visibility: public
        join_code: null
        rated: false
        takebacks: false
        imported: false
        tournament: null
        creator_id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7
        rematch_of_id: null
        rematch_game_id: null
        created_at: "2026-12-25T09:00:01.500Z"
        expires_at: null
        started_at: "2026-12-25T09:00:04.250Z"
        finished_at: null

    GameList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Game"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*game], next_cursor: null}

    TournamentRound:
      type: object
      required: [id, round]
      properties:
        id: {type: string, description: The tournament's id.}
        round: {type: integer}

    Tournament:
      type: object
      required: [id, name, format, status, version, round, rounds, players, max_players, joined, blocked_ids, rules, clock, simultaneous, rated,
        double, late_entry, round_interval, holiday_days, visibility, cancel_reason, creator_id, created_at, starts_at, started_at, next_round_at, finished_at]
      properties:
        id: {type: string}
        name: {type: string, description: "Empty once its creator is deleted, if it held their whole name or username."}
        format: {type: string, description: "`round_robin` or `swiss`."}
        status: {type: string, description: "`open`, `running`, `finished` or `cancelled`."}
        version: {type: integer, description: "It rises with each change: of its settings, its players, its pairings or its results."}
        round: {type: integer, description: The latest round that is paired; 0 before the start.}
        rounds: {type: integer, description: "How many it has. Until the start, unless its creator chose that, how many it would have with its players so far."}
        players: {type: integer, description: "How many have entered, with any who have withdrawn since the start."}
        max_players: {type: integer}
        joined: {type: boolean, description: Whether the caller has entered and not withdrawn.}
        blocked_ids:
          type: array
          items: {type: string}
          description: |
            In an open round robin, the players whom the caller blocks. Every pair meets, so tell the caller while they can still leave.
            It is empty in any other tournament, and never says who blocks the caller.
        rules: {$ref: "#/components/schemas/Rules"}
        clock: {$ref: "#/components/schemas/GameClock"}
        simultaneous: {type: boolean}
        double: {type: boolean}
        late_entry: {type: boolean, description: "Whether players can join while it runs and `round` is less than `rounds`."}
        round_interval: {type: integer, nullable: true, description: Seconds between the starts of rounds.}
        holiday_days: {type: integer, description: How many days of each player's holidays count in each game.}
        rated: {type: boolean}
        visibility: {type: string, description: "`public` or `unlisted`."}
        cancel_reason: {type: string, nullable: true, description: "`creator`, `operator`, `creator_gone` by deletion or a ban, `too_few_players` at `starts_at`, or `expired`."}
        creator_id: {type: string}
        created_at: {type: string, format: date-time}
        starts_at: {type: string, format: date-time, nullable: true}
        started_at: {type: string, format: date-time, nullable: true}
        next_round_at:
          type: string
          format: date-time
          nullable: true
          description: "When the next round is due, while it runs with a `round_interval`. A time in the past means that this round has overrun."
        finished_at: {type: string, format: date-time, nullable: true, description: When it finished or was cancelled.}
      example: &tournament
        id: a6f2c8d4-1e93-4b70-85ac-3d7e90b4f162
        name: Winter league
        format: round_robin
        status: open
        version: 3
        round: 0
        rounds: 1
        players: 2
        max_players: 32
        joined: true
        blocked_ids: []
        rules: {layout: two, board: star, extended_jumps: false, target_lock: true, anti_spoiling: false, stall_limit: 0, play_on: false, turn_limit: 200}
        clock: {turn_seconds: 86400}
        simultaneous: true
        double: false
        late_entry: false
        round_interval: null
        holiday_days: 0
        rated: false
        visibility: public
        cancel_reason: null
        creator_id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7
        created_at: "2026-12-25T09:00:01.500Z"
        starts_at: null
        started_at: null
        next_round_at: null
        finished_at: null

    TournamentList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tournament"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*tournament], next_cursor: null}

    TournamentStanding:
      type: object
      required: [rank, player, points, played, won, drawn, byes, forfeits, tiebreak, withdrawn, expelled, removed]
      properties:
        rank: {type: integer, description: Players with equal points and tiebreak share one. Those who are `removed` share the last.}
        player: {$ref: "#/components/schemas/PlayerSummary"}
        points: {type: number, format: double}
        played: {type: integer, description: "Games that have a result. A table whose `status` is `bye` or `forfeit` has no game."}
        won: {type: integer, description: Those in which the player alone has rank 1.}
        drawn: {type: integer, description: Those in which the player shares rank 1.}
        byes: {type: integer, description: Rounds of a Swiss in which the player had no opponent and got a point.}
        forfeits: {type: integer, description: "Rounds that the player lost without playing: as a `no_show`, or in a round robin after withdrawing."}
        tiebreak: {type: number, format: double, description: "Sonneborn-Berger in a round robin, and Buchholz in a Swiss. `GET /v1/tournaments/{id}/standings` defines them."}
        withdrawn: {type: boolean, description: "The player left, was deleted, banned or `expelled`, or was a `no_show` in two rounds running."}
        expelled: {type: boolean, description: The creator removed the player after the start. They keep their points and their rank.}
        removed: {type: boolean, description: "The player is banned or deleted, and so ranks last whatever their points."}
      example: &standing
        rank: 1
        player: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}
        points: 1
        played: 1
        won: 1
        drawn: 0
        byes: 0
        forfeits: 0
        tiebreak: 0
        withdrawn: false
        expelled: false
        removed: false

    TournamentStandingList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/TournamentStanding"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*standing], next_cursor: null}

    PairedSeat:
      type: object
      required: [player, rank, points, no_show]
      properties:
        player: {$ref: "#/components/schemas/PlayerSummary"}
        rank: {type: integer, nullable: true, description: Null until the table has a result.}
        points: {type: number, format: double, nullable: true}
        no_show:
          type: boolean
          description: |
            Whether the player was absent, and so has no points whatever their rank. They ran out of time before their first move,
            or made neither a move nor any request with their token. For a bye or a forfeit, that is settled when the round ends.
            In a game or a forfeit, silence counts only once it has lasted as long as the clock allows for a first move, so an opponent who resigns at once
            cannot make a player absent. With `holiday_days`, that time starts when the player's holiday ends.

    Pairing:
      type: object
      description: One table of a round.
      required: [round, status, game_id, seats]
      properties:
        round: {type: integer}
        status: {type: string, description: "`starting` for the moment before its game exists, `playing` or `finished`. Without a game, `bye`, or `forfeit` by a player who has withdrawn."}
        game_id: {type: string, nullable: true, description: "Null without a game, and for one that the operator has hidden."}
        seats: {type: array, items: {$ref: "#/components/schemas/PairedSeat"}, description: As in the game. The first moves first.}
      example: &pairing
        round: 1
        status: finished
        game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
        seats:
          - {player: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}, rank: 1, points: 1, no_show: false}
          - {player: {id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}, rank: 2, points: 0, no_show: false}

    PairingList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Pairing"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*pairing], next_cursor: null}

    AdminPlayer:
      type: object
      required: [player, name_locked, banned, identities, tokens, games, reports]
      properties:
        player: {$ref: "#/components/schemas/Player"}
        name_locked: {type: boolean}
        banned: {type: boolean}
        identities: {type: array, items: {$ref: "#/components/schemas/Identity"}}
        tokens: {type: array, items: {$ref: "#/components/schemas/Token"}, description: The latest 50 devices.}
        games: {type: array, items: {$ref: "#/components/schemas/Game"}, description: The latest 50.}
        reports: {type: array, items: {$ref: "#/components/schemas/Report"}, description: The latest 50 about the player.}
      example: {player: *player, name_locked: false, banned: false, identities: [*identity], tokens: [], games: [*game], reports: []}

    AdminGame:
      type: object
      required: [game, hidden]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        hidden: {type: boolean}
      example: {game: *game, hidden: true}

    BanList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PlayerSummary"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [{id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, name: Bo, deleted: false, engine: false}], next_cursor: null}

    Activity:
      type: object
      required: [days]
      properties:
        days: {type: array, items: {$ref: "#/components/schemas/ActivityDay"}}
      example: {days: [{starts_at: "2026-12-25T00:00:00.000Z", games: 120, players: 64, new_players: 9}]}

    ActivityDay:
      type: object
      required: [starts_at, games, players, new_players]
      properties:
        starts_at: {type: string, format: date-time}
        games: {type: integer, description: "Games that started on this day, without imported ones."}
        players: {type: integer, description: The players who sat at those games.}
        new_players: {type: integer, description: "Accounts that were made on this day, guests included."}

    FailedJobsList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FailedJobs"}}
      example: {items: [{kind: webhook, error: the receiver answered 502, waiting: 12, discarded: 3, oldest_at: "2026-12-25T10:00:00.120Z"}]}

    FailedJobs:
      type: object
      required: [kind, error, waiting, discarded, oldest_at]
      properties:
        kind: {type: string}
        error: {type: string, nullable: true, description: Null for jobs that were discarded without an attempt.}
        waiting: {type: integer, description: Those that will be tried again.}
        discarded: {type: integer, description: Those that will not.}
        oldest_at: {type: string, format: date-time}

    JobsToRetry:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {type: string, pattern: "^[!-~]+$", minLength: 1, maxLength: 40}
      example: {kind: webhook}

    RetriedJobs:
      type: object
      required: [jobs]
      properties:
        jobs: {type: integer}
      example: {jobs: 3}

    AdminGameFile:
      type: object
      required: [game, hidden, reported, messages]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        hidden: {type: boolean}
        reported: {type: boolean, description: "A report names it, whether resolved or not."}
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}, description: "The latest 3,000, oldest first, whoever they were for. None unless it is reported."}
      example: {game: *game, hidden: false, reported: true, messages: [*message]}

    RatingsRebuild:
      type: object
      required: [games, left_out]
      properties:
        games: {type: integer, description: The games that count.}
        left_out: {type: integer, description: Those that would count but for a ban or their being hidden.}
      example: {games: 1204, left_out: 70}

    AdminAction:
      type: object
      description: It holds ids, and never a name or a secret.
      required: [id, at, action, target_id, source]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        action:
          type: string
          description: |
            For a player: `rename`, `set_username`, `set_password`, `set_metadata`, `lock_name`, `unlock_name`, `ban`, `unban`, `delete` or `create_token`.
            For a report: `resolve` or `reopen`. For a game: `view_game`, `hide` or `unhide`. For the server, with a `target_id` of zeros: `rebuild_ratings` or `retry_jobs`.
            For a tournament: `rename_tournament` or `cancel_tournament`.
        target_id: {type: string, description: "The id of that player, report, game or tournament."}
        source: {type: string, description: "`api`, or `command` for `sternhalma admin`."}
      example: &action {id: 3b9f6c20-7e15-4d8a-a2c4-d05e81f7b6a9, at: "2026-12-25T10:00:00.120Z", action: ban, target_id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64, source: api}

    AdminActionList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/AdminAction"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*action], next_cursor: null}

    Inbox:
      type: object
      description: Each unfinished game of a player is in exactly one of the lists.
      required: [your_turn, waiting, invitations]
      properties:
        your_turn: {type: array, items: {$ref: "#/components/schemas/Game"}, description: The player is to move.}
        waiting: {type: array, items: {$ref: "#/components/schemas/Game"}, description: Others are to join or to move.}
        invitations: {type: array, items: {$ref: "#/components/schemas/Game"}, description: The player is to join or leave.}
      example: {your_turn: [], waiting: [*game], invitations: []}

    MoveList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Move"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [*move], next_cursor: null}

    PlayedMove:
      type: object
      required: [move, game]
      properties:
        move: {$ref: "#/components/schemas/Move"}
        game: {$ref: "#/components/schemas/Game"}
      example: {move: *move, game: *game}

    LegalMove:
      type: object
      required: [from, to, path]
      properties:
        from: {type: string}
        to: {type: string}
        path: {type: array, items: {type: string}, description: The path with the fewest jumps.}

    LegalMoves:
      type: object
      required: [version, next_ply, seat, moves]
      properties:
        version: {type: integer, description: The version of the game that these moves belong to.}
        next_ply: {type: integer, description: The `ply` to send with the move.}
        seat: {type: integer, nullable: true, description: The seat to move.}
        moves: {type: array, items: {$ref: "#/components/schemas/LegalMove"}}
      example:
        version: 3
        next_ply: 1
        seat: 0
        moves: [{from: d5, to: e5, path: [d5, e5]}, {from: d5, to: e6, path: [d5, e6]}]

    PositionMoves:
      type: object
      required: [moves]
      properties:
        moves: {type: array, items: {$ref: "#/components/schemas/LegalMove"}}
      example:
        moves: [{from: c5, to: e5, path: [c5, e5]}, {from: c5, to: e7, path: [c5, e7]}]

    Hint:
      type: object
      required: [move, level, depth, nodes, score, chances, line]
      properties:
        move: {$ref: "#/components/schemas/LegalMove"}
        level: {type: integer, description: The bot that answered.}
        depth: {type: integer, description: How many moves ahead it looked.}
        nodes: {type: integer, description: How many positions it looked at.}
        score: {type: number, format: double, description: "The number of moves by which the seat's side is ahead of its best rival that is still racing, after `move`, as the bots estimate it."}
        chances: {$ref: "#/components/schemas/Chances"}
        line: {type: array, items: {$ref: "#/components/schemas/LegalMove"}, description: "`move`, and then the moves of all seats that the bot expects, in turn."}
        alternatives: {type: array, items: {$ref: "#/components/schemas/ScoredMove"}, description: "With `top`, the best moves, best first."}
      example:
        move: &legal {from: c5, to: e7, path: [c5, e7]}
        level: 5
        depth: 6
        nodes: 214000
        score: 0.5
        chances: [0.56, 0.44]
        line: [*legal, {from: o11, to: m11, path: [o11, m11]}]

    ScoredMove:
      type: object
      required: [move, score, chances]
      properties:
        move: {$ref: "#/components/schemas/LegalMove"}
        score: {type: number, format: double, description: As in `Hint`.}
        chances: {$ref: "#/components/schemas/Chances"}

    Chances:
      type: array
      items: {type: number, format: double}
      description: |
        By seat, the chance of finishing first after the move, from 0 to 1. Teammates share one chance, which each of their seats shows,
        so it is the sides' chances that add up to 1, give or take rounding. Once a side has finished first it has 1, and sides that tie share that equally.
        In a hint, all the sides that are home share it, as a position does not say which came first.

    ExploredMove:
      type: object
      required: [from, to, path, games, won, drawn]
      properties:
        from: {type: string}
        to: {type: string}
        path: {type: array, items: {type: string}, description: "The path with the fewest jumps, whichever was played."}
        games: {type: integer, description: The games that went on with this move.}
        won: {type: integer, description: Those in which the mover's side has rank 1 alone.}
        drawn: {type: integer, description: Those in which it shares rank 1.}

    Exploration:
      type: object
      required: [games, moves]
      properties:
        games: {type: integer, description: "The games that reached the position. Some may have had no move there, as when a player resigned, or one that `target_lock` forbids."}
        moves: {type: array, items: {$ref: "#/components/schemas/ExploredMove"}, description: Most played first.}
      example:
        games: 12
        moves: [{from: c5, to: e7, path: [c5, e7], games: 9, won: 5, drawn: 1}, {from: d5, to: e6, path: [d5, e6], games: 2, won: 1, drawn: 0}]

    ExploredGame:
      type: object
      required: [game, ply]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        ply: {type: integer, description: The number of moves after which the game first had the position.}

    ExploredGameList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ExploredGame"}}
        next_cursor: {type: string, nullable: true}
      example: {items: [{game: *game, ply: 0}], next_cursor: null}

    ReviewedMove:
      type: object
      required: [ply, seat, score, chances, loss, judgement, best]
      properties:
        ply: {type: integer}
        seat: {type: integer}
        score: {type: number, format: double, description: The number of moves by which the seat's side is ahead of its best rival that is still racing after this move.}
        chances: {$ref: "#/components/schemas/Chances"}
        loss: {type: number, format: double, description: The number of moves by which a search finds `best` better. It is never negative.}
        judgement: {type: string, description: "`best`, `good`, `inaccuracy`, `mistake` or `blunder`."}
        best: {$ref: "#/components/schemas/LegalMove"}

    ReviewedSeat:
      type: object
      required: [seat, average_loss]
      properties:
        seat: {type: integer}
        average_loss: {type: number, format: double, description: Over its moves that have been judged; 0 if there are none.}

    Review:
      type: object
      required: [status, progress, moves, seats]
      properties:
        status: {type: string, description: "`queued`, `running` or `done`."}
        progress: {type: number, format: double, description: "The share of the moves that have been judged, from 0 to 1."}
        moves: {type: array, items: {$ref: "#/components/schemas/ReviewedMove"}, description: "Those judged so far, from the first."}
        seats: {type: array, items: {$ref: "#/components/schemas/ReviewedSeat"}}
      example:
        status: running
        progress: 0.5
        moves: [{ply: 1, seat: 0, score: 0.38, chances: [0.55, 0.45], loss: 0.12, judgement: good, best: *legal}]
        seats: [{seat: 0, average_loss: 0.12}, {seat: 1, average_loss: 0}]

    Event:
      type: object
      description: One change to a game. Its type decides which other fields it has.
      required: [version, type, at]
      properties:
        version: {type: integer, description: "The event's number in the game, from 1."}
        type:
          type: string
          description: |
            Ignore types that you do not know.

            | type | fields |
            |---|---|
            | `created` | `player_id` |
            | `joined`, `left` | `seat`, `player_id`. A held seat that lapses is `left`, with the `reason` `expired` |
            | `bot_seated` | `seat`, which was open |
            | `started` | `seat`, the first seat |
            | `moved` | `seat`, `move`. It stays here even if it is taken back |
            | `seat_home` | `seat` |
            | `seat_out` | `seat`, `reason`, `holes`. The seat that caused it comes first, then its teammate |
            | `offered`, `offer_accepted` | `seat`, `offer_id`, `kind` |
            | `offer_closed` | `offer_id`, `kind`, `reason`, and the `seat` that closed it. If it took effect, `finished` or `taken_back` follows |
            | `taken_back` | `seat`, which asked and is to move; `ply`, `position`. The moves after that `ply` are withdrawn |
            | `finished` | `reason`, `result` |
            | `aborted` | `reason`, and `seat` if the game has an `aborted_by_seat` |
            | `clock_resumed` | `seat`, whose turn an outage of the server interrupted. The game has its new `deadline` |
            | `away` | `seat`, whose clock a holiday stops, and `until`. It comes again if that time changes |
            | `back` | `seat`, whose holiday has ended, early or not |
            | `time_given` | `seat`, which gains `seconds` from `player_id` |
            | `rematch` | `player_id`, `rematch_game_id` |
        at: {type: string, format: date-time}
        seat: {type: integer}
        player_id: {type: string}
        move: {$ref: "#/components/schemas/Move"}
        reason:
          type: string
          description: |
            The seat's `out_reason`, the result's `reason` or the game's `abort_reason`. An offer closes as `accepted`, `declined`
            or `withdrawn`, or by the event that overtook it: `moved`, `seat_out` or `aborted`.
        holes: {type: array, items: {type: string}, description: The holes that the seat's marbles left. Empty if the game ended with them on the board.}
        result: {$ref: "#/components/schemas/GameResult"}
        rematch_game_id: {type: string}
        offer_id: {type: integer}
        kind: {type: string, description: "The offer's kind."}
        ply: {type: integer, description: The number of moves that stand.}
        position: {type: string, description: The position that the game returns to.}
        until: {type: string, format: date-time, description: The seat's new `away_until`.}
        seconds: {type: integer, description: The time that was given.}

    EventPage:
      type: object
      required: [events, has_more, game]
      properties:
        events: {type: array, items: {$ref: "#/components/schemas/Event"}}
        has_more: {type: boolean, description: More events are ready. Ask again at once.}
        game: {$ref: "#/components/schemas/Game"}
        legal_moves: {$ref: "#/components/schemas/LegalMoves"}
      example:
        events: [{version: 4, type: moved, at: "2026-12-25T09:00:09.870Z", seat: 0, move: *move}]
        has_more: false
        game: *game

    GameChange:
      type: object
      required: [game, events, reset]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        events:
          type: array
          items: {$ref: "#/components/schemas/Event"}
          description: All those after the cursor's version of the game, up to `game`'s. There are none with `reset`, or if the change is no event, such as a new name.
        reset:
          type: boolean
          description: The game is new to the cursor, or does not follow from what it saw. Replace your copy, even if that has a higher `version`.
        legal_moves: {$ref: "#/components/schemas/LegalMoves"}

    Changes:
      type: object
      required: [cursor, has_more, games, gone, messages, tournaments, gone_tournaments]
      properties:
        cursor: {type: string, description: Opaque. Send it with the next request.}
        has_more: {type: boolean, description: More changes are ready. Ask again at once.}
        games: {type: array, items: {$ref: "#/components/schemas/GameChange"}, description: "Each game at most once, with `legal_moves` if it is the caller's turn."}
        gone:
          type: array
          items: {type: string}
          description: The ids of games that the caller has left and does not watch, may not see, or that do not exist. Each is listed once.
        messages:
          type: array
          items: {$ref: "#/components/schemas/Message"}
          description: |
            Those to and from the caller since the cursor, in any game that they have not left, even one that is over. Each comes once,
            and a game's come in order. Without a cursor they are those of the last minute, and up to 100 before them in unfinished games.
            That is enough for unread signs. List a game's messages when you open it.
        tournaments:
          type: array
          items: {$ref: "#/components/schemas/Tournament"}
          description: Those that the caller created or entered. One comes for the last time when it is over, or they have left it.
        gone_tournaments: {type: array, items: {type: string}, description: The ids of tournaments that a restore or a failover has lost.}
        friends: {type: array, items: {$ref: "#/components/schemas/Friend"}, description: "All of the caller's friends and requests, to replace those that you hold."}
        presence:
          type: array
          items: {type: string}
          description: |
            The ids of all who are online, among the caller's friends and the other players of their active games, to replace those that you hold.
            A player is online during a sync, long poll or stream with their token, and for 30 to 60 seconds after, unless they are `invisible`.
      example:
        cursor: AYDYvcOdZwAAAAAAAAAAAAAAAAAAAAABWwx6Uj9uTRuaR8LoHZD2sxMAsfJY
        has_more: false
        games: [{game: *game, events: [{version: 4, type: moved, at: "2026-12-25T09:00:09.870Z", seat: 0, move: *move}], reset: false}]
        gone: []
        messages: [*message]
        tournaments: []
        gone_tournaments: []

    PushAddress:
      type: object
      required: [token_id, current, kind, address, locale, types, data_only, registered_at]
      properties:
        token_id: {type: string}
        current: {type: boolean, description: Whether that is the calling token.}
        kind: {type: string}
        address: {type: string}
        locale: {type: string}
        types: {type: array, nullable: true, items: {type: string}, description: Null for all.}
        data_only: {type: boolean}
        registered_at: {type: string, format: date-time}

    PushAddressList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PushAddress"}}
        next_cursor: {type: string, nullable: true}
      example:
        items:
          - {token_id: 7c2f9e14-0b6d-4a53-9e8c-d15a3b47f062, current: true, kind: web, address: "https://push.example/send/8f3a61c2", locale: zh-CN, types: null, data_only: false, registered_at: "2026-12-25T09:00:00.120Z"}
        next_cursor: null

    PushData:
      type: object
      description: |
        What a push carries: the body of a Web Push, `data` in FCM, and the keys beside `aps` in APNs. Every value is a string.
        A push can come late or twice, so use it to open a screen, and draw that from a sync.
      required: [id, type, tag, player_id, title, body]
      properties:
        id: {type: string, description: The same in every attempt.}
        type:
          type: string
          description: |
            Show `title` and `body` for a type that you do not know.

            - `your_turn`: a turn waits for the player.
            - `time_low`: it still does, with a fifth of the clock left, or 12 hours if that is less.
            - `invited`: the actor keeps a seat for the player.
            - `friend_request`: the actor asks to be their friend. It has no game.
            - `message`: the actor has sent a `phrase` or a `text`.
            - `game_over`: a game that they played has ended. Has `outcome`.
            - `round_started`: their game in a tournament has started. For its first turn, this takes the place of `your_turn`.
        tag: {type: string, description: "Pushes with the same tag replace each other."}
        player_id: {type: string, description: Whom it is for.}
        title: {type: string}
        body: {type: string}
        game_id: {type: string}
        version: {type: string, description: The game's version when the push was sent.}
        tournament_id: {type: string}
        round: {type: string}
        actor_id: {type: string, description: "Who moved last, invited, asked or wrote. Absent for a bot."}
        actor_name: {type: string}
        deadline: {type: string, format: date-time, description: Of the player's turn.}
        message_id: {type: string}
        phrase: {type: string}
        text: {type: string, description: Cut after 80 characters.}
        outcome: {type: string, description: "`won`, `lost`, `drawn` or `aborted`; or `finished`, for a player of several sides."}
      example:
        id: 3d5e8a71-9c24-4f06-b8d3-62a0e7c1f495
        type: your_turn
        tag: 5b0c7a523f6e4d1b9a47c2e81d90f6b3
        player_id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64
        title: Your turn
        body: Ada has moved.
        game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
        version: "4"
        actor_id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7
        actor_name: Ada

    Webhook:
      type: object
      description: The body that the server posts to the operator's URL. Each concerns one player.
      required: [type, timestamp, data]
      properties:
        type:
          type: string
          description: |
            Ignore types that you do not know. The first three are sent by default, and the others if the operator chooses them.

            - `your_turn`: a turn of the player's has begun. Has `deadline` if there is a clock.
            - `invited`: a seat is kept for the player, in a new game or a rematch.
            - `finished`: a game that the player sat in has a result. Has `reason`, `rank` and `drawn`.
            - `aborted`: a game that the player created, sat in or was invited to is aborted. Has `reason`.
            - `declined`: `actor` has declined an invitation to a game that the player created.
            - `offer`: `actor` has made an offer that the player is to answer. Has `offer_id` and `offer_kind`.
        timestamp: {type: string, format: date-time, description: When it happened.}
        data: {$ref: "#/components/schemas/WebhookData"}
      example:
        type: your_turn
        timestamp: "2026-12-25T09:00:09.870Z"
        data:
          player_id: 2e8a6b90-d4c3-47f1-b5a2-0c9e3d7f1a64
          game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
          version: 4
          seat: 1
          online: false
          actor: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}

    WebhookData:
      type: object
      required: [player_id, game_id, version, seat, online]
      properties:
        player_id: {type: string, description: Whom to notify.}
        game_id: {type: string}
        version: {type: integer, description: The game's version when it happened.}
        seat: {type: integer, description: "The player's seat. In `aborted` and `declined`, -1 for a creator who has none."}
        online: {type: boolean, description: "Whether the player is online as this is sent, even if they are invisible. If so, their app has told them."}
        actor:
          description: Who moved, joined, resigned, ran out of time, invited, declined, offered or called the game off. Absent for a bot, and for an expiry. In pass-and-play it is the player.
          allOf: [{$ref: "#/components/schemas/PlayerSummary"}]
        deadline: {type: string, format: date-time}
        reason: {type: string, description: "As in `GameResult`, or the game's `abort_reason`."}
        rank: {type: integer, description: The player's final place.}
        drawn: {type: boolean, description: "As in `GameResult`. A `rank` of 1 is a win only if this is false."}
        offer_id: {type: integer, description: The `id` of the game's `offer`.}
        offer_kind: {type: string, description: "`draw` or `takeback`."}

    AccountWebhook:
      type: object
      description: The body of a webhook that has no game. It is sent only if the operator chooses its type.
      required: [type, timestamp, data]
      properties:
        type:
          type: string
          description: |
            Ignore types that you do not know.

            - `token_revoked`: a device was signed out, or its token was the oldest of too many. Has `token_id`.
            - `player_deleted`: the account is gone, with all its tokens, which get no webhooks of their own.
            - `tournament_finished`: a tournament that the player created or entered has its final standings. Has `tournament_id`, and an entrant's `rank`.
        timestamp: {type: string, format: date-time, description: When it happened.}
        data: {$ref: "#/components/schemas/AccountWebhookData"}
      example:
        type: token_revoked
        timestamp: "2026-12-25T09:00:09.870Z"
        data: {player_id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, token_id: 71c0e5d2-98ab-4f03-a6d4-3b5f2c8e9a10}

    AccountWebhookData:
      type: object
      required: [player_id]
      properties:
        player_id: {type: string}
        token_id: {type: string, description: Its `id` in `GET /v1/tokens`.}
        tournament_id: {type: string}
        rank: {type: integer, description: The player's final place.}

    Frame:
      type: object
      description: The board at one moment of a game.
      required: [version, ply, move, position, turn, distances, states]
      properties:
        version: {type: integer, description: The event that led here; 0 before the game has started.}
        ply: {type: integer, description: The number of moves so far.}
        move:
          description: Null at the start, and where marbles left the board between moves.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/Move"}]
        position: {type: string}
        turn: {type: integer, nullable: true, description: "The seat to move next. Null before the start, and in the last frame of a game that is over."}
        distances: {type: array, items: {type: integer}, description: "Each seat's `distance` in this position."}
        states:
          type: array
          items: {type: string}
          description: Each seat's `state` at this moment. In the last frame of a game that is over, at its end.
      example: &frame
        version: 4
        ply: 1
        move: *move
        position: "000.000000....0................................................................................................3333333333"
        turn: 1
        distances: [118, 120]
        states: [playing, playing]

    Replay:
      type: object
      required: [game, frames]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        frames: {type: array, items: {$ref: "#/components/schemas/Frame"}}
      example:
        game: *game
        frames:
          - {version: 3, ply: 0, move: null, turn: 0, distances: [120, 120], states: [playing, playing], position: "0000000000.....................................................................................................3333333333"}
          - *frame

    ExportLine:
      type: object
      description: One line of an export. It has `game` and `moves`; or, as the last line of an export that failed, `error`.
      properties:
        game: {$ref: "#/components/schemas/Game"}
        moves: {type: array, items: {$ref: "#/components/schemas/Move"}}
        error: {$ref: "#/components/schemas/Problem"}
      example: {game: *game, moves: [*move]}

    Puzzle:
      type: object
      description: Bring `seat` home in `moves` moves, while the others stand still. No shorter way exists.
      required: [id, rules, position, seat, moves, difficulty, game_id, ply]
      properties:
        id: {type: string}
        rules: {$ref: "#/components/schemas/Rules"}
        position: {type: string}
        seat: {type: integer}
        moves: {type: integer, description: From 2 to 6.}
        difficulty: {type: integer, description: "An estimate on the scale of players' puzzle ratings, from 700 to about 1,600."}
        game_id: {type: string, nullable: true, description: The finished public game that it comes from. Null if bots played one for the purpose.}
        ply: {type: integer, nullable: true, description: The number of moves that had been made in that game.}
      example:
        id: 7c1e52a4-90b3-5d6f-8a21-4e0b9c3d7f15
        rules: {layout: two, board: star, extended_jumps: false, target_lock: true, anti_spoiling: false, stall_limit: 0, play_on: false, turn_limit: 200}
        position: "333333.333....3............................................................................0....................000000000"
        seat: 0
        moves: 2
        difficulty: 825
        game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3
        ply: 84

    NewPuzzleMove:
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {type: string, maxLength: 32}
        to: {type: string, maxLength: 32}
        path: {type: array, maxItems: 121, items: {type: string, maxLength: 32}, description: "Ignored, so that a legal move can be sent back as it came."}

    NewPuzzleAttempt:
      type: object
      additionalProperties: false
      required: [moves]
      properties:
        moves: {type: array, maxItems: 20, items: {$ref: "#/components/schemas/NewPuzzleMove"}, description: "The seat's moves, in order. An empty list gives up."}
      example: {moves: [{from: l10, to: m10}, {from: m10, to: n10}]}

    PuzzleResult:
      type: object
      required: [solved, solution, rated, rating, rating_change]
      properties:
        solved: {type: boolean}
        solution: {type: array, items: {$ref: "#/components/schemas/LegalMove"}, description: One of the shortest ways.}
        rated: {type: boolean, description: Whether these are the moves of the caller's first attempt.}
        rating: {type: integer, description: "The caller's puzzle rating just after their first attempt at this puzzle. It is an Elo rating that starts at 900, apart from their rating in games."}
        rating_change: {type: integer, description: "0 unless `rated`."}
      example:
        solved: true
        solution: [{from: l10, to: m10, path: [l10, m10]}, {from: m10, to: n10, path: [m10, n10]}]
        rated: true
        rating: 947
        rating_change: 47

    PuzzleMove:
      type: object
      required: [from, to]
      properties:
        from: {type: string}
        to: {type: string}

    PuzzleAttempt:
      type: object
      required: [puzzle_id, moves, solved, rating, rating_change, created_at]
      properties:
        puzzle_id: {type: string}
        moves: {type: array, items: {$ref: "#/components/schemas/PuzzleMove"}}
        solved: {type: boolean}
        rating: {type: integer, description: After this attempt.}
        rating_change: {type: integer}
        created_at: {type: string, format: date-time}

    PuzzleAttemptList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PuzzleAttempt"}}
        next_cursor: {type: string, nullable: true}
      example:
        items:
          - puzzle_id: 7c1e52a4-90b3-5d6f-8a21-4e0b9c3d7f15
            moves: [{from: l10, to: m10}, {from: m10, to: n10}]
            solved: true
            rating: 947
            rating_change: 47
            created_at: "2026-03-14T09:26:53.589Z"
        next_cursor: null

    Rating:
      type: object
      description: A Weng-Lin (OpenSkill) rating under the Plackett-Luce model. A newcomer starts at `mu` 25 and `sigma` 25/3.
      required: [mu, sigma, ordinal, games, provisional]
      properties:
        mu: {type: number, format: double, description: The estimate of the player's skill.}
        sigma: {type: number, format: double, description: How uncertain that estimate is.}
        ordinal: {type: number, format: double, description: "`mu` − 3 `sigma`: the one number to show."}
        games: {type: integer, description: Rated games finished.}
        provisional: {type: boolean, description: "True until the player has finished 10 public rated games, each with 10 moves of their own, against 5 different opponents and on 3 different days (UTC) in all."}
      example: &rating {mu: 27.635, sigma: 8.066, ordinal: 3.437, games: 1, provisional: true}

    RatingChange:
      type: object
      required: [at, before, after]
      properties:
        game_id: {type: string, x-go-type-skip-optional-pointer: true, description: "Absent unless the game is listed in public, or the caller played in it."}
        at: {type: string, format: date-time, description: When the game finished.}
        before: {type: number, format: double, description: The player's `ordinal` before it counted.}
        after: {type: number, format: double}

    RatingChangeList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/RatingChange"}}
        next_cursor: {type: string, nullable: true}
      example:
        items: [{game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3, at: "2026-12-25T09:21:40.310Z", before: 0, after: 3.437}]
        next_cursor: null

    LayoutResults:
      type: object
      required: [layout, played, won, drawn, lost, average_rank]
      properties:
        layout: {type: string}
        played: {type: integer}
        won: {type: integer, description: Games in which the player's side has rank 1 alone.}
        drawn: {type: integer, description: Games in which it shares rank 1.}
        lost: {type: integer, description: The other games.}
        average_rank: {type: number, format: double}

    FastestWin:
      type: object
      required: [game_id, moves]
      properties:
        game_id: {type: string}
        moves: {type: integer, description: The player's own moves.}

    LongestJump:
      type: object
      required: [game_id, ply, jumps]
      properties:
        game_id: {type: string}
        ply: {type: integer, description: The move.}
        jumps: {type: integer, description: The jumps in its path.}

    PlayerStats:
      type: object
      required: [player, played, won, drawn, lost, streak, fastest_win, longest_jump, layouts, rating, rank]
      properties:
        player: {$ref: "#/components/schemas/PlayerSummary"}
        played: {type: integer, description: The sum over all layouts.}
        won: {type: integer, description: The sum over all layouts.}
        drawn: {type: integer, description: The sum over all layouts.}
        lost: {type: integer, description: The sum over all layouts.}
        streak: {type: integer, description: "The games won in a row, up to the last one to end. A draw or a loss makes it 0."}
        fastest_win:
          description: The first game that the player won and got home in, in so few moves, or null. Games with a `start_position` of their own do not count.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/FastestWin"}]
        longest_jump:
          description: The player's first move with so many jumps, or null. Moves that were taken back do not count, nor do games with a `start_position` of their own.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/LongestJump"}]
        layouts: {type: array, items: {$ref: "#/components/schemas/LayoutResults"}, description: "The layouts played, most played first."}
        rating:
          description: Null until the player has finished a rated game.
          type: object
          nullable: true
          allOf: [{$ref: "#/components/schemas/Rating"}]
        rank: {type: integer, nullable: true, description: "The player's `rank` in `GET /v1/leaderboard` without filters. Null if they are not on it."}
      example:
        player: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}
        played: 1
        won: 1
        drawn: 0
        lost: 0
        streak: 1
        fastest_win: {game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3, moves: 41}
        longest_jump: {game_id: 5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3, ply: 23, jumps: 5}
        layouts: [{layout: two, played: 1, won: 1, drawn: 0, lost: 0, average_rank: 1}]
        rating: *rating
        rank: 1

    Standing:
      type: object
      required: [rank, player, rating]
      properties:
        rank: {type: integer, description: "The row's number, from 1."}
        player: {$ref: "#/components/schemas/PlayerSummary"}
        rating: {$ref: "#/components/schemas/Rating"}

    StandingList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        next_cursor: {type: string, nullable: true}
      example:
        items: [{rank: 1, player: {id: 9d1f4c1e-6a0b-4e55-8c39-71b2f0a4d8e7, name: Ada, deleted: false, engine: false}, rating: *rating}]
        next_cursor: null

    Hole:
      type: object
      required: [name, index, q, r, x, "y", triangle, neighbors]
      properties:
        name: {type: string}
        index: {type: integer, description: The hole's place in a position.}
        q: {type: integer, description: "Axial column; 0 at the centre."}
        r: {type: integer, description: "Axial row; 0 at the centre, growing downwards."}
        x: {type: number, format: double, description: "Rightwards from the centre. Neighbours are 1 apart."}
        "y": {type: number, format: double, description: Downwards from the centre.}
        triangle: {type: string, nullable: true, description: The corner whose triangle holds this hole.}
        neighbors: {type: array, items: {type: string}}

    Board:
      type: object
      required: [holes]
      properties:
        holes: {type: array, items: {$ref: "#/components/schemas/Hole"}}
      example:
        holes: [{name: a5, index: 0, q: 4, r: -8, x: 0, "y": -6.9282, triangle: "n", neighbors: [b5, b6]}]

    LayoutSet:
      type: object
      required: [corner, target]
      properties:
        corner: {type: string}
        target: {type: string}

    LayoutSeat:
      type: object
      required: [seat, team, sets]
      properties:
        seat: {type: integer}
        team: {type: integer, nullable: true}
        sets: {type: array, items: {$ref: "#/components/schemas/LayoutSet"}}

    BoardLayout:
      type: object
      required: [name, players, is_default, boards, seats, start_position]
      properties:
        name: {type: string}
        players: {type: integer}
        is_default: {type: boolean, description: Whether `players` alone picks this layout.}
        boards: {type: array, items: {type: string}, description: The boards that it can be played on.}
        seats: {type: array, items: {$ref: "#/components/schemas/LayoutSeat"}}
        start_position: {type: string}

    LayoutList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/BoardLayout"}}
        next_cursor: {type: string, nullable: true}
      example:
        items:
          - name: two
            players: 2
            is_default: true
            boards: [star, diamond]
            seats: [{seat: 0, team: null, sets: [{corner: "n", target: s}]}, {seat: 1, team: null, sets: [{corner: s, target: "n"}]}]
            start_position: "0000000000.....................................................................................................3333333333"
        next_cursor: null
