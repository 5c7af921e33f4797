/** Checks rounds and melds as the pad does with no signal, for test_checks.py. */

import { json } from "node:stream/consumers";

const load = (name) => import(`${process.argv[2]}/scoring/${name}.js`);
const { tabledAces } = await load("aces");
const { whyNoMeld } = await load("faults");
const { flagsFor } = await load("flags");
const { meldKind } = await load("melds");
const { rulesetFrom } = await load("house-rules");
const { nameKey, shortName } = await load("../../words");

function check({ rules, round, cards, names, house }) {
  if (names) return names.map((name) => [nameKey(name), shortName(name, names)]);
  if (house) return rulesetFrom(house);
  if (cards) return meldKind(rules, cards) ?? whyNoMeld(rules, cards);
  const flags = flagsFor(rules, round).map(({ code, message }) => [code, message]);
  return { flags: Object.fromEntries(flags), aces: tabledAces(rules, round) };
}

console.log(JSON.stringify((await json(process.stdin)).map(check)));
