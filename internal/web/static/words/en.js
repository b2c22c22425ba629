// Every word of the client, in English. A key in snake_case is a word of the API.

/** @typedef {(n: number) => string} OfNumber */
/** @typedef {(text: string) => string} OfText */
/** @typedef {(name: string | null) => string} OfSubject A sentence about someone, who is the reader if null. */

/** @type {(n: number, noun: string) => string} */
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
/** @param {string[]} names */
const list = (names) => new Intl.ListFormat("en").format(names);

export const en = {
  locale: "en",
  language: "English",

  common: {
    cancel: "Cancel",
    save: "Save",
    tryAgain: "Try again",
    showMore: "Show more",
    loading: "Loading…",
    linkCopied: "Link copied.",
    copyThisLink: "Copy this link:",
    /** @type {(sentences: string[]) => string} */
    sentences: (sentences) => sentences.join(" "),
  },

  frame: {
    home: "Sternhalma, home",
    menu: "Main",
    play: "Play",
    learn: "Learn",
    study: "Study",
    api: "API",
    offline: "Offline. Reconnecting…",
  },

  page: {
    nothingHere: "Nothing here",
    noSuchPage: "There is no such page.",
    failed: "That did not work",
    home: "Back to the start",
  },

  guest: {
    stones: ["Amber", "Coral", "Flint", "Garnet", "Jade", "Jasper", "Onyx", "Opal", "Pearl", "Ruby", "Slate", "Topaz"],
    jumpers: ["Cricket", "Dolphin", "Frog", "Gazelle", "Hare", "Ibex", "Impala", "Lemur", "Lynx", "Salmon", "Wallaby"],
    /** @type {(stone: string, jumper: string) => string} */
    name: (stone, jumper) => `${stone} ${jumper}`,
  },

  colors: { red: "Red", yellow: "Yellow", green: "Green", blue: "Blue", purple: "Purple", orange: "Orange" },

  botLevels: ["Beginner", "Casual", "Skilled", "Strong", "Master"],

  layouts: {
    two: { title: "Two players", summary: "One set each, face to face." },
    two_double: { title: "Two players, two sets", summary: "Every target starts full of the other player’s marbles." },
    two_double_open: { title: "Two players, two sets, open", summary: "Each player has one target that starts empty." },
    two_triple: { title: "Two players, three sets", summary: "All sixty marbles, and the longest game." },
    three: { title: "Three players", summary: "One set each, racing to an empty corner." },
    three_double: { title: "Three players, two sets", summary: "Your two sets trade corners." },
    four: { title: "Four players", summary: "One set each, in two facing pairs." },
    five_uneven: { title: "Five players", summary: "Uneven: one player’s target starts empty." },
    six: { title: "Six players", summary: "A full board, each for themselves." },
    six_teams: { title: "Three teams of two", summary: "Partners sit opposite, and both must get home." },
  },

  modes: {
    bots: { title: "Against bots", summary: "Five levels, up to five rivals." },
    link: { title: "Invite friends", summary: "Send a link. Nobody signs up." },
    match: { title: "Find opponents", summary: "Meet whoever wants the same game." },
    local: { title: "Pass and play", summary: "Take turns on this device." },
  },

  visibilities: {
    public: { title: "Public", summary: "Everyone: it is listed" },
    unlisted: { title: "Unlisted", summary: "Anyone with the link" },
    private: { title: "Private", summary: "Only its players" },
  },

  rules: {
    rated: { title: "Rated", summary: "The result counts towards everyone’s rating, and there are no hints." },
    takebacks: { title: "Takebacks", summary: "A player can take their last move back, if the other people agree. Bots always do." },
    uncounted: { title: "Rated, but did not count", summary: "Ratings change only if a game has a result and at least two sides have moved." },
    extended_jumps: { title: "Long jumps", summary: "Jump a marble any distance away, and land as far beyond it. The rest of the line must be empty." },
    target_lock: { title: "Stay in the target", summary: "A marble that has reached its target cannot leave it." },
    no_target_lock: { title: "Marbles may leave the target", summary: "A marble that has reached its target is free to move out again." },
    anti_spoiling: { title: "No blocking", summary: "Rivals’ marbles left in your target count as filling it, once one of yours is there." },
    play_on: { title: "Play for every place", summary: "After someone wins, the others race on." },
    diamond: { title: "Diamond board", summary: "The four side corners are left out." },
    stall_limit: {
      /** @type {OfNumber} */
      title: (n) => `Out after ${count(n, "idle move")}`,
      summary: "A move is idle if it brings you no nearer to home. Getting nearer than ever before clears the count.",
    },
    turn_limit: {
      /** @type {OfNumber} */
      title: (n) => `At most ${count(n, "move")} each`,
      summary: "After that, the nearest to home wins.",
    },
    clock: { summary: "Your clock runs on your turn, and if it runs out you are out of the game." },
  },

  time: {
    /** @type {OfNumber} */
    days: (n) => count(n, "day"),
    /** @type {OfNumber} */
    hours: (n) => count(n, "hour"),
    /** @type {OfNumber} */
    minutes: (n) => count(n, "minute"),
    /** @type {OfNumber} */
    seconds: (n) => count(n, "second"),
    /** @type {(days: number, hours: number) => string} */
    daysAndHours: (days, hours) => `${days}d ${hours}h`,
    /** @type {(hours: number, minutes: number) => string} */
    hoursAndMinutes: (hours, minutes) => `${hours}h ${minutes}m`,
    /** @type {OfText} */
    perMove: (time) => `${time} a move`,
    /** @type {(time: string, increment: string | null) => string} */
    bank: (time, increment) => `${time} each${increment ? `, plus ${increment} a move` : ""}`,
    left: "Time left",
  },

  seat: {
    list: "Players",
    you: "You",
    someone: "A player",
    open: "Open seat",
    formerPlayer: "Former player",
    engine: "engine",
    /** @type {OfText} */
    engineNamed: (name) => `${name} (engine)`,
    noColor: "No colour yet",
    ready: "Ready",
    states: { open: "Waiting…", invited: "Invited", home: "Home", out: "Out", resigned: "Resigned", timeout: "Out of time", stalled: "Stalled" },
    /** @type {(color: string | undefined) => string} */
    bot: (color) => (color ? `${color} bot` : "Bot"),
    /** @type {OfNumber} */
    numbered: (n) => `Player ${n}`,
    /** @type {OfNumber} */
    team: (n) => `Team ${n}`,
    /** @type {OfNumber} */
    toGo: (n) => `${n}\u00a0to\u00a0go`,
    /** @type {(n: number, limit: number) => string} */
    idle: (n, limit) => `idle ${n} of ${limit}`,
    /** @type {OfNumber} */
    rank: (n) => n + (["st", "nd", "rd"][n - 1] ?? "th"),
    /** @type {OfText} */
    rating: (change) => `Rating ${change}`,
  },

  status: {
    draw: "A draw",
    youWin: "You win",
    youShareTheWin: "You share the win",
    calledOff: "Called off",
    unfinished: "Unfinished",
    over: "Ended",
    noResult: "This game ended without a result.",
    /** @type {(names: string[]) => string} */
    win: (names) => `${list(names)} ${names.length > 1 ? "win" : "wins"}`,
    /** @type {OfSubject} */
    turn: (name) => (name ? `${name} to move` : "Your turn"),
    /** @type {OfNumber} */
    waiting: (n) => `Waiting for ${count(n, "player")}`,
    /** @type {(ending: string, moves: number) => string} */
    ended: (ending, moves) => (moves > 0 ? `${ending} after ${count(moves, "move")}.` : `${ending} before the first move.`),
  },

  endings: {
    home: "Target filled",
    resigned: "Resignation",
    timeout: "Out of time",
    stalled: "Stalling",
    turn_limit: "Move limit",
    no_moves: "No moves left",
    agreed: "Draw agreed",
  },

  aborts: {
    /** @type {OfSubject} */
    creator_left: (name) => `${name ?? "You"} called it off.`,
    /** @type {OfSubject} */
    declined: (name) => `${name ?? "You"} declined the invitation.`,
    /** @type {OfSubject} */
    called_off: (name) => `${name ?? "You"} called it off, so it has no result.`,
    /** @type {OfSubject} */
    timeout: (name) => `${name ?? "You"} ran out of time before making a move.`,
    abandoned: () => "Everyone stopped searching.",
    paired: () => "The search found an opponent in another game.",
    expired: () => "Not enough players came in time.",
    unfinished: () => "The record stops before the end of the game.",
  },

  board: {
    picture: "The board",
    keys: "The board. Arrow keys choose, Enter picks a marble or a hole, and Escape puts the marble back.",
    /** @type {OfText} */
    marble: (hole) => `Marble on ${hole}`,
    /** @type {OfText} */
    destination: (move) => `Move ${move}`,
    blocked: "That marble is blocked. Try another.",
    unreachable: "It cannot get there. Pick a dot.",
    notYours: "That marble is not yours.",
    notYourTurn: "Wait for your turn.",
    notPlayed: "Your move was not played.",
  },

  game: {
    settings: "Settings",
    moving: "Moving…",
    begun: "The game has begun.",
    firstMove: "Pick a marble, and race to the far corner.",
    /** @type {OfText} */
    shortFirstMove: (time) => `${time} for your first move.`,
    sending: "Sending…",
    startsWhenFull: "The game starts when every seat is taken.",
    /** @type {OfText} */
    hostedBy: (name) => `${name} is the host.`,
    takeASeat: "Take a seat, or stay and watch.",
    seatKept: "A seat is kept for you.",
    noSeat: "Every seat is taken or kept for someone. You can stay and watch.",
    /** @type {(from: string, to: string, hops: number) => string} */
    move: (from, to, hops) => `${from} to ${to}${hops > 1 ? ` in ${hops} hops` : ""}`,
    /** @type {(name: string | null, move: string) => string} */
    moved: (name, move) => `${name ?? "You"} moved ${move}.`,
    /** @type {(move: string, chance: string) => string} */
    hinted: (move, chance) => `Hint: ${move}. ${chance} to win.`,
    /** @type {OfSubject} */
    isOut: (name) => `${name ? `${name} is` : "You are"} out of the game.`,
    /** @type {OfNumber} */
    started: (n) => (n > 1 ? `${n} of your games have started!` : "Your game has started!"),
  },

  actions: {
    hint: "Hint",
    moves: "Moves",
    share: "Share",
    resign: "Resign",
    replay: "Replay",
    newGame: "New game",
    join: "Join the game",
    decline: "Decline",
    leave: "Leave",
    callOff: "Call it off",
    askCallOff: "Call this game off?",
    callOffHelp: "It ends without a result, and counts for nobody. You can do this until everyone has moved.",
    newLink: "Get a new link",
    askNewLink: "Get a new invite link?",
    newLinkHelp: "Only the device that made the link can show it. If you get a new one here, the old link and room code stop working.",
    inviteLink: "Invite link",
    copyInviteLink: "Copy invite link",
    /** @type {OfSubject} */
    askResign: (name) => (name ? `Resign for ${name}?` : "Resign this game?"),
    cannotBeUndone: "This cannot be undone.",
    teamIsOut: "The whole team will be out. This cannot be undone.",
    askLeave: "Leave this game?",
    leaveHelp: "The others play on. It leaves your list of games, and your result still counts.",
  },

  offers: {
    undo: "Undo",
    takeBack: "Take back",
    draw: "Draw",
    askDraw: "End this game in a draw?",
    agreeDraw: "Agree a draw",
    accept: "Accept",
    withdraw: "Withdraw",
    made: {
      /** @type {OfSubject} */
      draw: (name) => `${name ? `${name} offers` : "You offer"} a draw.`,
      /** @type {OfSubject} */
      takeback: (name) => (name ? `${name} asks to take back their last move.` : "You ask to take back your last move."),
    },
    /** @type {OfNumber} */
    yoursToo: (n) => (n > 1 ? `The ${n} moves since then go too, including yours.` : "Your move since then goes too."),
    /** @type {OfNumber} */
    othersToo: (n) => (n > 1 ? `The ${n} moves since then go too.` : "The move since then goes too."),
    /** @type {OfSubject} */
    unknown: (name) => `${name ?? "You"} made an offer.`,
    /** @type {(names: string[]) => string} */
    awaiting: (names) => `Waiting for ${list(names)}.`,
    closed: {
      /** @type {OfSubject} */
      declined: (name) => `${name ?? "You"} declined the offer.`,
      /** @type {OfSubject} */
      withdrawn: (name) => `${name ?? "You"} withdrew the offer.`,
    },
    lapsed: {
      /** @type {OfSubject} */
      moved: (name) => `${name ?? "You"} moved, so the offer has ended.`,
      seat_out: () => "A player went out, so the offer has ended.",
    },
    takingBack: "Taking your move back…",
    /** @type {OfSubject} */
    tookBack: (name) => `${name ?? "You"} took a move back.`,
  },

  gift: {
    give: "Give time",
    to: "To",
    amount: "How much",
    confirm: "Give",
    /** @type {(name: string | null, time: string) => string} */
    given: (name, time) => `${name ?? "You"} got ${time} more.`,
  },

  holiday: {
    title: "Holiday",
    help: "Stops your clock in games of a day or more a move, for up to 30 days a year. Your rivals see it. A tournament may not allow it.",
    days: "Days from now",
    go: "Stop my clocks",
    comeBack: "Come back now",
    tooLong: "You do not have that many days left.",
    inTournaments: "In each game, a player’s holiday stops their clock for at most this many days.",
    /** @type {OfNumber} */
    allowed: (n) => `${count(n, "day")} of holiday`,
    /** @type {OfNumber} */
    left: (n) => `You have ${count(n, "day")} left to take.`,
    /** @type {OfText} */
    youAreAway: (time) => `You are on holiday until ${time}.`,
    /** @type {OfText} */
    away: (time) => `On holiday until ${time}`,
  },

  fill: {
    action: "Fill with bots",
    ask: "Give the open seats to bots?",
    agree: "Seat the bots",
  },

  search: {
    title: "Searching for opponents…",
    lead: "Keep this site open, and look around if you like. You will be called when the game starts.",
    elsewhere: "Another of your devices is keeping this seat.",
    stop: "Stop searching",
    stopBriefly: "Stop",
    show: "Show",
    started: "Your game has started!",
    play: "Play now",
    lapsed: "Your search ended while you were away.",
  },

  rematch: {
    ask: "Rematch",
    askAgain: "Invite again",
    accept: "Join the rematch",
    open: "See the rematch",
    offered: "A rematch is on offer.",
    states: {
      waiting: "The rematch is waiting for its players.",
      active: "The rematch is under way.",
      finished: "The rematch has been played.",
      aborted: "The rematch was called off.",
    },
  },

  join: {
    title: "An invitation",
    /** @type {OfText} */
    from: (name) => `${name} invites you`,
    /** @type {(clock: string | null) => string} */
    lead: (clock) => `A private game of Chinese Checkers, with ${clock ?? "no clock"}.`,
    incomplete: "The link is incomplete. Ask for a new one.",
    dead: "This invitation has ended",
    reasons: {
      not_found: "Its game has started or was called off, or the link is wrong or was replaced. Ask for a new one.",
      seat_taken: "Every seat in that game has been taken.",
      game_not_active: "That game is over, or was called off.",
    },
  },

  room: {
    title: "Join by code",
    code: "Room code",
    help: "Friends choose “Join by code” on the front page.",
    ask: "The host’s screen shows it: 8 letters and digits.",
    host: "Host a private game, and get a code",
    notFound: "No game is waiting with that code. Check it with the host.",
  },

  card: {
    invited: "You are invited",
    offers: { draw: "Draw offered", takeback: "Takeback asked" },
    against: "vs ",
    versus: " vs ",
    comma: ", ",
    /** @type {OfNumber} */
    moves: (n) => count(n, "move"),
  },

  home: {
    title: "Chinese Checkers",
    eyebrow: "Chinese Checkers for two to six",
    slogan: ["Hop across ", "the star."],
    lead: "Step to the next hole, or leap over marbles in one long chain. The first to bring all ten to the far corner wins.",
    playBot: "Play a bot",
    awaiting: "Waiting for you",
    yours: "Waiting for others",
    results: "Recent results",
    ways: "Ways to play",
    open: "Open games",
    noneOpen: "Nobody is waiting for an opponent just now.",
    live: "Watch live",
  },

  setup: {
    title: "New game",
    mode: "Who with",
    players: "Players",
    layout: "Layout",
    level: "Bot strength",
    names: "Names",
    seating: "Who sits where",
    color: "Your colour",
    clock: "Clock",
    noClock: "No clock",
    visibility: "Who can see it",
    advice: "With strangers we suggest a clock, “No blocking” and a limit on idle moves, so that nobody can hold the game up.",
    alwaysPublic: "Everyone can see a game that is found this way.",
    houseRules: "House rules",
    stallLimit: "Idle moves allowed",
    noLimit: "No limit",
    standard: "Standard",
    firstMove: "First move",
    coin: "Toss a coin",
    meFirst: "Me",
    nextFirst: "The next player",
    start: "Start the game",
    invite: "Invite by name, if you like",
    /** @type {OfText} */
    uninvite: (name) => `Do not invite ${name}`,
    onDecline: "If someone declines",
    declines: { abort: "Call the game off", open: "Open their seat to others" },
    tooManyGuests: "There are not enough seats. Choose more players, or invite fewer.",
    engineAdvice: "Some engines accept only games of two with “Stay in the target” and “No blocking”, so we suggest those.",
    chooseGuest: "Choose the player from the list, or clear this field.",
    sendInvitations: "Send the invitation",
    getLink: "Get the invite link",
  },

  replay: {
    title: "Replay",
    start: "The start",
    scrubber: "Move",
    toStart: "To the start",
    back: "Step back",
    forward: "Step forward",
    toEnd: "To the end",
    play: "Play",
    pause: "Pause",
    link: "Link to this move",
    result: "Result",
    toGame: "Back to the game",
    marblesLeave: "A player’s marbles leave the board.",
    /** @type {(n: number, all: number) => string} */
    position: (n, all) => `Move ${n} of ${all}`,
    /** @type {OfNumber} */
    length: (n) => `${count(n, "move")} to replay.`,
    /** @type {(headline: string, ending: string) => string} */
    outcome: (headline, ending) => `${headline}. ${ending}`,
  },

  analysis: {
    title: "Analysis board",
    open: "Analyse",
    lead: "Move for any side. Nothing here is a real game.",
    turn: "Who moves",
    noMoves: "This side has no move here.",
    otherSeat: "That side is not to move. Choose it below.",
    advice: "The bot’s best moves",
    scoreHelp: "The lead in moves, and the chance to win.",
    chances: "Each side’s chance to win after the best move",
    noAdvice: "This side has no move left to make.",
    link: "Copy link",
    turnBoard: "Turn the board",
    newBoard: "New board",
    setUp: "Set it up",
    badAddress: "This address does not describe a position. It may have been cut short.",
    /** @type {OfText} */
    side: (color) => color,
    /** @type {(moves: string[]) => string} */
    foreseen: (moves) => `then ${moves.join(", ")}`,
    /** @type {(chance: string, lead: string) => string} */
    outlook: (chance, lead) => `${chance} to win, a lead of ${lead} moves`,
  },

  explorer: {
    title: "What is played here",
    bots: "Bots",
    anyGames: "All games",
    listThem: "See the list",
    withoutBots: "Without bots",
    withBots: "With bots",
    when: "Date",
    anyTime: "Any time",
    periods: { 7: "Last 7 days", 30: "Last 30 days", 365: "Last 365 days" },
    anyRating: "Any rating",
    /** @type {OfNumber} */
    ratedFrom: (n) => `Rated ${n} or more`,
    columns: ["Move", "Games", "Mover won", "Drawn"],
    games: "Games that reached this position",
    none: "No finished public game of this kind has reached this position.",
    /** @type {OfNumber} */
    reached: (n) => `${count(n, "game")} reached this position.`,
    /** @type {(games: number, won: string, drawn: string) => string} */
    outcome: (games, won, drawn) => `${count(games, "game")}, ${won} won, ${drawn} drawn`,
  },

  review: {
    title: "Review",
    ask: "Review this game",
    view: "Whose chance",
    queued: "Waiting for the bot…",
    running: "The bot is judging each move…",
    lead: "Press the graph, or step through the game.",
    chances: "Chance of finishing first",
    setbacks: "Where the chance fell",
    tryBetter: "Try it",
    tryBetterLabel: "Try it on the analysis board",
    judgements: { best: "Best move", good: "Good move", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
    /** @type {OfText} */
    graph: (name) => `A graph of the chance that ${name} finishes first.`,
    /** @type {(first: string, highest: string, ply: number, last: string) => string} */
    story: (first, highest, ply, last) => `It starts at ${first}, is highest at ${highest} after move ${ply}, and ends at ${last}.`,
    /** @type {(before: string | undefined, after: string) => string} */
    change: (before, after) => (before ? `from ${before} to ${after}` : after),
    /** @type {(name: string, change: string) => string} */
    chanceOf: (name, change) => `Chance ${change} for ${name}.`,
    /** @type {(ply: number, move: string, cause: string, change: string) => string} */
    setback: (ply, move, cause, change) => `Move ${ply}, ${move}. ${cause}. Chance ${change}.`,
    /** @type {OfText} */
    sound: (judgement) => `${judgement}.`,
    /** @type {(judgement: string, loss: string) => string} */
    flawed: (judgement, loss) => `${judgement}: it cost ${loss} moves.`,
    /** @type {(from: string, to: string) => string} */
    better: (from, to) => `Better was ${from} to ${to}.`,
    /** @type {(flaws: number, average: string) => string} */
    summary: (flaws, average) => `${flaws > 0 ? count(flaws, "weak move") : "No weak moves"}. Average loss: ${average} a move.`,
  },

  archive: {
    title: "Archive",
    whose: "Players",
    everyone: "Everyone",
    /** @type {OfSubject} */
    gamesOf: (name) => (name ? `Games of ${name}` : "My games"),
    /** @type {OfSubject} */
    winsOf: (name) => (name ? `Wins of ${name}` : "My wins"),
    status: "Status",
    statuses: { finished: "Finished", active: "In play", waiting: "Waiting", aborted: "Called off" },
    order: "Order",
    orders: { "": "Newest", finished: "Last to end", shortest: "Shortest" },
    ending: "Ending",
    any: "Any",
    more: "More filters",
    jumps: "Jumps",
    standardJumps: "Standard",
    longJumps: "Long",
    rating: "Rating",
    casual: "Casual",
    none: "No games match.",
    ignored: "Part of this address could not be used. The filters above are the ones in force.",
  },

  tools: {
    holeNames: "Hole names",
    saveRecord: "Save record",
    savePicture: "Save picture",
    saveAnimation: "Save animation",
    saveGames: "Save games as a sheet",
    saveMoves: "Save moves as a sheet",
    savedInPart: "Saved, but without some games that the server could not read. The last row names them.",
    notSaved: "The download broke off, so nothing was saved. Try again.",
  },

  records: {
    importTitle: "Import a game",
    import: "Import",
    lead: "Turn a saved record, or moves from a notebook, into a replay. Only those with its link can see it.",
    chooseFile: "Choose a file…",
    record: "Record",
    help: "Moves alone make a standard game for two. Write each as the holes that it starts and ends in.",
    charset: "The file's encoding",
    /** @type {(charset: string) => string} */
    wrongCharset: (charset) => `This file is not text in ${charset}. Choose the encoding that it was saved in.`,
    /** @type {(cause: string) => string} */
    unreadable: (cause) => cause.charAt(0).toUpperCase() + cause.slice(1),
    delete: "Delete",
    askDelete: "Delete this import?",
    deleteHelp: "Its link stops working for everyone. This cannot be undone.",
    deleted: "The import is deleted.",
    tooLarge: "That is too large for a record, which has at most 4 MB.",
    tooMany: "You have imported as much as is allowed for today.",
    /** @type {(line: number, why: string) => string} */
    atLine: (line, why) => `Line ${line}: ${why}`,
  },

  puzzles: {
    daily: "Daily puzzle",
    forYou: "At your level",
    /** @type {OfNumber} */
    difficulty: (n) => `Difficulty ${n}`,
    /** @type {OfNumber} */
    homeIn: (n) => `Home in ${count(n, "move")}`,
    lead: "Fill your target. The others stand still.",
    /** @type {OfNumber} */
    left: (n) => `${count(n, "move")} left.`,
    checking: "Checking…",
    solved: "Solved!",
    failed: "Not home yet",
    /** @type {(rating: number, change: string) => string} */
    rating: (rating, change) => `Your puzzle rating is ${rating} (${change}).`,
    unrated: "Only your first try is rated.",
    undo: "Undo",
    showSolution: "Show solution",
    next: "Next puzzle",
    seeGame: "See the game",
  },

  learn: {
    title: "How to play",
    lead: "Be the first to bring your ten marbles to the far corner of the star. On your turn, move one marble: tap it and then a dot, or drag it there.",
    clockRuns: "Your game has a clock, which keeps running while you read.",
    notThat: "That is allowed too, but try again.",
    onceMore: "Solved. Once more?",
    lessons: {
      step: {
        title: "1. Step",
        text: "A marble can step to any empty hole next to it, in any direction.",
        task: "Move the blue marble one step.",
        done: "That is a step, and it ends your turn.",
      },
      jump: {
        title: "2. Jump",
        text: "Or it can jump over a neighbour, anyone’s, into the empty hole straight behind.",
        task: "Jump over the red marble.",
        done: "Twice as far! Nothing is ever captured.",
      },
      chain: {
        title: "3. Chain",
        text: "After a jump it can jump again, turning as it likes, and stop when you choose.",
        task: "Jump all three: pick the farthest dot.",
        done: "Six rows in one turn. Chains win games.",
      },
      target: {
        title: "4. Fill the target",
        text: "Your target is the corner tinted in your colour. Fill its ten holes to win.",
        task: "Bring the last marble home.",
        done: "All ten are home. You win!",
      },
    },
    inThisGame: "In this game",
    goodToKnow: "Good to know",
    notes: [
      { title: "“120 to go”", summary: "The single steps that a player’s marbles still need to fill the target, if nothing were in the way. Each set starts at 120, and a jump forward saves two or more." },
      { title: "Steps or jumps, never both", summary: "A turn is one step, or one chain of jumps. A chain cannot jump the same marble twice." },
      { title: "No passing", summary: "You must move if you can. Any corner may be crossed, but a marble in its own target normally stays there." },
      { title: "Hole names", summary: "Hints and move lists name a hole by its row and diagonal, such as e5. “Hole names”, beside any game, writes them on the board." },
    ],
  },

  players: {
    title: "Players",
    find: "Find a player",
    findHint: "Name or username",
    noneFound: "Nobody found. Someone who has played no public game is found only by their whole username.",
    leaderboard: "Leaderboard",
    engines: "Include engines",
    engineHelp: "An engine is a program that plays under a name of its own.",
    ratingHelp: "A rating starts at 0, and rises with good results and with more rated games. Only players with a public rated game are listed.",
    nobody: { established: "Nobody has an established rating yet.", provisional: "Nobody has a provisional rating." },
    provisional: "Provisional",
    /** @type {OfNumber} */
    ranked: (n) => `No. ${n}`,
    provisionalRatings: "Provisional ratings",
    provisionalHelp: "A rating is provisional until 10 public rated games, each with 10 moves of the player’s own, against 5 different opponents and on 3 different days.",
    ratingHistory: "Rating, game by game",
    /** @type {(from: string, to: string, games: number) => string} */
    ratingMoved: (from, to, games) => `From ${from} to ${to} in ${count(games, "rated game")}`,
    rating: "Rating",
    played: "Played",
    won: "Won",
    drawn: "Drawn",
    /** @type {OfNumber} */
    drawnGames: (n) => `${n} drawn`,
    lost: "Lost",
    averageRank: "Average place",
    streak: "Wins in a row",
    fastestWin: "Fastest win",
    longestJump: "Longest jump",
    /** @type {OfNumber} */
    jumps: (n) => count(n, "jump"),
    headToHead: "Head to head",
    compare: "Compare with me",
    /** @type {OfText} */
    compareWith: (name) => `Compare with ${name}`,
    ahead: "Finished ahead",
    aheadHelp: "At a larger table, a game goes to whichever of the two finished ahead. Others see only public games.",
    neverMet: "These two have not finished a game against each other.",
    publicOnly: "Results are of public games. The rating is from all rated games.",
    games: "Games",
    noGames: "No games yet.",
    filter: "Filter in the archive",
    invite: "Invite to a game",
    /** @type {OfNumber} */
    ratedGames: (n) => count(n, "rated game"),
    /** @type {OfText} */
    since: (date) => `Joined ${date}`,
    /** @type {OfText} */
    guestSince: (date) => `Guest since ${date}`,
  },

  push: {
    title: "Notifications",
    advice: "Hear when it is your turn, even with this page closed.",
    on: "This device is notified of turns, invitations and messages while you are away.",
    turnOn: "Turn on notifications",
    turnOff: "Turn off notifications",
    turnedOn: "Notifications are on.",
    decline: "No, thanks",
    denied: "Your browser blocks this site’s notifications. Allow them in its settings.",
    unsupported: "This browser cannot show notifications here. On an iPhone or iPad, first add this page to the Home Screen.",
    failed: "Your browser could not reach its notification service. Try again later.",
  },

  account: {
    title: "Account",
    guest: "Guest",
    /** @type {OfText} */
    open: (name) => `${name}: your account`,
    guestLead: "A guest’s games are kept for this browser alone. Sign up to keep them for good, and to play on other devices.",
    guestWarning: "You are playing as a guest, so clearing this browser loses your games.",
    keepGames: "Sign up to keep them.",
    /** @type {OfText} */
    signedInAs: (username) => `Signed in as @${username}.`,
    profile: "Profile",
    nameHelp: "Other players see it.",
    seePage: "See your results and games",
    saved: "Saved.",
    signUp: "Sign up",
    signedUp: "You are signed up, and your games are kept.",
    usernameHelp: "The letters A to Z, digits, and _ . or -. Other players see it.",
    passwordHelp: "At least 8 characters. Keep it safe: you cannot reset it yourself.",
    signIn: "Sign in",
    noAccount: "No account yet? Sign up",
    wrongSignIn: "The username or the password is wrong.",
    /** @type {OfText} */
    guestIsKept: (name) => `The guest ${name} stays in this browser, with their games. You can switch back on the account page.`,
    others: "Also in this browser",
    switchTo: "Switch",
    signOut: "Sign out",
    signOutOthers: "Sign out other devices",
    changeUsername: "Change username",
    changePassword: "Change password",
    newPassword: "New password",
    usernameLocked: "This site’s operator has locked your username.",
    nameLocked: "This site’s operator has locked your name.",
    passwordChanged: "Saved. Your other devices are signed out.",
    devices: "Devices",
    thisDevice: "This device",
    unnamedDevice: "Unnamed device",
    /** @type {OfText} */
    since: (time) => `Since ${time}`,
    /** @type {OfText} */
    lastUsed: (time) => `Last used ${time}`,
    delete: "Delete account",
    deleteHelp: "You resign your unfinished games, and your name is removed everywhere. Opponents keep their replays. This cannot be undone.",
    askDelete: "Delete your account?",
    deleteForGood: "Delete for good",
    deleted: "Your account is deleted.",
  },

  email: {
    title: "Email",
    lead: "Add an address, so that you can reset a forgotten password. Other players never see it.",
    /** @type {OfText} */
    resetsGoTo: (address) => `If you forget your password, a code goes to ${address}.`,
    removeHelp: "Leave it empty to remove it.",
    send: "Send a code",
    sendAgain: "Send a new code",
    sent: "A code is on its way.",
    /** @type {OfText} */
    sentTo: (address) => `Enter the code that was sent to ${address}. It works for 30 minutes.`,
    confirm: "Confirm",
    confirmed: "Your address is confirmed.",
    passwordHelp: "At least 8 characters.",
    forgot: "Forgot your username or password?",
    reset: "Reset password",
    resetHelp: "The address that you confirmed on your account page.",
    /** @type {OfText} */
    resetSent: (address) => `If ${address} belongs to an account, it has been sent the username and a code, which works for 30 minutes.`,
    noMail: "No mail? Try again",
    /** @type {OfText} */
    wasReset: (username) => `Signed in as @${username}. Your other devices are signed out.`,
  },

  tournaments: {
    title: "Tournaments",
    back: "Tournament",
    unnamed: "A tournament",
    show: "Show",
    mine: "Mine",
    none: "No tournaments match.",
    create: "New tournament",
    createIt: "Create the tournament",
    format: "Format",
    formats: {
      round_robin: { title: "Round robin", summary: "Each pair meets once. For up to 32 players." },
      swiss: { title: "Swiss", summary: "A few rounds against players with similar points. For up to 256." },
    },
    simultaneous: { title: "All games at once", summary: "For a slow league, in which nobody waits for a round to end." },
    double: { title: "Double round robin", summary: "Each pair meets twice, and each player moves first once." },
    late_entry: { title: "Late entry", summary: "Players can join until the last round begins, with no points." },
    noInterval: "Each round follows the last at once",
    intervalHelp: "If a round overruns, the next waits for its games to end. Later rounds keep their times.",
    edit: "Edit",
    editIt: "Edit the tournament",
    autoRounds: "To suit the number of players",
    startHelp: "Leave it empty to start the tournament yourself. You play only if you join it.",
    statuses: { open: "Open", running: "Under way", finished: "Finished", cancelled: "Cancelled" },
    cancelReasons: {
      creator: "Its creator cancelled it.",
      operator: "The server’s operator cancelled it.",
      creator_gone: "Its creator is gone.",
      too_few_players: "Too few players came.",
      expired: "It was not started in time.",
    },
    startsByHand: "It starts when its creator says.",
    startsByYou: "Share its link, and press Start when everyone has joined.",
    yourGame: "Your game",
    entered: "You are in",
    join: "Join",
    start: { action: "Start", ask: "Start the tournament?", help: "The first games begin at once, and nobody else can join." },
    startWithLateEntry: "The first games begin at once. Anyone who joins later starts with no points.",
    leave: { action: "Leave", ask: "Leave this tournament?", help: "You can join again until it starts." },
    withdraw: { action: "Withdraw", ask: "Withdraw from this tournament?", help: "You resign the games that you are playing, and play no more. This cannot be undone." },
    cancel: { action: "Call it off", ask: "Call this tournament off?", help: "No more rounds are paired. Games under way go on, and count." },
    remove: "Remove",
    removeHelp: "They can join again until it starts, unless you block them.",
    expel: {
      action: "Remove a player",
      unrated: "They keep their points, resign the games that they are playing, and play no more. This cannot be undone.",
      rated: "They keep their points, and are paired no more. Their games in play are rated, so those go on, and count. This cannot be undone.",
    },
    expelled: "Expelled",
    youAreExpelled: { unrated: "The creator has removed you.", rated: "The creator has removed you. Any game that you are playing goes on, and is rated." },
    standings: "Standings",
    player: "Player",
    points: "Points",
    tiebreak: "Tiebreak",
    legend: "Each result opens its game, and • is a game in play.",
    scoring: "A win is 1 point and a draw ½; a larger table shares points by place. An absent player gets none, and is withdrawn after two rounds running.",
    tiebreaks: {
      round_robin: "The tiebreak adds the points of each opponent beaten, and half those of each one tied with.",
      swiss: "A bye is 1 point. The tiebreak adds the points of a player’s opponents (their mean at a larger table), with ½ for each round since one withdrew. " +
        "A game with an absence adds at most the player’s own points. A bye, or a round before joining or after withdrawing, adds their own points, up to half the number of rounds.",
    },
    removed: "Removed",
    removedHelp: "A removed player was banned or has deleted their account, and ranks last.",
    hasBlocked: "Someone you block is in",
    withdrawn: "Withdrawn",
    noShow: "Absent",
    tables: { starting: "Starting…", playing: "In play", bye: "Bye", forfeit: "Forfeit" },
    watch: "Watch",
    later: "Later",
    gameHelp: "The game cannot be called off. Whoever runs out of time is out, even before their first move.",
    /** @type {OfNumber} */
    gameOf: (round) => `Tournament, round ${round}`,
    /** @type {OfNumber} */
    round: (n) => `Round ${n}`,
    /** @type {(n: number, all: number) => string} */
    roundOf: (n, all) => `Round ${n} of ${all}`,
    /** @type {OfNumber} */
    players: (n) => count(n, "player"),
    /** @type {(n: number, most: number) => string} */
    entrants: (n, most) => `Players: ${n} of at most ${most}`,
    /** @type {OfText} */
    eachGame: (layout) => `Each game: ${layout}`,
    /** @type {OfText} */
    startsAt: (time) => `It starts on ${time}.`,
    /** @type {OfText} */
    every: (time) => `Rounds ${time} apart`,
    /** @type {OfText} */
    nextRoundAt: (time) => `The next round starts on ${time}.`,
    /** @type {OfText} */
    nextRoundNotBefore: (time) => `The next round starts on ${time}, or when this one ends if that is later.`,
    /** @type {OfNumber} */
    playsFrom: (round) => `You play from round ${round}.`,
    /** @type {OfText} */
    askRemove: (name) => `Remove ${name}?`,
    /** @type {(names: string[]) => string} */
    shareFirst: (names) => `${list(names)} share first place`,
    /** @type {(names: string[]) => string} */
    blocked: (names) => `You block ${list(names)}. In a round robin everyone meets, so if you are in it at the start, you will play them. Only you see this.`,
    /** @type {OfText} */
    blockedIn: (name) => `Someone you block has entered ${name}. Leave before it starts, or you will play them.`,
    /** @type {OfNumber} */
    started: (n) => (n > 1 ? `${n} of your tournament games have started!` : "Your tournament game has started!"),
  },

  chat: {
    title: "Chat",
    phrases: {
      hello: "Hello!",
      good_luck: "Good luck!",
      nice_move: "Nice move!",
      oops: "Oops!",
      thinking: "Let me think…",
      be_right_back: "Be right back",
      thanks: "Thanks!",
      good_game: "Good game!",
      play_again: "Play again?",
      bye: "Bye!",
    },
    unknownPhrase: "(Reload the page to read this.)",
    quick: "Phrases",
    write: "Write a message",
    send: "Send",
    sending: "Sending…",
    you: "You",
    /** @type {(name: string, words: string) => string} */
    says: (name, words) => `${name}: ${words}`,
    report: "Report this message",
    reportHelp: "The operator can then read this game’s chat.",
    /** @param {number} count */
    unread: (count) => (count === 1 ? "1 new message" : `${count} new messages`),
  },

  friends: {
    title: "Friends",
    yours: "Your friends",
    requests: "Friend requests",
    sent: "Waiting for an answer",
    none: "Friends can see when you are online, and invite you to a game.",
    find: "Add a friend by name",
    linkHelp: "Or send them the link to your page, where they can add you.",
    copyLink: "Copy my link",
    add: "Add friend",
    accept: "Accept friend",
    decline: "Decline",
    withdraw: "Withdraw request",
    remove: "Remove friend",
    askRemove: "Remove this friend?",
    invite: "Invite",
    online: "Online",
    offline: "Offline",
    invisible: "Appear offline",
    invisibleHelp: "Friends and opponents will not see that you are online.",
    thatIsYou: "That is you.",
    tooOften: "There have been too many friend requests today. Try again tomorrow.",
    /** @type {OfText} */
    inviteNamed: (name) => `Invite ${name}`,
    /** @type {OfText} */
    asked: (name) => `You have asked ${name} to be friends.`,
    /** @type {OfText} */
    made: (name) => `You and ${name} are friends.`,
    /** @type {OfText} */
    asksYou: (name) => `${name} asks to be your friend.`,
    /** @type {OfNumber} */
    requestCount: (n) => (n > 1 ? `${n} friend requests` : "1 friend request"),
    /** @type {OfNumber} */
    onlineCount: (n) => (n > 1 ? `${n} friends online` : "1 friend online"),
  },

  safety: {
    block: "Block",
    unblock: "Unblock",
    askBlock: "Block this player?",
    blockHelp: "Neither of you can invite, join or write to the other, or be matched with them. Games under way go on, and a friendship ends. They are not told.",
    blocks: "Blocked players",
    noBlocks: "You block nobody.",
    notBlocked: "Unblocked",
    youBlock: "You block this player.",
    report: "Report",
    askReport: "Report a player",
    who: "Player",
    choose: "Choose…",
    reason: "Reason",
    reasons: { name: "An offensive name", cheating: "Cheating", abuse: "Abuse or harassment", other: "Something else" },
    details: "What happened, if you like",
    reportHelp: "It goes to this site’s operator. The player is not told, and is not blocked by it.",
    send: "Send",
    reported: "Your report is sent. Thank you.",
    /** @type {OfText} */
    blocked: (name) => `${name} is blocked.`,
    /** @type {OfText} */
    unblocked: (name) => `${name} is unblocked.`,
  },

  banned: {
    title: "This account is banned",
    lead: "This site’s operator has banned it, and its games have ended. You can still delete it.",
    askSignOut: "Sign out?",
    signOutHelp: "You cannot sign in while the ban lasts, not even to delete the account. A guest can never get back in.",
  },

  refusals: {
    invite: "Someone whom you chose cannot be invited.",
    join: "You cannot join this game.",
    enter: "You cannot join this tournament.",
    editTournament: "Only its creator can edit a tournament, and not a name that the operator gave it.",
    rematch: "These players cannot have a rematch.",
    reports: "You have sent as many reports as are allowed in a day.",
    /** @type {OfText} */
    signIn: (time) => `There have been too many tries. Try again in ${time}.`,
  },

  fields: {
    name: "Name",
    text: "Message",
    label: "Name",
    username: "Username",
    password: "Password",
    current_password: "Current password",
    email: "Email address",
    code: "Code",
    turn_limit: "Most moves each",
    rounds: "Rounds",
    starts_at: "Start time",
    round_interval: "Schedule",
    holiday_days: "Days of holiday",
    since: "From",
    until: "To",
  },

  /** @type {Record<string, (field: string, limit: number) => string>} */
  fieldErrors: {
    invalid: (field) => `${field}: this cannot be used.`,
    required: (field) => `${field}: please fill this in.`,
    blank: (field) => `${field}: use at least one visible character.`,
    bad_characters: (field) => `${field}: some of those characters cannot be used.`,
    too_short: (field, limit) => `${field}: use at least ${count(limit, "character")}.`,
    too_long: (field, limit) => `${field}: use at most ${count(limit, "character")}.`,
    too_low: (field, limit) => `${field}: the least is ${limit}.`,
    too_high: (field, limit) => `${field}: the most is ${limit}.`,
  },

  problems: {
    malformed_request: "The server could not read that. Reload the page and try again.",
    unauthenticated: "This browser has been signed out.",
    forbidden: "You are not allowed to do that.",
    wrong_code: "The code is wrong, or no longer works.",
    email_taken: "Another account has that address. Reset that account’s password to get into it.",
    email_disabled: "This site sends no email. Its operator can replace a forgotten password.",
    wrong_password: "The password is wrong.",
    banned: "This account is banned.",
    not_found: "That does not exist, or it is private.",
    method_not_allowed: "The server could not do that. Reload the page and try again.",
    not_your_turn: "It is not your turn.",
    stale_ply: "The game has moved on.",
    game_not_active: "That game is no longer open.",
    game_started: "The game has already started.",
    game_not_over: "The game is not over yet.",
    seat_taken: "Someone else took the last seat.",
    already_seated: "You already have a seat in this game.",
    seat_not_racing: "That player is already home or out.",
    seat_gone: "Your seat in that game is gone.",
    too_late: "It is too late to call this game off.",
    offer_open: "Another offer is waiting for an answer.",
    offer_closed: "That offer has ended.",
    phrases_only: "At this table you can only send these phrases.",
    chat_closed: "This chat is closed.",
    too_many_messages: "You have sent as many messages as one game allows.",
    already_offered: "You can ask again after your next move.",
    too_many_offers: "This game has had all the offers and takebacks that it can.",
    in_rated_game: "This position is in a rated game that you are playing, so the bot cannot help with it.",
    cannot_draw: "A bot does not agree to draws.",
    cannot_give_time: "You cannot give that much more time in this game.",
    too_many_holidays: "You have changed your holiday too often this year.",
    cannot_take_back: "A move cannot be taken back once a player has gone out or home.",
    cannot_rematch: "One of the players has deleted their account.",
    cannot_fill: "Bots cannot join a rated game, or a search that others are in.",
    not_private: "Only a private game has a link that can be replaced.",
    not_imported: "Only an imported game can be deleted.",
    color_taken: "Someone else has that colour.",
    username_taken: "Someone else has that username.",
    too_many_games: "You have too many unfinished games. Finish or leave one first.",
    too_many_invitations: "That player has too many invitations waiting.",
    too_many_friends: "You cannot have more friends. Remove one, or withdraw a request.",
    too_many_friend_requests: "This player has too many requests to answer. They can still ask you.",
    too_many_blocks: "You cannot block more players. Unblock some on your account page first.",
    cannot_abort: "A tournament’s game cannot be called off.",
    too_many_tournaments: "You have too many tournaments that are not over. Call one off first.",
    tournament_not_open: "That tournament has started, or was called off.",
    players_entered: "Players have joined, so only the name, the rounds and their times can change.",
    tournament_full: "That tournament is full.",
    too_few_players: "A tournament needs at least two players.",
    tournament_over: "That tournament is over.",
    too_many_reviews: "You are waiting for several reviews. Ask again when one is done.",
    too_large: "That is too large.",
    invalid_request: "Those choices cannot be used together. Check them and try again.",
    illegal_move: "That move is against the rules.",
    rate_limited: "That was too much at once. Wait a moment.",
    internal_error: "Something went wrong on the server. Please try again.",
    unavailable: "The server is busy. Please try again.",
    unknown: "Something went wrong. Please try again.",
  },

  illegalMoves: {
    unknown_hole: "That hole is not on this board.",
    no_marble: "There is no marble in the first hole.",
    not_your_marble: "That marble belongs to another player.",
    revisits_hole: "A marble cannot come back to a hole in the same move.",
    hole_occupied: "The hole to land in is taken.",
    step_in_chain: "A step cannot be part of a chain of jumps.",
    not_a_jump: "A jump must go straight over a marble.",
    extended_jump_not_allowed: "This game has no long jumps.",
    jump_blocked: "Another marble is in the way of that jump.",
    same_marble_twice: "A chain cannot jump the same marble twice.",
    leaves_target: "A marble cannot leave its target.",
    unreachable: "No move leads from the first hole to the last.",
  },
};
