language = English

## Menu

tagline = Three games. Every one a replay.
play-game = Play { $game }
game-blocks = Blocks
game-chains = Chains
game-lines = Lines
about-blocks = Stack pieces and clear rows
about-chains = Join four and set off chains
about-lines = Move balls into lines of five
continue = Continue { $mode }
settings = Settings
help = Help
quit = Quit
back = Back
cancel = Cancel
loading = Loading
copy-by-hand = Select this text and copy it
help-controls = To the next button
help-controls-how = Tab
hint-menu = Arrows choose · Enter selects
hint-list = Arrows choose and change · Enter selects · Esc goes back

## Modes

mode-marathon = Marathon
mode-endless = Endless
mode-sprint = Sprint
mode-ultra = Ultra
mode-dig = Dig
mode-practice = Practice
mode-classic = Classic
mode-pocket = Pocket
mode-narrow = Narrow
mode-wide = Wide
mode-98 = 98
mode-small = Small
mode-large = Large
mode-sprint-20 = Sprint 20
mode-sprint-100 = Sprint 100
mode-dig-10 = Dig 10
mode-dig-100 = Dig 100
mode-survival = Survival
mode-combo = Combo
mode-race = Race
mode-league = League
about-blocks-marathon = Clear 150 lines as the speed rises
about-blocks-endless = No goal: last as long as you can
about-blocks-sprint = Clear 40 lines as fast as you can
about-blocks-ultra = Score all you can in two minutes
about-blocks-dig = Dig through 18 rows of garbage
about-blocks-practice = No gravity, no clock, free undo
about-blocks-classic = NES rules: no hold, kicks or hard drop
about-blocks-pocket = A tiny well of 5 by 10, with no hold
about-blocks-narrow = A well of 8 by 17, with no kicks
about-blocks-sprint-20 = Clear 20 lines as fast as you can
about-blocks-sprint-100 = Clear 100 lines as fast as you can
about-blocks-dig-10 = Dig through 10 rows of garbage
about-blocks-dig-100 = Dig through 100 rows of garbage
about-blocks-survival = Last while garbage comes ever faster
about-blocks-combo = 4-wide: every piece must clear a row
about-chains-endless = Tsu rules, slowly speeding up
about-chains-ultra = Score all you can in two minutes
about-chains-practice = No gravity, no clock, free undo
about-chains-wide = A field of 8 by 10, with five colours
about-chains-survival = Last while nuisance comes ever faster
about-lines-classic = 9 by 9 with seven colours
about-lines-98 = The coming balls show on their cells
about-lines-small = 7 by 7 with five colours
about-lines-large = 20 by 15, seven new balls a turn
about-lines-practice = Classic, with free undo
about-lines-race = Reach 200 points as fast as you can
mode-option = Option
option-level = Level { $n }
option-colours = { $n ->
    [one] { $n } colour
   *[other] { $n } colours
}

## In a game

hold = Hold
next = Next
score = Score
level = Level
lines = Lines
garbage-left = Garbage
time = Time
time-left = Time left
pieces = Pieces
pieces-a-second = Pieces/s
attack = Attack
attack-a-minute = Attack/min
pps = PPS
apm = APM
vs = VS
keys-a-piece = Keys/piece
all-spins = Spins
spins = T-spins
quads = Quads
best-combo = Best combo
perfect-clears = Perfect clears
pairs = Pairs
pairs-a-second = Pairs/s
longest-chain = Longest chain
best-chain = Best chain score
all-clears = All clears
turns = Turns
balls-cleared = Balls cleared
points-a-turn = Points a turn
free-cells = Free
unranked = Unranked
hint-game = { $pause } pause · { $help } help
clear-1 = Single
clear-2 = Double
clear-3 = Triple
clear-4 = Quad
clear-many = { $n ->
    [one] { $n } line
   *[other] { $n } lines
}
spin-full = T-spin
spin-mini = Mini T-spin
spin-any = Mini spin
surge = Surge { $n }
back-to-back = Back-to-back
combo = Combo { $n }
perfect-clear = Perfect clear!
chain = { $n }-chain!
all-clear = All clear!
in-a-line = { $n } in a line!
level-up = Level { $n }

## Pause and result

paused = Paused
resume = Resume
restart = Restart
undo = Undo
to-menu = Menu
play-again = Play again
ask-unrank = Undo makes this game unranked.
figures = Figures
player = Player
keep-ranked = Keep playing
won = You win!
time-up = Time is up. You win!
lost = Game over
new-record = New record! It was { $best }
your-best = Your best: { $best }
unranked-because = Unranked: { $reasons }
assist-undo = undo
assist-hint = hints
assist-seed = chosen seed
assist-start = start position
assist-rules = changed rules
assist-mode = practice

## Help

help-falling = Blocks and Chains
help-everywhere = Everywhere
action-left = Move left
action-right = Move right
action-soft = Soft drop
action-hard = Hard drop
action-cw = Turn clockwise
action-ccw = Turn anticlockwise
action-flip = Half turn
action-hold = Hold
action-wall-left = To the left wall
action-wall-right = To the right wall
action-pause = Pause
action-restart = Restart
action-undo = Undo
action-help = Help
help-cursor = Move the cursor
help-cursor-how = Arrows
help-choose = Pick or place
help-choose-how = Enter, Space, click
help-quit = Save and quit
help-taps = This terminal reports no key releases, so each press is one step.
touch-shift = Move
touch-shift-how = Drag sideways
touch-soft = Soft drop
touch-soft-how = Drag down
touch-hard = Hard drop
touch-hard-how = Flick down
touch-turn = Turn
touch-turn-how = Tap left or right
touch-hold = Hold
touch-hold-how = Flick up
touch-ball = Move a ball
touch-ball-how = Tap it, then a cell

## Settings

settings-general = General
settings-skin = Skin
setting-skin = Pieces
setting-music-volume = Music
skin-glossy = Glossy
skin-flat = Flat
skin-neon = Neon
skin-pixel = Pixel
skin-own = My own
open-sheet = Open a PNG sheet
about-sheet = A sheet has 9 square cells across. Row 1: I O T S Z J L, garbage, ghost. Row 2: red, green, blue, yellow and purple puyos, nuisance. Row 3: nine balls. The last rows may be left out.
about-sheet-path = Type the path of a PNG file, or drop it here.
sheet-missing = You have not opened a sheet yet.
skin-opened = Your sheet is now the skin.
no-sheet = This picture is { $size }. A skin's sheet is 9 square cells across and 1 to 3 down, such as 288x96.
clear-sheet = This picture is wholly transparent.
settings-handling = Handling
settings-controls = Controls
setting-drop-guard = Misdrop guard
setting-language = Language
setting-theme = Theme
setting-marks = Marks on pieces
setting-motion = Reduced motion
setting-sound = Sound
setting-volume = Sound effects
setting-full-screen = Full screen
setting-das = Repeat delay (DAS)
setting-arr = Repeat rate (ARR)
setting-dcd = Cut delay (DCD)
setting-sdf = Soft drop (SDF)
setting-try-out = Try the handling
setting-keys = Keys
setting-buttons = Gamepad buttons
theme-dark = Dark
theme-light = Light
theme-contrast = High contrast
on = On
off = Off
instant = Instant
milliseconds = { $n } ms
bind-press = Press a key for: { $action }
bind-add = Add a key: { $action }
bind-none = No key
bind-taken = { $key } no longer does: { $action }
hint-bind = Enter replaces a key · + adds one · Delete clears
bind-defaults = Restore the defaults

## Library
replays = Replays
replay = Replay
records = Records
editor = Editor
watch = Watch
show = Show
all-games = All games
games-count = { $n ->
    [one] { $n } game
    *[other] { $n } games
    }
starred = Starred
star = Star
unstar = Remove the star
abandoned = Abandoned tries
abandoned-count = Abandoned tries: { $n }
delete = Delete
delete-all = Delete them all
undo-delete = Bring back { $n } deleted
continue-game = Continue
winner = Winner: { $name }
hint-replays = Enter opens · S stars · Delete deletes · Left and Right filter
replay-missing = That replay is not stored here.
cannot-continue = That match cannot go on: its other player is not here.
play-replay = Play
previous-move = Previous move
next-move = Next move
unfinished = Unfinished
just-now = Just now
minutes-ago = { $n } min ago
hours-ago = { $n } h ago
days-ago = { $n } days ago
no-replays = Your games will be listed here.
no-records = Finish a ranked game, and your best results will show here.
hint-records = Enter watches the best game · Esc goes back
chart-key = Gold: a record in its day
last-board = The board at the last move
fullness-chart = How full the board was
pace = To best
splits = Splits
time-lost = Most time lost from { $from } to { $to }: { $seconds } s
recent-mean = Mean of the last { $n }: { $mean }
trend-better = { $n }% better
trend-worse = { $n }% worse
weakness-blocks-entry = Topping out
weakness-loses-goal = Losing the goal
weakness-hesitates = Hesitating
weakness-extra-keys = Extra keys
weakness-covers-well = Covering the well
weakness-leaves-holes = Leaving holes
weakness-buries-hole = Stacking over holes
weakness-spoils-slot = Spoiling T-spin slots
weakness-misses-spin = Missing T-spins
weakness-misses-quad = Missing quads
weakness-delays-clear = Putting off clears
weakness-misses-perfect-clear = Missing perfect clears
weakness-breaks-back-to-back = Breaking the back-to-back
weakness-breaks-combo = Breaking the combo
weakness-takes-garbage = Not cancelling garbage
weakness-less-attack = Weak attack
weakness-digs-less = Slow digging
weakness-holes-ahead = No place for the next pieces
weakness-stacks-higher = Stacking too high
weakness-no-slot = Not building T-spin slots
weakness-makes-shaft = Depending on the I
weakness-rough-surface = A rough surface
weakness-pops-needed = Popping part of the chain
weakness-fires-short = Firing the chain short
weakness-buries-trigger = Burying the trigger
weakness-cuts-chain = Getting in the chain's way
weakness-misses-counter = Not countering
weakness-fires-late = Firing too late
weakness-shorter-chain = Not extending the chain
weakness-pops-early = Popping too early
weakness-seals-group = Sealing in groups
weakness-builds-tower = Building towers
weakness-fewer-links = Scattering colours
weakness-misses-line = Passing up lines
weakness-breaks-row = Breaking up rows
weakness-blocks-row = Blocking rows
weakness-cuts-off-four = Cutting off fours
weakness-walls-in = Walling in cells
weakness-shorter-row = Not adding to the longest row
weakness-leaves-blocker = Leaving stray balls in rows
weakness-misses-opening = Not opening paths
finish-rate = { $n }% finished
play-from-here = Play from here
edit-position = Edit the position
copy-position = Copy the position
copy-game = Copy the game as a link
save-file = Save as a file
file-saved = Saved as { $file }
copied = Copied: { $text }
leave = Close
more = More
done = Done
open = Open
about-open-short = A replay of ours, TETR.IO’s or Jstris’s; a fumen; a link
about-open = Paste a fumen, a puyop, ishikawapuyo or Puyo Nexus link, or a board as text. Or pick a rule file, or replays of ours, TETR.IO’s or Jstris’s.
about-open-path = Paste a fumen, a puyop, ishikawapuyo or Puyo Nexus link, a Jstris replay, or a board as text. Or type the path of a .json, .ttr, .ttrm, .toml or .txt file.
imported = Imported
imported-mark = imported
round-number = Round { $n }
import-done = Games imported: { $added }. Already here: { $present }.
import-refused = Left out: { $n }. Round { $round }: { $cause }
swap-sides = Take the other side
watch-as-game = Watch as a game
pick-file = File
viewer-pause = Pause or play
viewer-pause-how = Space
viewer-step = One move back or on
viewer-step-how = Left, Right
viewer-speed = Speed
viewer-speed-how = Up, Down
viewer-leap = Ten seconds back or on
viewer-leap-how = PageUp, PageDown
viewer-ends = To the start or the end
viewer-ends-how = Home, End
board = Board
comment = Comment
previous-page = Previous page
next-page = Next page
hint-editor = A letter places its piece · Q goes to the queue · Tab to the buttons · ? help
editor-part-how = Q
editor-undo = Undo
editor-undo-how = U
queue = Queue
clear-board = Clear the board
next-game = Change the game
editor-place = Place a piece
editor-place-how = Its letter or digit
editor-paint = Place the last one again
editor-paint-how = Space, click, drag
editor-erase = Erase
editor-erase-how = Backspace, Delete
editor-part = Board, queue or hold
editor-page = Turn the page
editor-page-how = PageUp, PageDown

## Practice
redo = Redo
action-redo = Redo
finesse-faults = Finesse faults
finesse-fault = Finesse
empty-cell = empty
ball-1 = red
ball-2 = green
ball-3 = blue
ball-4 = yellow
ball-5 = purple
ball-6 = cyan
ball-7 = brown
ball-8 = white
ball-9 = pink
turn-moved = Moved { $ball } to { $cell }.
turn-refused = No path leads to { $cell }.
turn-cleared = Balls cleared: { $n }.
turn-appeared = New balls: { $balls }.
fewest-keys = { $n ->
    [one] Needs { $n } key
    *[other] Needs { $n } keys
    }
mode-puzzle = Puzzle
about-chains-puzzle = Chains, all clears and more, by your rating
solved = Solved!
goal = Goal
goal-clear = Clear them all
goal-colours = Colours to pop: { $n }
goal-puyos = Puyos to pop: { $n }
goal-chain = A chain of { $n }
goal-chain-and-clear = A chain of { $n } that clears them all
goal-colours-at-once = Colours at once: { $n }
goal-puyos-at-once = Puyos at once: { $n }
goal-groups-at-once = Groups at once: { $n }
goal-group-size = A group of { $n }
puyos-R = red
puyos-G = green
puyos-B = blue
puyos-Y = yellow
puyos-P = purple
puyos-O = nuisance
puyos-coloured = coloured

## Bots and matches
mode-versus = Versus
watch-bot = Watch a bot
start-match = Start the match
two-bots = Bot against bot
about-versus = Clears and chains attack. The first to fill up loses
opponent = Opponent
strength = Strength
bot-pace = Pace
own-pace = Its own
your-game = Your game
their-game = Their game
rules = Blocks rules
rules-versus = Guideline
rules-league = League
about-rules-versus = SRS, T-spins and messy garbage
about-rules-league = SRS+, all-spins, B2B surge and garbage in packets
left-game = Game on the left
right-game = Game on the right
level-easy = Easy
level-normal = Normal
level-hard = Hard
level-max = Max
level-friend = A friend
about-easy = Short sight and simple stacking
about-normal = Sees a little ahead, and slips at times
about-hard = Plans ahead
about-max = As strong as it can be
about-friend = Left: W A S D, C V, X. Right: arrows, comma, full stop, M
show-blocks-practice = T-spins, back-to-back and combos
show-blocks-sprint = Clean stacking
show-blocks-dig = Downstacking
show-chains-practice = Chains of 100,000 points
show-lines-98 = Keeping the board open
bot = Bot
you = You
left-player = Left player
right-player = Right player
setting-left_keys = Two players: left keys
setting-right_keys = Two players: right keys
incoming = Incoming
wins = { $name } wins!
you-lose = You lose
draw = A draw
forfeits = Forfeit: { $cause }
hint = Hint
action-hint = Hint
ask-hint = A hint makes this game unranked.

## Online
online = Online
server = Server
about-server = The server's address, such as play.example.org or 127.0.0.1:7878. Anyone can run one with: tilefall serve
about-server-short = Enter the address of one
no-address = That is no server's address.
waiting-server = Waiting for the server
connecting = Connecting
offline = Offline
unreachable = No connection. Try again
voided = Now offline: { $cause }
choose-name = Choose a name
about-choose-name = You need one to play here, but not to watch
your-name = Your name
about-name = Up to 24 characters. There is no password: this device keeps a secret token for the name.
ranked = Ranked games
about-ranked = Leaderboards, and the replay of every entry
daily = Daily game
about-daily = One seed for everyone, and one attempt
open-room = Open a room
about-open-room = Anyone here can find it
private-room = Open a private room
about-private-room = Only for those with its code or link
join-room = Enter a room
about-join-room = By its code or link
copy-token = Copy my token
about-copy-token = For a program, or to keep somewhere safe. It is secret
use-token = Use a code
about-use-token = Play under the name from another device
about-token = On the device that has the name, choose My devices and then Add a device, and type its code here. A token works too. Any name that this device has is kept.
leaderboard = Leaderboard
today = Today
yesterday = Yesterday
day-over = This day is over, and its replays are open
play-ranked = Play
play-daily = Play your one attempt
no-entries = No results yet
counted = The server has verified and stored this game
no-replay = This replay opens when the day ends.
room = Room { $code }
seat-free = A seat is free
come-watch = Full: come and watch
take-seat = Take a seat
battle = Battle of many
about-battle = Up to 63 bots at once
start-battle = Start the battle
about-battle-fight = The last one standing wins
about-battle-race = One seed for all. The first to the goal wins
battle-of = Battle of { $n }
players = Players
players-count = Players: { $n }
players-left = { $n } of { $all } left
placed = Place { $n }
placed-of = Place { $n } of { $all }
knockouts = KOs
knockouts-count = { $n } KO
knocked-out-by = Out by
your-team-wins = Your team wins!
next-board = Next board
choose-player = Choose a player
action-aim = Choose the target in a battle
hint-aim = Target
aim-even = Even
aim-random = Random
aim-payback = Payback
aim-finishing = Finishing
room-game = Game
each-chooses = Blocks or Chains
room-rules = Rules
about-room-rule-files = A rule file with a name is among the games once you have played it.
format = Format
format-everyone = Everyone at once
about-format-everyone = All who are seated play in one match.
format-teams = Two teams
about-format-teams = Attacks go only to the other team. Press your name to change teams.
format-winner-stays = Winner stays on
about-format-winner-stays = The first two play, and the loser goes to the end of the queue.
queue-place = Queue: { $n }
team = Team
team-number = Team { $n }
handicap = Handicap
no-handicap = None
attack-percent = { $n }% attack
no-end = No end
seats = Seats
locked = Locked
allow-chat = Allow chat
host = Host
spectator = Watching
rated = Rated
start-now = Start now
about-start-now = With those who are ready
watch-match = Watch the match
about-watch-match = One is in play
stand-up = Only watch
about-stand-up = Gives up your seat
opponent-absent = The other player is not here.
add-bot = Add a bot
bot-strength = The next bot's strength
remove-bot = Remove
kick = Kick out
hand-over = Make host
mute = Mute
unmute = Unmute
chat = Chat
chat-message = Message
send = Send
no-chat = Nobody has said anything yet
chat-is-off = The host has switched the chat off
quick-match = Quick match
about-quick-match = A rated match against someone of your strength
find-opponent = Find an opponent
about-find-opponent = The match begins as soon as there is one
seeking = Looking for an opponent
others-waiting = Others waiting: { $n }. Press to stop
play-alone = Play alone meanwhile
about-play-alone = It is saved when your opponent comes
play-bot = Play a bot instead
about-play-bot = Unrated
about-rated = Leaving a rated match loses it. A rating with a ? is still unsure.
new-opponent = New opponent
ratings = Ratings
about-ratings = Who is strongest, and each player's profile
no-ratings = Nobody is listed yet
with-new-players = With new players
find-player = Find a player
about-find-player = Their whole name, in any letter case.
profile = Profile
profile-of = Profile of { $name }
own-profile = My profile
about-own-profile = Ratings, bests and matches, as others see them
profile-games = Games
no-profile-games = No matches or shared games yet
bests = Bests
rated-games = Rated matches: { $n }
rating-chart = The rating went from { $from } to { $to }
against = Against { $name }
result-won = Won
result-lost = Lost
challenge = Challenge
challenged = { $name } challenges you. Accept it under Online.
challenge-from = { $name } challenges you
about-challenge-from = Press to go to their room
tournament = Tournament
tournaments = Tournaments
about-tournaments = Arenas and knockouts, which anyone can set up
no-tournaments = There are none yet
new-tournament = New tournament
about-new-tournament = It takes a minute
make-tournament = Create the tournament
tournament-name = Name
tournament-of = { $name }'s cup
arena = Arena
about-arena = You are paired again as soon as a match ends. A win is 2 points, and a draw 1.
knockout = Knockout
about-knockout = A bracket, seeded by rating. Whoever keeps an opponent waiting for 90 s is out.
each-tie = Each tie
begins = Begins in
at-once = At once
minutes-count = { $n } min
hours-count = { $n } h
begins-in = Begins in { $time }
ends-in = Ends in { $time }
under-way = Under way
last-matches = The last matches are being played
tournament-over = Over
enter-tournament = Enter
withdraw = Withdraw
take-break = Take a break
play-on = Play on
you-have-entered = You have entered. Be on this screen when it begins.
you-will-be-paired = Stay here: your next match begins by itself.
you-are-paused = You are on a break, and will not be paired.
you-are-out = You are out. You can watch the other matches.
standings = Standings
bracket = Bracket
matches = Matches
no-entrants = Nobody has entered yet
no-bracket = It is drawn at the start, once two have entered
no-matches = No match has been played yet
points-count = { $n } pts
is-out = Out
on-break = On a break
final = Final
semi-finals = Semi-finals
bye = Bye
walkover = Walkover
watch-live = Watch live
error-banned = the server's host has banned this name
error-no_such_player = there is no player of that name
error-no_such_pool = only Blocks and Chains have ratings
error-not_host = only the host can do that
error-no_such_member = there is nobody here whom that can be done to
error-room_locked = the room is locked
error-room_full = the room has no free seat
error-kicked = the host has sent you out
error-match_in_play = that must wait until the match has ended
error-too_few_ready = a match needs two sides that are ready, and one person
error-no_show = your opponent has not come
error-bad_setting = { $cause }
error-needs_newer_client = this room needs a newer version of tilefall
error-old_client_seated = a player here has an older version, which plays only plain matches of two
error-bad_chat = a message has a limit of { $limit } characters
error-chat_too_fast = past the limit of { $limit } messages in 10 s
error-chat_off = the host has switched the chat off
error-no_such_tournament = there is no such tournament
error-tournament_closed = it is too late to enter this tournament
error-tournament_full = the tournament is at its limit of { $limit } players
error-too_many_tournaments = you have { $limit } tournaments that are not over, which is the limit
ready = Ready
not-ready = Not ready
in-match = In a match
waiting = Waiting for the others
about-ready = The match begins when everyone is ready
wins-count = Wins: { $n }
watchers = Watching: { $n }
room-with = Room with { $names }
room-tally = Players: { $n } of { $seats } · Ready: { $ready }
copy-link = Copy the link
share-online = Share on the server
share-needs-name = First open Online in the menu, and choose a name.
share-too-large = This replay is past a server's limit of 4 MiB.
broken-off = The game was broken off: { $cause }
out-of-room = You are no longer in the room: { $cause }
ended-unseen = The game ended while you were away. It is under My games.
sharing = Sending the replay to the server
counting = Waiting for the server to count this game
not-counted = Not counted on the server: { $cause }
count-unknown = Cut off before the server confirmed this game. If it counted, it is under My games
player-forfeits = { $name } forfeits: { $cause }
ask-revoke = Revoke “{ $name }” for good?
kind-daily = Daily game
ask-delete-daily = Delete it for good? Its attempt stays spent
dropped-out = { $name } dropped: { $n } s
away = Away
about-waiting = Press again to take it back
devices = My devices
about-devices = Play under this name on another device
add-device = Add a device
about-add-device = With two, losing one does not lose your name
about-device-code = On the other device, choose Online and then Use a code. It works once. Minutes left: { $n }
device = Device
device-phone = Phone or tablet
device-computer = Terminal or window
device-browser = Browser
device-added = Added: { $when }
this-device = This one
about-this-device = A device can be revoked only from another, so that you always keep one.
revoke = Revoke
play-as = Play as { $name }
about-play-as = This device has that name too
own-replays = My games
about-own-replays = What this server keeps of yours
no-own-replays = Nothing yet. Ranked games, matches and shared replays come here.
storage-used = { $used } of { $limit } MiB used
kind-ranked = Ranked
kind-match = Match
kind-shared = Shared
is-best = Best
ask-delete-online = Delete it from the server for good?
error-connection_lost = the connection was lost
error-unreadable = the server speaks another version of tilefall
error-bad_message = the server did not understand a message
error-unknown_request = the server is too old for that
error-message_too_large = a message is past the limit of 64 KiB
error-missing_input = an input did not reach the server
error-request_timed_out = that took too long
error-bad_name = a name has 1 to 24 characters, and none that cannot be seen
error-name_taken = that name is taken
error-bad_token = that name is not this device's: it may have been revoked
error-not_signed_in = choose a name first
error-bad_code = that code is wrong, has been used, or has run out
error-own_device = a device can be revoked only from another
error-too_many_devices = an account has a limit of { $limit } devices
error-signed_out = this device has been signed out
error-bad_replay = the replay is not sound ({ $cause })
error-replay_too_large = the replay is past the server's limit of 4 MiB
error-no_such_replay = there is no such replay
error-replay_not_open = a daily game's replay opens when its day ends, at midnight UTC
error-replay_too_long = the replay is past the limit of { $limit } more pieces than inputs
error-not_your_replay = you can delete only your own replays, and no match
error-no_such_game_or_mode = this server does not have that mode
error-unranked_mode = that mode has no leaderboard
error-bad_date = there is no such day
error-daily_not_today = only today's daily game can be played
error-daily_used = you have had today's one attempt; the next comes at midnight UTC
error-denied = the rules do not allow a move ({ $cause })
error-no_such_room = there is no room with that code
error-no_seat = you have no seat in a room that is between matches
error-game_has_no_matches = that game has no matches online
error-clock_ahead = the game's clock ran ahead of the server's
error-clock_behind = the game's clock fell behind the server's
error-silent = nothing was heard of the game for 30 s
error-inhuman_pace = the game was past the limit of { $limit } pieces a second
error-attack_not_taken = an attack was not taken within 5 s
error-replay_full = the match has reached the limit of its replay
error-playing_elsewhere = you have begun another game elsewhere
error-taken_over = you have gone on from another device or tab
error-game_lost = the server no longer has this game
error-attempt_given_back = you have today's attempt again, as the server lost this game
error-too_many_connections = the server is at its limit of { $limit } connections
error-too_many_sockets = past the limit of { $limit } connections from one address
error-too_many_rooms = the server is at its limit of { $limit } rooms
error-too_many_watchers = the room is at its limit of { $limit } spectators
error-too_many_requests = past the limit of { $limit } requests a second
error-too_many_messages = past the limit of { $limit } messages a second
error-too_many_uploads = the server is busy with uploads; try again soon
error-too_many_downloads = the server is busy with downloads; try again soon
error-server_storage_full = the server has reached its storage limit of { $limit } MiB
error-player_storage_full = your replays have reached the limit of { $limit } MiB; delete some under My games
error-database = the server's database failed; try again later
error-unreachable = the server that has your room or game cannot be reached; try again soon
error-draining = the server is stopping
error-superseded = a later connection of yours has come first
error-verifier_failed = the server could not check the replay
runs-on = An online game does not pause.
back-to-game = Back to the game
give-up = Give up
rematch = Rematch
next-match = Next match
set-length = Length
single-match = One match
first-to = First to { $n }
won-set = The set is yours!
lost-set = You lose the set
wins-set = { $name } wins the set!
adaptive-bot = Adaptive bot
about-adaptive = Its strength follows your results. It is now { $level }
about-race = The same balls for both. The first to 200 points wins
race-full = Full: beat { $score } to win
about-friend-race = Left: W A S D, and V picks. Right: arrows, and full stop. Or click or tap
race-ghost = Race its ghost
race-ghost-fresh = Race it on a new seed
ghost-rival = Ghost
ghost-finished = Finished
ghost-beaten = You beat the ghost’s { $result }
ghost-won = The ghost did better: { $result }
ghost-tied = Level with the ghost: { $result }
open-rule-file = Your own rules
about-rule-file = Open a rule file. One with a name stays here, and keeps records
about-custom-mode = Your rule file, based on { $mode }
remove-mode = Remove
mode-removed = { $name } is out of the menu. Its replays and records stay

## Coach
review = Review
action-review = Review the game
mistakes = Mistakes
about-mistakes = Review a game and choose to retry its mistakes. Each comes back after 1, 4 and 14 days, until you know it.
stop = Stop
accuracy = Accuracy { $n }%
not-reviewed = Not reviewed yet.
no-moves = This game has no move to review.
no-mistakes = No mistake has been found to retry.
too-large-to-keep = This position is too large to be kept.
mistakes-full = The list is full. Solve some to make room.
better-line = The better line
better-marked = The better move is marked in green.
better-holds = It uses the hold.
retry-mistakes = Retry my mistakes
judging = The coach is looking
moves = Moves
moves-page = Moves { $first }–{ $last } of { $all }
value-chart = How good the position was
previous-mistake = Previous mistake
following-mistake = Next mistake
review-leap = To the nearest mistake
review-leap-how = Up, Down
review-costliest = The costliest moves
review-costliest-how = 1, 2, 3
review-line = Step through the better line
review-line-how = Space
review-lesson = The lesson about the move
review-lesson-how = T
find-better = Find a better move
try-again = Try again
show-answer = Show me
next-mistake = Next
verdict-best = Best
verdict-good = Good
verdict-inaccuracy = Inaccuracy
verdict-mistake = Mistake
verdict-blunder = Blunder
reason-blocks-entry = Blocks the place where the next one enters.
reason-loses-goal = After this move, no moves reach the goal.
reason-hesitates = Took { $took } s, where your usual move takes { $usual } s.
reason-extra-keys = Took { $pressed ->
    [one] one key
    *[other] { $pressed } keys
    }, where { $fewest ->
    [0] none
    *[other] { $fewest }
    } would do.
reason-covers-well = Covers a well that is { $depth } rows deep.
reason-leaves-holes = { $holes ->
    [one] Leaves a hole.
    *[other] Leaves { $holes } holes.
    }
reason-buries-hole = Stacks on top of the next hole.
reason-spoils-slot = Spoils the slot for a T-spin { $lines ->
    [1] single
    [2] double
    *[other] triple
    }.
reason-misses-spin = { $piece ->
    [1] Misses
    *[other] Loses
    } a T-spin { $lines ->
    [1] single
    [2] double
    *[other] triple
    }{ $piece ->
    [1] .
    *[other] , which the better line sets up for its piece { $piece }.
    }
reason-misses-quad = { $piece ->
    [1] Misses a quad.
    *[other] Loses a quad, which the better line sets up for its piece { $piece }.
    }
reason-delays-clear = Stacks higher, where { $lines } rows could be cleared at once.
reason-misses-perfect-clear = { $piece ->
    [1] Misses a perfect clear.
    *[other] Loses a perfect clear, which the better line sets up for its piece { $piece }.
    }
reason-breaks-back-to-back = Breaks the back-to-back, which the better line keeps.
reason-breaks-combo = Clears nothing, which ends the combo and the game.
reason-takes-garbage = Lets garbage rise, where the better move cancels { $rows } rows of it.
reason-less-attack = In { $pieces ->
    [one] one piece
    *[other] { $pieces } pieces
    } the better line makes { $better } rows of attack, and this one { $played }.
reason-digs-less = In { $pieces ->
    [one] one piece
    *[other] { $pieces } pieces
    } the better line digs out { $better } { $better ->
    [one] row
    *[other] rows
    } of garbage, and this one { $played }.
reason-holes-ahead = The next pieces fit badly: after { $pieces } of them this line has { $played } { $played ->
    [one] hole
    *[other] holes
    }, and the better one { $better }.
reason-stacks-higher = After { $pieces ->
    [one] one piece
    *[other] { $pieces } pieces
    } the stack is { $played } rows high, and in the better line { $better }.
reason-no-slot = After { $pieces ->
    [one] one piece
    *[other] { $pieces } pieces
    } the better line has a slot for a T-spin { $lines ->
    [1] single
    [2] double
    *[other] triple
    }, and this one has none.
reason-makes-shaft = Makes a second well, { $depth } rows deep, that only an I fills.
reason-rough-surface = Leaves a bumpy surface: { $played } rows of ups and downs, where the better move leaves { $better }.
reason-pops-needed = Pops { $puyos } { $colour } puyos that the chain needed: the pairs in sight now make a chain of { $played }, instead of { $better }.
reason-fires-short = Fires a { $fired }-chain, where a chain of { $had } was ready.
reason-buries-trigger = Buries the chain's trigger: { $left } { $left ->
    [one] step is
    *[other] steps are
    } left, where there were { $had }.
reason-cuts-chain = Gets in the chain's way: { $left } { $left ->
    [one] step is
    *[other] steps are
    } left, where there were { $had }.
reason-misses-counter = Takes the nuisance, where a chain of { $steps } could answer it.
reason-fires-late = Builds on in a nearly full field, where a chain of { $steps } could be fired.
reason-shorter-chain = With the pairs in sight, the better move leads to a chain of { $better }, and this one to { $played } at most.
reason-pops-early = Pops { $puyos } puyos before they are part of a long chain.
reason-seals-group = Seals in { $puyos } { $colour } puyos that are no part of the chain.
reason-builds-tower = Builds a tower, { $rows } rows above the column beside it.
reason-fewer-links = { $played ->
    [0] Touches no puyo
    [1] Touches one puyo
    *[other] Touches { $played } puyos
    } of its own colour, where the better move touches { $better }.
reason-cuts-off-four = Cuts off a four from its fifth ball.
reason-misses-line = Passes up a clear of { $balls } balls.
reason-breaks-row = Takes a ball out of a row of { $balls }.
reason-blocks-row = Blocks a row of { $balls } of another colour.
reason-walls-in = Walls in { $cells } free cells.
reason-shorter-row = { $played ->
    [1] Joins no row
    *[other] Makes a row of { $played }
    }, where the better move makes a row of { $better }.
reason-leaves-blocker = Leaves a stray ball in a row of { $balls }, which the better move takes out.
reason-misses-opening = Leaves { $cells } free cells walled in, which the better move opens up.
purpose-goal = { $moves ->
    [1] This move reaches the goal.
    *[other] The goal is { $moves } moves away, this one included.
    }
purpose-perfect-clear = { $piece ->
    [1] A perfect clear.
    *[other] Leads to a perfect clear with piece { $piece }.
    }
purpose-spin = { $piece ->
    [1] Makes
    *[other] Leads to
    } a T-spin { $lines ->
    [1] single
    [2] double
    *[other] triple
    }{ $piece ->
    [1] .
    *[other] , with piece { $piece }.
    }
purpose-quad = { $piece ->
    [1] Makes a quad.
    *[other] Leads to a quad, with piece { $piece }.
    }
purpose-digs = Digs out { $rows } { $rows ->
    [one] row
    *[other] rows
    } of garbage in { $pieces } { $pieces ->
    [one] piece
    *[other] pieces
    }.
purpose-slot = Builds towards a slot for a T-spin.
purpose-clears = Clears { $rows } { $rows ->
    [one] row
    *[other] rows
    } in { $pieces } { $pieces ->
    [one] piece
    *[other] pieces
    }.
purpose-clean = { $pieces ->
    [1] Makes no hole.
    *[other] The next { $pieces } pieces fit with no new hole.
    }
purpose-fires = Fires a chain of { $steps }{ $pair ->
    [1] .
    *[other] , with pair { $pair }.
    }
purpose-readies = With the pairs in sight, builds a chain of { $steps } that is ready to fire.
purpose-links = Joins puyos of one colour.
purpose-level = Keeps the field level.
purpose-line = Clears { $balls } balls, so no new ones come.
purpose-row = Makes a row of { $balls }, with room for five.
purpose-unblocks = Takes a stray ball out of a row of { $balls }.
purpose-opens = Opens a way to { $cells } free { $cells ->
    [one] cell
    *[other] cells
    }.
only-move = Well found: the next best moves are all mistakes.
in-book = Book: { $name }
leaves-book = Leaves the book here ({ $name }).
book-tki-3 = TKI-3
book-pco = Perfect Clear Opener
book-dt-cannon = DT Cannon
book-mko = MKO
book-albatross = Albatross Special
book-pelican = Pelican
book-grace-system = Grace System
book-hachispin = Hachispin
book-mountainous-stacking-2 = Mountainous Stacking 2
book-honey-cup = Honey Cup
book-stray-cannon = Stray Cannon
book-gamushiro = Gamushiro
book-stairs = Stairs
book-sandwich = Sandwich
book-gtr = GTR
book-new-gtr = New GTR
book-tails = Tails
book-second-floor = The second floor
played-line = After your move
line-trigger = When puyos like these come, they fire the chain of { $n }. The numbers are its steps.
to-lesson = Lesson
to-example = Example
race-hesitation = { $n } s of hesitation
race-extra-keys = { $n ->
    [one] { $n } extra key
    *[other] { $n } extra keys
    }
insights = Insights
weakest-point = My weakest point
train-fault = Work on: { $fault }
hint-insights = 1, 2, 3 open a lesson · Arrows choose · Enter selects
insights-no-games = Play or import a few games. The faults that cost you most will show here.
insights-reviewing = Reviewing game { $n } of { $m }
insights-basis = { $n ->
    [1] What cost most in your last game
    *[other] What cost most in your last { $n } games
    }
insights-no-faults = The coach has found no fault in your recent games.
weakness-times = { $n ->
    [one] Once.
    *[other] { $n } times.
    }
weakness-trend-better = Getting better: from { $before } to { $lately } per 100 moves.
weakness-trend-worse = Getting worse: from { $before } to { $lately } per 100 moves.
weakness-trend-steady = Steady: from { $before } to { $lately } per 100 moves.

## Trouble

too-small = Too small: needs { $size }
backups = Backup
back-up = Back up everything
about-back-up = One file with your games, settings, mistakes, drafts and accounts. It opens in any tilefall: terminal, window or browser. Keep it private, as it lets its holder play under your name.
restore = Restore
about-restore = Adds what a backup has to what is here. Nothing here is replaced.
about-restore-path = Type the path of a backup, or drop its file here.
reading-library = Reading your games...
restored = Restored. New games: { $added }. Already here: { $present }.
restored-files = Also added to: { $files }.
not-a-backup = This file is no tilefall backup.
bad-backup = This backup cannot be used: { $cause }
restored-other-account = The backup has another account on { $servers }; the one here stays.
restored-damaged = Left out as damaged: { $names }.

saved-at-last = Everything is saved now.
trouble-storage-unreadable = Could not read what is stored, so only what is new since the start is used: { $cause }
trouble-storage-stuck = Storage does not answer. What is unsaved is kept until it does.
trouble-lock-held = Another tilefall holds { $file } and does not let go. Saving goes on without it.
trouble-rescued = What could not be saved is in { $file }. Restore that file from Settings > Backup.
trouble-lost = What could not be saved is lost, as no copy could be made either: { $cause }
trouble-unsaved = Could not save, and will try again: { $cause }
trouble-unreadable = Could not read { $file }, so it was left alone: { $cause }
trouble-letters = There are no letters for { $language } here, so the game is in English. It needs a font such as Noto Sans CJK, or in a terminal a UTF-8 locale.
trouble-address = There is no page at { $address }
trouble-settings = { $file }: { $cause }
trouble-more = { $n ->
    [one] (and { $n } more)
   *[other] (and { $n } more)
}

# Between groups of three digits, and before a fraction.
digit-group = ,
decimal-point = .
list-separator = {", "}

## Learn

learn = Learn
lessons = Lessons
puzzles = Puzzles
first-lesson = First lesson
lessons-basics = Basics
lessons-techniques = Techniques
lessons-openers = Openers
lessons-forms = Forms
lessons-yours = Your own
lessons-missing = The lessons and puzzles could not be loaded: { $cause }
lesson-done = Done
open-lesson = Open a lesson
about-open-lesson-short = A lesson file, or a fumen or puyop link to drill
about-open-lesson = Paste a fumen or a puyop link, and play its pages move by move. Or pick a lesson file.
about-open-lesson-path = Paste a fumen or a puyop link, and play its pages move by move. Or type the path of a lesson's .toml file.
opened-lesson = Your lesson
about-opened-lesson = The one that you last opened
drill-position = Drill as a lesson
lesson-step = Step { $n } of { $m }
lesson-rounds = { $n } of { $m } right
lesson-finished = Lesson finished!
well-done = Well done!
watch-this = Watch how it goes
my-turn = My turn
go-on = Go on
skip-step = Skip
take-back = Undo
new-deal = New deal
cannot-build = Cannot build
next-lesson = Next lesson
play-now = Play
next-puzzle = Next puzzle
hint-study = { $hint } hint · { $show } show me · { $undo } undo · { $again } again · Tab buttons
pad-cursor = Move the cursor
pad-cursor-how = D-pad
pad-choose = Pick or place
pad-choose-how = A
aim-build = Build the shape, in any order
aim-build-if-possible = Build it, if this bag can
aim-build-or-key = Build it, or press N if this bag cannot
help-is-a-miss = Help or an undo counts as a miss.
aim-form = Build the form: one colour to a letter
aim-follow = Make the marked move
aim-finesse = Get there with the fewest keys
aim-stack = Pieces to stack with no hole: { $n }
fault-goal-lost = No moves reach the goal from here.
fault-goal-missed = That did not reach the goal.
fault-wrong-place = That is not the marked place.
fault-wrong-order = Right place, but now the rest cannot be built.
fault-impossible = This bag cannot build it.
fault-possible = This bag can build it.
fault-finesse = Too many keys. The fewest is { $n }.
fault-hole = That covers an empty cell.
fault-in-well = That blocks the well.
fault-cliff = That makes too high a step.
fault-wrong-colour = A puyo has the wrong colour for its cell.
fault-popped = Puyos popped before the form was whole.
no-way-found = The solver has found no way through this one.
nothing-to-study = There is no such lesson or puzzle.
no-puzzle-due = No failed puzzle is due now. One comes back ten minutes after you fail it.
run-rated = Rated puzzles
about-run-rated = Each is picked for your rating
run-daily = Daily puzzle
about-run-daily = The same for everyone today
run-streak = Streak
about-run-streak = Ever harder, until your first miss
run-due = Failed puzzles
about-run-due = They come back until you know them
about-mistakes-short = Positions from your own games
mistakes-resting = Nothing is due now. Solved mistakes that come back on a later day: { $n }.
puzzle-themes = Themes, and how many you have tried
run-perfect-clear = Perfect clear
about-run-perfect-clear = Leave the well empty
run-t-spin = T-spin
about-run-t-spin = Build the slot, and spin into it
run-downstack = Downstack
about-run-downstack = Dig through the garbage
run-combo = Combo
about-run-combo = Clear with piece after piece
run-survive = Survive
about-run-survive = Get out of trouble at the top
run-n-chain = Chain
about-run-n-chain = Find the chain in a field
run-all-clear = All clear
about-run-all-clear = Leave no puyo
run-colours-at-once = Colours at once
about-run-colours-at-once = Pop several colours in one step
run-extend = Extend
about-run-extend = Make a ready chain longer
run-counter = Counter
about-run-counter = Offset the nuisance in time
run-line = Line
about-run-line = Open a way, and finish a line
run-long-line = Long line
about-run-long-line = Six or more with one move
run-two-lines = Two lines
about-run-two-lines = Make one move serve both
your-rating = Your rating: { $n }
puzzle-rating = Rated { $n }
streak-standing = In a row: { $n } · Best: { $best }
streak-over = The streak ends at { $n }
about-blocks-puzzle = Perfect clears, T-spins and more, by your rating
about-lines-puzzle = Lines in a few moves, by your rating
goal-perfect-clear = A perfect clear
goal-t-spin = A T-spin. Lines: { $n }
goal-lines-at-once = Lines at once: { $n }
goal-lines = Lines to clear: { $n }
goal-garbage = Grey rows to clear: { $n }
goal-combo = Clears in a row: { $n }
goal-survive = Clear with every piece. Rows coming: { $n }
goal-counter = Nuisance to offset: { $n }
goal-balls = Balls to clear: { $n } · Moves: { $moves }
goal-balls-at-once = Balls at once: { $n } · Moves: { $moves }
action-solve = Find perfect clears
clears-searching = Searching: { $n }%
clears-chance = { $n }-line perfect clear: { $percent }%
clears-queues = { $n } of the { $m } queues that the bag can deal
clears-none = No queue gives a perfect clear within ten pieces.
clears-too-large = Too many queues could come to try them all, so there may still be a perfect clear. Give more of the queue, or place a few pieces.
clears-solution = Solution { $n } of { $m }:
previous-solution = Previous solution
next-solution = Next solution
copy-solution = Copy as a fumen
copy-solutions = Copy all
hint-clears = Left and Right change the solution · Down and Up go piece by piece
