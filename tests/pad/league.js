/** Prints the pad's standings for each selection of games on standard input, for test_league.py. */

import { json } from "node:stream/consumers";

const { league, summarise } = await import(`${process.argv[2]}/scoring/league.js`);
const { whoLeads } = await import(`${process.argv[2]}/../words.js`);

const tables = (await json(process.stdin)).map(({ listed, held }) => {
  const table = league([...listed, ...held.map(summarise)]);
  return [table, whoLeads(table.players, "the week")];
});
console.log(JSON.stringify(tables));
