/**
 * The shapes that the pad shares with the API. docs/api.md describes them.
 *
 * @typedef {object} Ruleset
 * @property {string} preset
 * @property {string} name
 * @property {string} summary
 * @property {"table-minus-hand" | "winner-takes-hands" | "penalty" | "gin" | "show" | "highest-score" | "lowest-score"} formula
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
 * @property {number | null} cards
 * @property {ScheduledRound[]} schedule
 * @property {number | null} wild_value
 * @property {number} suits
 * @property {number} lowest_rank From 1 for the ace.
 * @property {boolean} has_last_turn
 * @property {boolean} wilds_meld_alone
 * @property {string} note
 * @property {Record<string, unknown>} house What differs from the preset, as a game file gives it.
 * @property {number} smallest_run
 * @property {boolean} free_sets
 * @property {string[]} notes The house rules in words.
 * @property {Rulebook} [rulebook] It is sent only with house rules.
 *
 * @typedef {{cards?: number, wild?: string, contract?: string}} ScheduledRound
 *
 * @typedef {object} HouseRule scorekeeper/formats/house_rules.py explains it.
 * @property {keyof Ruleset} key
 * @property {string} label
 * @property {"number" | "choice" | "switch" | "text" | "values" | "wild" | "schedule"} kind
 * @property {number} least
 * @property {number} most
 * @property {string} blank
 * @property {[string, string][]} choices
 * @property {string[]} needs
 * @property {string[]} unless
 * @property {boolean} is_common
 * @property {boolean} is_option
 *
 * @typedef {Record<string, {heading: string, sentences: string[]}>} Rulebook
 *
 * @typedef {object} Traits What a formula implies. scorekeeper/rules/traits.py explains each.
 * @property {boolean} has_cards
 * @property {boolean} counts_tables
 * @property {boolean} counts_own_hand
 * @property {boolean} lowest_wins
 * @property {boolean} ends_by_knock
 * @property {boolean} has_showdown
 * @property {boolean} everyone_plays
 * @property {boolean} winner_deals
 * @property {boolean} has_end_bonuses
 * @property {boolean} has_wild_cut
 * @property {boolean} has_drops
 * @property {boolean} needs_sequences
 * @property {boolean} takes_teams
 * @property {string} went_out
 * @property {string} hand
 * @property {string[]} own_rules
 *
 * @typedef {{after?: number, score?: number, after_end?: boolean}} Arrival As a game file has it.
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
 * @property {boolean} [joined_after_end] The game was already over.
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
 * @property {string | null} [wild] The wild rank. Left out, it is the schedule's.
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
 * @property {boolean} [unsent] It was scored on this phone, and not yet by a scorebook.
 * @property {boolean} [is_out_unstated] Nobody said who went out, so the empty hands show it.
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
 * @property {boolean} [binned]
 * @property {boolean} [is_shared] Another phone has been invited to keep score.
 * @property {string | null} [follows] The id of the game of which this is a rematch.
 * @property {{id: string, in_play: boolean, may_open: boolean}[]} [rematches]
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
 * @property {{id: string, position: number, revision?: number, content?: RecordedRound}[]} [voided]
 * @property {(Pick<Recording, "id" | "decks" | "scores" | "versions">)[]} [undone] The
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
 * @property {number} version
 * @property {string | null} [follows]
 * @property {string} rules_name
 * @property {Rules} [rules]
 * @property {string} [place]
 * @property {number} [writes] How long its log is on this phone.
 * @property {string[]} [leaders] Those in front, while it is being played.
 * @property {Record<string, number>} [places]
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
 * @typedef {Partial<Omit<Ruleset, "values">> & {values?: Record<string, number>}} Rules A preset
 * and its house rules, as a game file gives them.
 *
 * @typedef {object} GameFile docs/game-file.md describes it.
 * @property {string[]} players
 * @property {Rules} [rules]
 * @property {string} [title]
 * @property {string} [place]
 * @property {string | null} [date]
 * @property {string | null} [series]
 * @property {Stake | null} [stake]
 * @property {string | null} [follows]
 * @property {string} [first_dealer]
 * @property {string[][]} [teams]
 * @property {string[]} [away]
 * @property {string[]} [sitting_out]
 * @property {Record<string, Arrival>} [late]
 * @property {Record<string, number | number[]>} [left_after]
 * @property {string[]} [left_after_end]
 * @property {(Arrival & {name: string, left_after: number})[]} [removed]
 * @property {boolean} [ended]
 * @property {number} [ended_after]
 * @property {(Round & {id: string})[]} [rounds]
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
