/** Prints the pad's standings for each selection on standard input, for test_leaderboard.py. */

import { json } from "node:stream/consumers";

const { leaderboard } = await import(`${process.argv[2]}/scoring/leaderboard.js`);
const { summarise } = await import(`${process.argv[2]}/scoring/summary.js`);
const { whoLeads } = await import(`${process.argv[2]}/../words.js`);

const tables = (await json(process.stdin)).map(({ listed, held }) => {
  const table = leaderboard([...listed, ...held.map(summarise)]);
  return [table, whoLeads(table.players, "the week")];
});
console.log(JSON.stringify(tables));
