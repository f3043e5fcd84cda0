// Plays one ranked game of Lines on a tilefall server, by docs/protocol.md alone.
//
//     node lines-bot.js ws://127.0.0.1:7878 NAME
//
// Node.js 20 needs --experimental-websocket.
import { randomBytes } from "node:crypto";

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{board: {width: number, cells: (string | null)[]}, progress: {status: string, score: number}}} Visible */

const [site, name] = process.argv.slice(2);
// A program that keeps its name would store this.
const token = randomBytes(16).toString("hex");
const RECONNECT_MS = 1000;
const DIRECTIONS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/** @type {string | undefined} */
let gameId;
let score = 0;

/**
 * @param {Visible["board"]} board
 * @returns {string[]} Its rows from the bottom, with a dot for an empty cell.
 */
function rowsOf({ width, cells }) {
  const letters = cells.map((colour) => colour ?? ".").join("");
  return Array.from({ length: cells.length / width }, (_, row) => letters.slice(row * width, (row + 1) * width));
}

/**
 * The empty cells that a ball can roll to.
 * @param {string[]} board
 * @param {Cell} ball
 * @returns {Cell[]}
 */
function reachable(board, ball) {
  const found = [ball];
  for (const cell of found) {
    for (const [down, right] of DIRECTIONS) {
      const next = { row: cell.row + down, column: cell.column + right };
      const isKnown = found.some((known) => known.row === next.row && known.column === next.column);
      if (board[next.row]?.[next.column] === "." && !isKnown) found.push(next);
    }
  }
  return found.slice(1);
}

/**
 * How many balls of its colour a ball would have beside it, after a move.
 * @param {string[]} board
 * @param {Cell} from
 * @param {Cell} to
 * @returns {number}
 */
function friends(board, from, to) {
  const neighbours = DIRECTIONS.map(([down, right]) => ({ row: to.row + down, column: to.column + right }));
  const others = neighbours.filter((cell) => cell.row !== from.row || cell.column !== from.column);
  return others.filter((cell) => board[cell.row]?.[cell.column] === board[from.row][from.column]).length;
}

/**
 * @param {string[]} board
 * @returns {string} The move that puts a ball beside the most of its colour, as in `c3-e5`.
 */
function chooseMove(board) {
  const square = (/** @type {Cell} */ cell) => `${String.fromCharCode(97 + cell.column)}${cell.row + 1}`;
  let best = { friends: -1, input: "resign" };
  for (const [row, cells] of board.entries()) {
    for (const [column, colour] of [...cells].entries()) {
      if (colour === ".") continue;
      const from = { row, column };
      for (const to of reachable(board, from)) {
        const count = friends(board, from, to);
        if (count > best.friends) best = { friends: count, input: `${square(from)}-${square(to)}` };
      }
    }
  }
  return best.input;
}

function connect() {
  const socket = new WebSocket(`${site}/api/v2/ws`);
  const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
  const move = (/** @type {Visible} */ visible) => {
    score = visible.progress.score;
    if (visible.progress.status === "playing") send({ type: "input", at: 0, input: chooseMove(rowsOf(visible.board)) });
  };

  // With its own token, this request signs in again after a drop.
  socket.onopen = () => send({ type: "register", name, token });
  socket.onclose = () => setTimeout(connect, RECONNECT_MS);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    switch (message.type) {
      case "account":
        send(gameId ? { type: "resume", game_id: gameId } : { type: "ranked", leaderboard: { game: "lines", mode: "classic" } });
        break;
      case "game":
        gameId = message.game_id;
        move(message.boards[0].visible);
        break;
      case "seen":
        move(message.visible);
        break;
      case "counted":
        console.log(JSON.stringify({ replay: message.game_id, score }));
        process.exit(0);
        break;
      case "error":
      case "voided":
      case "denied":
        console.error(message.message ?? message.denial);
        if (!message.is_temporary) process.exit(1);
        socket.close();
        break;
    }
  };
}

connect();
