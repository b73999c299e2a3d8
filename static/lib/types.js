/**
 * The shapes that the server sends, and the one state object. Never loaded by a page.
 *
 * @typedef {[number, number]} Cell Row and column, counted from 1.
 * @typedef {{code: string, line: number | null, message: string}} Problem
 * @typedef {{second: number, text: string}} Note
 * @typedef {{kind: string, cell: Cell}} Ending
 * @typedef {{second: number, side: string, taken: boolean}} Turn
 *
 * @typedef {object} Game
 * @property {number | null} answer
 * @property {number} size
 * @property {Ending | null} ending Null while a quiz hides it.
 * @property {{row: number[], col: number[], length: number[], heading: string}} frames
 * @property {{cell: Cell, eaten_at: number | null}[]} apples
 * @property {Turn[]} turns
 * @property {number | null} expected
 * @property {Problem[]} warnings
 *
 * @typedef {{id: string, title: string, cause: string, fix: string}} Mistake
 * @typedef {Game & {mistake: Mistake, diverges_at: number | null}} MistakenGame
 *
 * @typedef {object} Ghost A second snake: a known mistake's, or one read from a log.
 * @property {MistakenGame | null} game
 * @property {number} last
 * @property {number} reach The furthest row or column that it enters.
 * @property {number | null} divergesAt
 * @property {(second: number) => Cell[]} bodyAt
 *
 * @typedef {{game: Game, ghost: MistakenGame | null, notes: Note[]}} Showing
 * @typedef {{id: string, title: string, quiz: boolean, mistake: string | null, notes: Note[]}} Saved
 *
 * @typedef {object} State
 * @property {Game} game
 * @property {Ghost | null} ghost
 * @property {Note[]} notes
 * @property {number} second
 * @property {number | null} stage 0 to 3 while stepping by stage; null for the whole second.
 * @property {boolean} playing
 * @property {boolean} loop
 * @property {boolean} trail
 * @property {number} origin Whether coordinates are shown from 0 or from 1.
 * @property {boolean} stale The input no longer matches the game.
 * @property {boolean} editing
 * @property {string} text
 * @property {Saved | null} saved The saved case on show, until its text is edited.
 */
export {};
