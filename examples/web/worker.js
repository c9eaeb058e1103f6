// Runs the game off the page's thread, so that a slow deal cannot freeze the page.
import { Game } from "./minesweeper.js";

let game;

async function call(method, args) {
  if (method !== "create") return game[method](...args);
  const response = await fetch("game.wasm");
  if (!response.ok) throw new Error("game.wasm is missing: run build.py");
  game = await Game.create(await WebAssembly.compile(await response.arrayBuffer()), ...args);
}

onmessage = async ({ data: { method, args }, ports: [reply] }) => {
  try {
    reply.postMessage({ result: await call(method, args) });
  } catch (error) {
    reply.postMessage({ error: error.message });
  }
};
