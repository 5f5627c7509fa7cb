// Plays random matches through a small game's graph, and prints each step with the view after it.
// Usage: node random_matches.js GAME MATCHES < GRAPH

import { readFileSync } from "node:fs";
import { computersMove, firstView, hintFor, nextView } from "../../src/tictacflow/page/site/early-match.js";

const [game, count] = process.argv.slice(2);
const graph = JSON.parse(readFileSync(0, "utf8"));
const levels = Object.keys(graph.levels);
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(Math.random() * items.length)];

function randomStep(view) {
  const [{ revision }, { actions }] = [view, view.players[0]];
  const changes = actions.filter((it) => ["undo", "redo", "rematch"].includes(it));
  if (view.outcome || (changes.length && Math.random() < 0.15)) {
    return { revision, seat: 0, action: pick(changes) };
  }
  return { revision, cell: view.thinking ? computersMove(graph, view) : pick(view.legal) };
}

const matches = Array.from({ length: Number(count) }, (_, number) => {
  const create = {
    game,
    opponent: number % 3 ? "computer" : "local",
    level: number % 3 === 1 ? "auto" : pick(levels),
    name: pick(["", "Ann", "X", "王小明"]),
    mark: game === "classic" ? pick(["X", "O"]) : undefined,
  };
  let view = firstView(graph, create);
  const steps = [{ step: { create }, view }];
  while (view && steps.length < 40) {
    const step = randomStep(view);
    view = nextView(graph, view, step);
    steps.push({ step, view, hint: view && hintFor(graph, view)?.cell });
  }
  return steps;
});
console.log(JSON.stringify(matches));
