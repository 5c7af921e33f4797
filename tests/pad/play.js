/**
 * Plays games with the pad's scoring, for test_scoring.py. It reads the games from standard input,
 * and prints what the pad would show after each write. Its argument is the folder of the modules.
 */

import { json } from "node:stream/consumers";

const load = (name) => import(`${process.argv[2]}/scoring/${name}.js`);
const { applyWrite } = await load("changes");
const { dealFor, names, playing, rematchDealer, teamsOf } = await load("deal");
const { receiptOf } = await load("formulas");
const { places, sidesInOrder, whyTheyWon } = await load("places");
const { balances } = await load("stakes");
const { bonuses, finalTotals, standings } = await load("standings");
const { parseWrite } = await load("writes");

function figures(game) {
  const result = standings(game);
  const dealtIn = playing(game).filter(
    (name) => !result.pool.out.has(name) || result.outcome?.winners.includes(name),
  );
  const { dealer, wild, ...deal } = dealFor(game, dealtIn);
  return {
    players: names(game),
    details: [game.title, game.date, game.series ?? null, game.ruleset.name],
    disputes: game.disputes.map(({ id, outcome }) => [id, outcome]),
    totals: Object.fromEntries(result.totals),
    final_totals: Object.fromEntries(finalTotals(game, result)),
    bonuses: names(game).flatMap((name) => bonuses(game, result, name).map((b) => [name, ...b])),
    winners: result.outcome?.winners ?? [],
    ending: result.outcome?.ending ?? null,
    eliminated: names(game).filter(
      (name) => result.pool.out.has(name) && !result.outcome?.winners.includes(name),
    ),
    teams: teamsOf(game),
    balances: result.outcome && game.stake ? Object.fromEntries(balances(game, result)) : null,
    places: Object.fromEntries(places(game, result)),
    order: sidesInOrder(game, result),
    why: whyTheyWon(game, result),
    dealer,
    deal: wild ? { ...deal, wild } : deal,
    rematch_dealer: rematchDealer(game),
    rounds: result.rows.map(({ round, totals, counted, rejoined }) => ({
      out: round.out,
      dealer: round.dealer,
      decks: round.decks,
      wild: round.wild ?? null,
      scores: round.scores,
      totals: Object.fromEntries(totals),
      counted,
      rejoined_at: Object.fromEntries([...rejoined].map(([name, { backAt }]) => [name, backAt])),
      receipts: Object.fromEntries(
        Object.keys(round.scores).map((name) => [name, receiptOf(game, round, name)]),
      ),
    })),
  };
}

function play({ opening, writes }) {
  let game = opening;
  return writes.map(([path, body, settled]) => {
    game = applyWrite(game, parseWrite({ op: path.split("/")[1], path, body, settled }));
    return figures(game);
  });
}

console.log(JSON.stringify((await json(process.stdin)).map(play)));
