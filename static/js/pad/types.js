/**
 * The shapes that the pad shares with the API. docs/api.md describes them.
 *
 * @typedef {object} Ruleset
 * @property {string} preset
 * @property {string} name
 * @property {string} summary
 * @property {"table-minus-hand" | "winner-takes-hands" | "penalty" | "gin" | "show"} formula
 * @property {number[]} values
 * @property {[number, number][]} cards_by_players
 * @property {[number, number][]} decks_by_players
 * @property {number | null} target
 * @property {number | null} rounds
 * @property {number | null} decks
 * @property {string} tie
 * @property {string} aces
 * @property {number} most_players
 * @property {number} jokers
 * @property {number} joker_value
 * @property {string[]} wild
 * @property {number | null} low_ace
 * @property {boolean} going_rummy
 * @property {number} out_bonus
 * @property {boolean} must_go_out
 * @property {boolean} [elimination]
 * @property {number} first_drop
 * @property {number} middle_drop
 * @property {number} full_count
 * @property {boolean} spare_lone_sequence
 * @property {number} knock_limit
 * @property {boolean} upcard_rules
 * @property {number} gin_bonus
 * @property {number | null} big_gin_bonus
 * @property {number} undercut_bonus
 * @property {number} box_bonus
 * @property {number} game_bonus
 * @property {number} shutout_bonus
 * @property {[number, number][]} cards_by_round
 * @property {string[]} contracts
 * @property {Record<string, unknown>} house What differs from the preset, as a game file gives it.
 * @property {number} smallest_run
 * @property {boolean} free_sets
 * @property {string[]} notes The house rules in words.
 * @property {Rulebook} [rulebook] It is sent only with house rules.
 *
 * @typedef {Record<string, {heading: string, sentences: string[]}>} Rulebook
 *
 * @typedef {object} Traits What a formula implies. scorekeeper/rules/traits.py explains each.
 * @property {boolean} counts_tables
 * @property {boolean} counts_own_hand
 * @property {boolean} lowest_wins
 * @property {boolean} ends_by_knock
 * @property {boolean} has_showdown
 * @property {boolean} everyone_plays
 * @property {boolean} winner_deals
 * @property {boolean} has_end_bonuses
 * @property {boolean} has_declaration
 * @property {boolean} takes_teams
 * @property {string} went_out
 * @property {string} hand
 * @property {Record<string, string>} own_rules
 *
 * @typedef {object} Departure A time at which a player left the game, or was removed from it.
 * @property {number} position How many rounds the game held then, voided ones included.
 * @property {boolean} is_after_end The game was already over.
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {"playing" | "sitting-out" | "left"} presence
 * @property {number} starting_score
 * @property {number} joined_at
 * @property {number | null} [team]
 * @property {Departure[]} [departures] A copy from release 0.2.0 lacks them.
 * @property {string[]} [former_names]
 * @property {boolean} [has_played] It is true even if their only round was voided.
 * @property {number} [number] Seats are numbered in the order that their players joined.
 *
 * @typedef {"table" | "hand"} Side
 *
 * @typedef {object} Entry
 * @property {string} [table]
 * @property {string} [hand]
 * @property {string} [cards] A whole hand, for the server to arrange.
 * @property {"first" | "middle"} [drop]
 * @property {boolean} [wrong_show]
 * @property {boolean} [rejoin]
 * @property {number} [table_points]
 * @property {number} [hand_points]
 * @property {number} [score]
 * @property {number} [adjust]
 * @property {string} [note]
 *
 * @typedef {object} Round
 * @property {Record<string, Entry>} [entries]
 * @property {string | null} [out]
 * @property {string} [dealer]
 * @property {number} [decks]
 * @property {boolean} [rummy]
 * @property {boolean} [big_gin]
 * @property {string} [upcard]
 * @property {string} [cut]
 * @property {Round} [settled] As the server scored it, with aces marked and whole hands arranged.
 * @property {string} [note]
 *
 * @typedef {Omit<Round, "entries" | "out"> & Handing} Slip A player's own part of the coming round.
 *
 * @typedef {object} Handing
 * @property {string} player
 * @property {Entry} entry
 * @property {boolean} out
 * @property {boolean} [unsent]
 *
 * @typedef {object} Flag
 * @property {string} code
 * @property {string} message
 * @property {string[]} players
 * @property {string[]} cards
 * @property {Side | "score" | null} side
 *
 * @typedef {object} Recording
 * @property {string} id
 * @property {number} position Its index among all the game's rounds, voided ones included.
 * @property {number} revision
 * @property {string | null} out
 * @property {string} dealer
 * @property {number} decks
 * @property {Record<string, number>} scores
 * @property {Flag[]} flags
 * @property {{card: string, player: string, stands_for: string}[]} [wilds]
 * @property {string[]} [handed_in] Those whose entries are as they handed them in.
 * @property {boolean} [unsent]
 * @property {Version[]} [versions] All that it has been, oldest first, if it was ever corrected.
 *
 * @typedef {object} Signing
 * @property {string} id An undone round's id differs from that of the one entered in its place.
 * @property {Record<string, number>} [scores]
 * @property {string} [by]
 * @property {string} [reason]
 * @property {string} [made_at]
 *
 * @typedef {Round & Signing} Version
 *
 * @typedef {Round & Recording} RecordedRound
 *
 * @typedef {object} Dispute
 * @property {string} id
 * @property {string} round
 * @property {string | null} player
 * @property {string} claim
 * @property {string | null} by
 * @property {string | null} outcome
 * @property {number} [raised_in] The revision that its round then had.
 *
 * @typedef {{game?: number, point?: number}} Stake In cents.
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version 0 until the server has the game.
 * @property {string} [stamp] The server gives the game a new one with every change or slip.
 * @property {string} [etag]
 * @property {string} [last_op] The op id of its last change.
 * @property {boolean} [binned]
 * @property {boolean} [has_lost] The scorebook lacks the last change that this phone knew.
 * @property {number} [started_at] When it was started, if that was on this phone.
 * @property {"book" | "score" | "watch"} access
 * @property {string} title
 * @property {string} place
 * @property {string | null} [series]
 * @property {Stake | null} [stake]
 * @property {string | null} date
 * @property {Ruleset} ruleset
 * @property {Seat[]} seats In seating order.
 * @property {Seat[]} [removed] The seats of players who were removed.
 * @property {RecordedRound[]} rounds
 * @property {{id: string, position: number, revision?: number}[]} [voided]
 * @property {(Pick<Recording, "id" | "decks" | "scores" | "versions"> & {position?: number})[]} [undone] The
 * rounds that were undone and not yet entered again, the latest undo last.
 * @property {number} [seats_taken] Removed players' seats count too.
 * @property {Slip[]} [slips]
 * @property {Dispute[]} disputes
 * @property {number} positions
 * @property {number | null} ended_at
 * @property {string | null} chosen_dealer
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} title
 * @property {string | null} date
 * @property {string} [started_at]
 * @property {string} rules_name
 * @property {string | null} [series]
 * @property {unknown[]} [scoring] It is equal for games whose points can be compared.
 * @property {string[][]} [teams]
 * @property {string[]} [scorers] Those who count in the standings, once it is finished.
 * @property {Record<string, number>} [balances]
 * @property {string[]} players
 * @property {Record<string, number>} totals
 * @property {number} rounds_counted
 * @property {boolean} finished
 * @property {string[]} winners
 * @property {boolean} provisional
 * @property {boolean} [binned]
 *
 * @typedef {object} Write
 * @property {string} op
 * @property {number} order
 * @property {string} game
 * @property {string} path Its API path, relative to the game's address; empty to start the game.
 * @property {any} body
 * @property {string} [by]
 * @property {number} [made_at]
 * @property {number} [number] The number that a new round had on the screen.
 * @property {Round & Partial<Recording>} [round] The round that this changes or enters again, as
 * the phone knew it.
 * @property {Round} [settled] How the server arranged its whole hands when it was reviewed.
 * @property {boolean} [foreign] It came from a file, so is not shown until the server checks it.
 * @property {Game} [opening] What to show until the server has the game.
 * @property {{code: string, message: string}} [refusal]
 */

/**
 * @template {string} Key
 * @typedef {object} Extra What only some rummies record. scorekeeper/rules/extras.py explains it.
 * @property {Key} key
 * @property {string} label
 * @property {string} asked_if
 * @property {string} prompt
 * @property {boolean} is_card
 * @property {string[]} choices
 * @property {boolean} values_cards
 * @property {boolean} replaces_hand
 */

export {};
