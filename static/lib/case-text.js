/** @import { Game } from "./types.js" */

/** The case on the board as clean input, whatever the text box holds by now. @param {Game} game */
export function cleanInput({ size, apples, turns }) {
  const lines = [
    size,
    apples.length,
    ...apples.map(({ cell }) => cell.join(" ")),
    turns.length,
    ...turns.map(({ second, side }) => `${second} ${side}`),
  ];
  return `${lines.join("\n")}\n`;
}
