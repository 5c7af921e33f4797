BEGIN TRANSACTION;
CREATE TABLE access_grant (
	token VARCHAR(32) NOT NULL, 
	scope VARCHAR NOT NULL, 
	game_id VARCHAR(36), 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	CONSTRAINT pk_access_grant PRIMARY KEY (token), 
	CONSTRAINT fk_access_grant_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "access_grant" VALUES('VFB0CB4VRGTDMB3T','book',NULL,'2026-12-25 10:54:32.847031',NULL);
INSERT INTO "access_grant" VALUES('MGB7G95376RC2MHC','watch','91e3c128-37e5-42bd-8d0c-78a879671a35','2026-12-25 10:54:33.447263',NULL);
INSERT INTO "access_grant" VALUES('4FHZFJ9FMNYFF3EG','score','91e3c128-37e5-42bd-8d0c-78a879671a35','2026-12-25 10:54:33.472459',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE event (
	game_id VARCHAR(36) NOT NULL, 
	op VARCHAR(64) NOT NULL, 
	number INTEGER NOT NULL, 
	type VARCHAR NOT NULL, 
	payload JSON NOT NULL, 
	changed BOOLEAN NOT NULL, 
	"by" VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_event PRIMARY KEY (game_id, op), 
	CONSTRAINT uq_event_game_id_number UNIQUE (game_id, number), 
	CONSTRAINT fk_event_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','851aee13a989d0674b54c2f88cacd38b2752f8fd09542913bbdc258d15f369d1',1,'start','{"names": ["Ann", "Bob", "Cy", "Di"], "state": {"rules": {"preset": "rummy-point", "name": "Rummy Point", "summary": "Your table minus your hand, with low cards at 5, tens and pictures 10, and aces 15.", "formula": "table-minus-hand", "values": [15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10], "aces": "high-or-low", "cards_by_players": [[2, 7], [5, 6]], "decks_by_players": [[2, 1], [5, 2]], "target": 300, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": true, "cuts": false, "buried_treasure": true, "final_discard": true, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0], ["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1, 2, 3], "chosen_dealer": 0, "ended_at": null, "disputes": [], "details": {"title": "Zo\u00eb\u2019s birthday", "place": "The dunes", "played_on": "2026-07-14"}, "binned": false}, "digest": "0fcb4d597f80866fbd87440070bf31ba7f60abd6472dba8babb278bfb08518aa"}',1,'','','2026-12-25 10:54:32.873009');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','1a2aef79-e828-4709-9af2-83a6f9c0cd1f',2,'record','{"round_id": "b32e5a26-3d95-4f65-98bf-4c4f315821b7", "entered": {"entries": {"0": {"table": "9H 10H JH / 5S 5D 5C / 4D"}, "1": {"table": "AS 2S 3S / QH KH", "hand": "8C 8D"}, "2": {"table": "KS KD KC / 7S 7H 7D", "hand": "AC 2H 10S"}, "3": {"table": "4S 4H 4C / 5H", "hand": "JC QD 6D 9S"}}, "out": "0"}, "headcount": 4}',1,'','','2026-12-25 10:54:32.873009');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','e9f79613594b03ed7dceb0f30115c5cdb50d768b58dd6454b1dbd198ba9a71e9',3,'record','{"round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f", "entered": {"entries": {"0": {"table": "KS AS 2S"}, "1": {"hand": "4D"}}, "note": "Windy"}, "headcount": null}',1,'','','2026-12-25 10:54:32.934358');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','acc9bbee4ba9a00e1b1703b36c5af8c427284b78ee8d30faced9428e8bcd4c73',4,'correct','{"round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f", "entered": {"entries": {"0": {"table": "KS QS JS"}, "1": {"hand": "4D 4D"}}}}',1,'Di','Misread','2026-12-25 10:54:32.957435');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','79958973-54dd-4aa3-a9de-19507db26eb2',5,'dispute','{"dispute_id": "79958973-54dd-4aa3-a9de-19507db26eb2", "round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f", "seat": 1, "claim": "One four", "by": "Bob"}',1,'Bob','','2026-12-25 10:54:32.990772');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','dd7fd529-ec51-43bf-ab5b-409c3e4ddce5',6,'close_dispute','{"dispute_id": "79958973-54dd-4aa3-a9de-19507db26eb2", "settlement": "stands", "note": "Counted again", "agreed": [0]}',1,'','','2026-12-25 10:54:33.027479');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','562ae3dd-96d9-452d-8efb-cceaa6a8a4d2',7,'void','{"round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f"}',1,'','','2026-12-25 10:54:33.049434');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','70c04341-c0e3-4605-871e-a88d2885da72',8,'restore','{"round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f"}',1,'','','2026-12-25 10:54:33.073089');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','865a655b-8e77-4cdd-a59c-49c59183bed2',9,'insert','{"round_id": "865a655b-8e77-4cdd-a59c-49c59183bed2", "entered": {"entries": {"0": {"hand_points": 0}, "1": {"hand_points": 15}, "2": {"hand_points": 25}}}, "before": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f"}',1,'','','2026-12-25 10:54:33.084733');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','c21f0979-5143-49e8-96f3-4ac679068567',10,'add_player','{"name": "Eve", "left_of": 0, "starting_score": 20}',1,'','','2026-12-25 10:54:33.101424');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','9224c7fc-4004-4746-9d13-e1822618e839',11,'set_presence','{"seat": 2, "presence": "sitting-out"}',1,'','','2026-12-25 10:54:33.116932');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','33630d84-5d1b-40b3-a80f-55d31b2770d6',12,'set_dealer','{"seat": 3}',1,'','','2026-12-25 10:54:33.129604');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','96c26f39-3c42-4abb-bb18-d2a8ba7b9dcf',13,'set_seating','{"seating": [3, 1]}',1,'','','2026-12-25 10:54:33.145320');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','eb292e0b-ba71-428d-81c7-b753214c7c76',14,'switch_rules','{"rules": {"preset": "basic-melds", "name": "Basic Rummy, melds count", "summary": "Your table minus your hand, at face value, with the ace worth 1.", "formula": "table-minus-hand", "values": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 10], [3, 7], [5, 6]], "decks_by_players": [[2, 1], [7, 2]], "target": 100, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": true, "buried_treasure": false, "final_discard": false, "caveat": ""}}',1,'','','2026-12-25 10:54:33.156627');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','9d6af57f-aafa-4072-8b89-d6d010032bf1',15,'set_options','{"options": {"target": 200, "tie": "shared"}}',1,'','','2026-12-25 10:54:33.219024');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','268b70d8-f265-46f6-9577-05ff569b8135',16,'end','{}',1,'','','2026-12-25 10:54:33.240930');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','e8d358a8-8dd9-4d75-bd4f-b5b66686c6ef',17,'resume','{}',1,'','','2026-12-25 10:54:33.274282');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','e72195f9-e6b3-420c-9d2a-4ac8e6418106',18,'end','{}',1,'','','2026-12-25 10:54:33.302463');
INSERT INTO "event" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226','b48e359a6466c50e2991170b339f53b532495b8230f7788f04837077739529b0',1,'start','{"names": ["Ann", "Bob"], "state": {"rules": {"preset": "rummy-500", "name": "Grandma\u2019s", "summary": "Your table minus your hand, with jokers. An ace is 15, or 1 when low in a run.", "formula": "table-minus-hand", "values": [15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 13], "aces": "high-or-low", "cards_by_players": [[2, 13], [3, 7]], "decks_by_players": [[2, 1], [5, 2]], "target": 500, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 2, "joker_value": 15, "wild": ["2"], "low_ace": 1, "smallest_run": 3, "free_sets": false, "going_rummy": true, "out_bonus": 10, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": false, "buried_treasure": true, "final_discard": false, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": 0, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": "2026-07-15"}, "binned": false}, "digest": "aced28a6c35ceef045a8d718d7dd4d1654d1177d5443ae46337a13fc1cecdb2b"}',1,'','','2026-12-25 10:54:33.354940');
INSERT INTO "event" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226','4b684f9e-d8d3-4c33-bc7a-fbf701df1911',2,'record','{"round_id": "363ef7f2-dd61-4473-979e-efd0ea17bf57", "entered": {"entries": {"0": {"table": "AD 3D JOKER / 8C 2H 10C"}, "1": {"table": "4D", "hand": "AS"}}, "rummy": true}, "headcount": 2}',1,'','','2026-12-25 10:54:33.354940');
INSERT INTO "event" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','68ace90a99dc2dfaa08980c839d7c9e59228f80332da0e060236a65051d1155c',1,'start','{"names": ["Ann", "Bob"], "state": {"rules": {"preset": "oklahoma-gin", "name": "Oklahoma Gin", "summary": "Gin in which the upcard sets the knock limit, and a spade doubles the hand.", "formula": "gin", "values": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 10]], "decks_by_players": [[2, 1]], "target": 100, "rounds": null, "decks": null, "tie": "play-on", "most_players": 2, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": true, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": false, "buried_treasure": false, "final_discard": false, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": 0, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": "2026-07-16"}, "binned": false}, "digest": "cd1a7c15d1c82fd16942b62c20db80492ff36097a0510bbd49124d92037155fa"}',1,'','','2026-12-25 10:54:33.380913');
INSERT INTO "event" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','6ccc014b-9bbd-47df-9e09-ed7bf7b28998',2,'record','{"round_id": "7e78b7e8-5644-4af3-b63a-eaf725d13382", "entered": {"entries": {"0": {"cards": "4H 5H 6H KS KD KC 9C 10C JC 3S"}, "1": {"cards": "7H 7S 7D 7C 8H 2S 2D AD QS 4C"}}, "upcard": "9S", "out": "0"}, "headcount": 2}',1,'','','2026-12-25 10:54:33.380913');
INSERT INTO "event" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','c0b70c55-81b6-4505-a38f-f3400ece4939',3,'record','{"round_id": "45ae4129-3b6c-4388-8e10-5a976d533340", "entered": {"entries": {}, "out": null}, "headcount": 2}',1,'','','2026-12-25 10:54:33.380913');
INSERT INTO "event" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','ab642e12-c19e-4879-8976-fb8dca62245f',4,'record','{"round_id": "bb7ff984-013e-4734-ae4c-3b95d7bf3306", "entered": {"entries": {"0": {"hand_points": 0}, "1": {"hand_points": 60}}, "big_gin": true, "upcard": "4H", "out": "1"}, "headcount": 2}',1,'','','2026-12-25 10:54:33.380913');
INSERT INTO "event" VALUES('b588cabc-f343-48af-b32d-484180e8f145','86dcd02de28e7dc05b6724fdc63e6be25fda30865006fcbf94274064664473a5',1,'start','{"names": ["Ann", "Bob"], "state": {"rules": {"preset": "onze", "name": "Onze", "summary": "Contract Rummy with eleven cards, and red aces wild. Lowest wins.", "formula": "penalty", "values": [15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 11]], "decks_by_players": [[2, 2]], "target": null, "rounds": 1, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 2, "joker_value": 15, "wild": ["AH", "AD"], "low_ace": null, "smallest_run": 4, "free_sets": true, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [[1, 11], [7, 13]], "contracts": ["SS", "SR", "RR", "SSS", "SSR", "SRR", "RRR"], "draws_for_deal": false, "cuts": false, "buried_treasure": false, "final_discard": false, "caveat": "No published table of Onze\u2019s card values was found, so these are Contract Rummy\u2019s. To change them, open \u201cHouse rules\u201d when you start a game."}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": 0, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": "2026-07-17"}, "binned": false}, "digest": "99140e4b4351aa8df774b256d37076c2493f6a576434995a47ace13320f467ae"}',1,'','','2026-12-25 10:54:33.405771');
INSERT INTO "event" VALUES('b588cabc-f343-48af-b32d-484180e8f145','f9b34943-916f-4388-b859-52b955625d18',2,'record','{"round_id": "1e14c259-4a0e-4104-a412-4cb9db0ba4e0", "entered": {"entries": {"0": {}, "1": {"hand": "JOKER 4S"}}}, "headcount": 2}',1,'','','2026-12-25 10:54:33.405771');
INSERT INTO "event" VALUES('b588cabc-f343-48af-b32d-484180e8f145','c1ba8fb3-c60f-4333-8c29-6563e04bb43d',3,'set_details','{"details": {"title": "Binned", "place": "", "played_on": "2026-07-18"}}',1,'','','2026-12-25 10:54:33.418094');
INSERT INTO "event" VALUES('b588cabc-f343-48af-b32d-484180e8f145','de5e496b-8d4b-40df-9e3a-2a2ecd8e35eb',4,'set_binned','{"binned": true}',1,'','','2026-12-25 10:54:33.433447');
INSERT INTO "event" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','f636e686-d637-49ea-a5aa-707d7660b0a1',19,'rename','{"seat": 1, "name": "Robert"}',1,'','','2026-12-25 10:54:33.557424');
INSERT INTO "event" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226','7cdf0277-d712-497c-962b-7e5d35cb1f31',3,'rename','{"seat": 1, "name": "Robert"}',1,'','','2026-12-25 10:54:33.557526');
INSERT INTO "event" VALUES('b588cabc-f343-48af-b32d-484180e8f145','f8e81089-d718-4b11-b966-8aaab44ae775',5,'rename','{"seat": 1, "name": "Robert"}',1,'','','2026-12-25 10:54:33.557570');
INSERT INTO "event" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','e3335d16-8ae7-4fb5-a383-e0da59c2cd6b',5,'rename','{"seat": 1, "name": "Robert"}',1,'','','2026-12-25 10:54:33.557606');
INSERT INTO "event" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','35f6207a1b6b6e5185ab1b92f3049369006096b9eb0ed81f6cce0808dcca6c13',1,'start','{"names": ["Ann", "Cy"], "state": {"rules": {"preset": "rummy-point", "name": "Rummy Point", "summary": "Your table minus your hand, with low cards at 5, tens and pictures 10, and aces 15.", "formula": "table-minus-hand", "values": [15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10], "aces": "high-or-low", "cards_by_players": [[2, 7], [5, 6]], "decks_by_players": [[2, 1], [5, 2]], "target": null, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": true, "cuts": false, "buried_treasure": true, "final_discard": true, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": 0, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": ""}, "binned": false}, "digest": ""}',1,'','','2026-12-25 10:54:35.225330');
INSERT INTO "event" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','86e31e7e-eb94-40ae-8a0a-425ea18d39a1',2,'record','{"round_id": "6f848f6a-5991-4165-8239-7698d2983ab5", "entered": {"entries": {"0": {"score": 45}, "1": {"score": -15}}}, "headcount": 2}',1,'','','2026-12-25 10:54:35.225330');
INSERT INTO "event" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','ccc86f36-5876-4979-af23-d8ae8f59e4a5',3,'record','{"round_id": "b81be550-d686-4fd9-9be5-8f69959bcd5b", "entered": {"entries": {"0": {"score": 0}}}, "headcount": 2}',1,'','','2026-12-25 10:54:35.225330');
INSERT INTO "event" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','4e11fbef-c4c3-4235-b104-70b4e2aaf262',4,'end','{}',1,'','','2026-12-25 10:54:35.225330');
CREATE TABLE game (
	id VARCHAR(36) NOT NULL, 
	played_on VARCHAR(10) NOT NULL, 
	started_at DATETIME NOT NULL, 
	last_event INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	stamp VARCHAR(16) NOT NULL, 
	binned BOOLEAN NOT NULL, 
	finished BOOLEAN NOT NULL, 
	rounds_counted INTEGER NOT NULL, 
	rules_name VARCHAR NOT NULL, 
	scoring VARCHAR(16) NOT NULL, 
	search_text VARCHAR NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_game PRIMARY KEY (id)
);
INSERT INTO "game" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','2026-07-14','2026-12-25 10:54:32.873009',19,19,'0d90e5ecbf437476',0,1,3,'Basic Rummy, melds count','83e70862b81c3c78','zoë’s birthday
the dunes','{"rules": {"preset": "basic-melds", "name": "Basic Rummy, melds count", "summary": "Your table minus your hand, at face value, with the ace worth 1.", "formula": "table-minus-hand", "values": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 10], [3, 7], [5, 6]], "decks_by_players": [[2, 1], [7, 2]], "target": 200, "rounds": null, "decks": null, "tie": "shared", "most_players": 12, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": true, "buried_treasure": false, "final_discard": false, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0], ["sitting-out", 0, 0], ["playing", 0, 0], ["playing", 20, 3]], "seating": [3, 1, 0, 4, 2], "chosen_dealer": 3, "ended_at": 3, "disputes": [{"id": "79958973-54dd-4aa3-a9de-19507db26eb2", "round_id": "8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f", "seat": 1, "claim": "One four", "by": "Bob", "revision": 2, "settlement": "stands", "note": "Counted again", "agreed": [0], "corrected_in": null}], "details": {"title": "Zo\u00eb\u2019s birthday", "place": "The dunes", "played_on": "2026-07-14"}, "binned": false}');
INSERT INTO "game" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226','2026-07-15','2026-12-25 10:54:33.354940',3,3,'5c45bfd1bcf83f62',0,0,1,'Grandma’s','46f3bc43f4114291','','{"rules": {"preset": "rummy-500", "name": "Grandma\u2019s", "summary": "Your table minus your hand, with jokers. An ace is 15, or 1 when low in a run.", "formula": "table-minus-hand", "values": [15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 13], "aces": "high-or-low", "cards_by_players": [[2, 13], [3, 7]], "decks_by_players": [[2, 1], [5, 2]], "target": 500, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 2, "joker_value": 15, "wild": ["2"], "low_ace": 1, "smallest_run": 3, "free_sets": false, "going_rummy": true, "out_bonus": 10, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": false, "buried_treasure": true, "final_discard": false, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": null, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": "2026-07-15"}, "binned": false}');
INSERT INTO "game" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','2026-07-16','2026-12-25 10:54:33.380913',5,5,'9af6f55f18a52025',0,1,3,'Oklahoma Gin','389c206474e1a6e9','','{"rules": {"preset": "oklahoma-gin", "name": "Oklahoma Gin", "summary": "Gin in which the upcard sets the knock limit, and a spade doubles the hand.", "formula": "gin", "values": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 10]], "decks_by_players": [[2, 1]], "target": 100, "rounds": null, "decks": null, "tie": "play-on", "most_players": 2, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": true, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": false, "buried_treasure": false, "final_discard": false, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": null, "ended_at": null, "disputes": [], "details": {"title": "", "place": "", "played_on": "2026-07-16"}, "binned": false}');
INSERT INTO "game" VALUES('b588cabc-f343-48af-b32d-484180e8f145','2026-07-18','2026-12-25 10:54:33.405771',5,5,'b4c686493a41621a',1,1,1,'Onze','3fcda2be03f5d4f8','binned','{"rules": {"preset": "onze", "name": "Onze", "summary": "Contract Rummy with eleven cards, and red aces wild. Lowest wins.", "formula": "penalty", "values": [15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], "aces": "low", "cards_by_players": [[2, 11]], "decks_by_players": [[2, 2]], "target": null, "rounds": 1, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 2, "joker_value": 15, "wild": ["AH", "AD"], "low_ace": null, "smallest_run": 4, "free_sets": true, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [[1, 11], [7, 13]], "contracts": ["SS", "SR", "RR", "SSS", "SSR", "SRR", "RRR"], "draws_for_deal": false, "cuts": false, "buried_treasure": false, "final_discard": false, "caveat": "No published table of Onze\u2019s card values was found, so these are Contract Rummy\u2019s. To change them, open \u201cHouse rules\u201d when you start a game."}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": null, "ended_at": null, "disputes": [], "details": {"title": "Binned", "place": "", "played_on": "2026-07-18"}, "binned": true}');
INSERT INTO "game" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','','2026-12-25 10:54:35.225330',4,4,'0a05bfda89bbc9f3',0,1,2,'Rummy Point','4e62fb799b520ef6','','{"rules": {"preset": "rummy-point", "name": "Rummy Point", "summary": "Your table minus your hand, with low cards at 5, tens and pictures 10, and aces 15.", "formula": "table-minus-hand", "values": [15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10], "aces": "high-or-low", "cards_by_players": [[2, 7], [5, 6]], "decks_by_players": [[2, 1], [5, 2]], "target": null, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 0, "joker_value": 15, "wild": [], "low_ace": null, "smallest_run": 3, "free_sets": false, "going_rummy": false, "out_bonus": 0, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": true, "cuts": false, "buried_treasure": true, "final_discard": true, "caveat": ""}, "seats": [["playing", 0, 0], ["playing", 0, 0]], "seating": [0, 1], "chosen_dealer": null, "ended_at": 2, "disputes": [], "details": {"title": "", "place": "", "played_on": ""}, "binned": false}');
CREATE TABLE player (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	CONSTRAINT pk_player PRIMARY KEY (id), 
	CONSTRAINT uq_player_name_key UNIQUE (name_key)
);
INSERT INTO "player" VALUES(1,'Ann','ann');
INSERT INTO "player" VALUES(2,'Robert','robert');
INSERT INTO "player" VALUES(3,'Cy','cy');
INSERT INTO "player" VALUES(4,'Di','di');
INSERT INTO "player" VALUES(5,'Eve','eve');
CREATE TABLE round (
	game_id VARCHAR(36) NOT NULL, 
	id VARCHAR(36) NOT NULL, 
	position INTEGER NOT NULL, 
	voided BOOLEAN NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_round PRIMARY KEY (game_id, id), 
	CONSTRAINT fk_round_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "round" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','b32e5a26-3d95-4f65-98bf-4c4f315821b7',0,0,'{"entered": {"entries": {"0": {"table": "9H 10H JH / 5S 5D 5C / 4D"}, "1": {"table": "AS 2S 3S / QH KH", "hand": "8C 8D"}, "2": {"table": "KS KD KC / 7S 7H 7D", "hand": "AC 2H 10S"}, "3": {"table": "4S 4H 4C / 5H", "hand": "JC QD 6D 9S"}}, "out": "0"}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 48], [1, 10], [2, 38], [3, -18]], "flags": [], "melds": [[0, [["5S", 0], ["5H", 3], ["5D", 0], ["5C", 0]]], [0, [["9H", 0], ["10H", 0], ["JH", 0], ["QH", 1], ["KH", 1]]], [1, [["AS", 1], ["2S", 1], ["3S", 1]]], [2, [["7S", 2], ["7H", 2], ["7D", 2]]], [2, [["KS", 2], ["KD", 2], ["KC", 2]]], [3, [["4S", 3], ["4H", 3], ["4D", 0], ["4C", 3]]]], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','8e3a4063-c8d4-48dd-84d4-4132a1cd0e3f',2,0,'{"entered": {"entries": {"0": {"table": "KS QS JS"}, "1": {"hand": "4D 4D"}}}, "dealer": 1, "decks": 1, "revision": 2, "scores": [[0, 30], [1, -8]], "flags": [["duplicate_card", "{1} entered 4\u2666 twice, which is more than 1 deck can hold.", [1], "4D", ""]], "melds": [[0, [["JS", 0], ["QS", 0], ["KS", 0]]]], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35','865a655b-8e77-4cdd-a59c-49c59183bed2',1,0,'{"entered": {"entries": {"0": {"hand_points": 0}, "1": {"hand_points": 15}, "2": {"hand_points": 25}}}, "dealer": 1, "decks": 1, "revision": 1, "scores": [[0, 0], [1, -15], [2, -25]], "flags": [], "melds": [], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226','363ef7f2-dd61-4473-979e-efd0ea17bf57',0,0,'{"entered": {"entries": {"0": {"table": "AD 3D JOKER / 8C 2H 10C"}, "1": {"table": "4D", "hand": "AS"}}, "rummy": true}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 88], [1, -11]], "flags": [], "melds": [[0, [["AD:low", 0], ["JOKER", 0, "2D"], ["3D", 0], ["4D", 1]]], [0, [["8C", 0], ["2H", 0, "9C"], ["10C", 0]]]], "loose": [], "checked": true, "settled": {"entries": {"0": {"table": "AD:low 3D JOKER / 8C 2H 10C"}, "1": {"table": "4D", "hand": "AS"}}, "rummy": true}}');
INSERT INTO "round" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','7e78b7e8-5644-4af3-b63a-eaf725d13382',0,0,'{"entered": {"entries": {"0": {"cards": "4H 5H 6H KS KD KC 9C 10C JC 3S"}, "1": {"cards": "7H 7S 7D 7C 8H 2S 2D AD QS 4C"}}, "upcard": "9S", "out": "0"}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 32], [1, 0]], "flags": [], "melds": [[0, [["4H", 0], ["5H", 0], ["6H", 0], ["7H", 1], ["8H", 1]]], [0, [["9C", 0], ["10C", 0], ["JC", 0]]], [0, [["KC", 0], ["KD", 0], ["KS", 0]]], [1, [["7C", 1], ["7D", 1], ["7S", 1]]]], "loose": [], "checked": true, "settled": {"entries": {"0": {"table": "4H 5H 6H / 9C 10C JC / KC KD KS", "hand": "3S"}, "1": {"table": "7C 7D 7S / 7H 8H", "hand": "2S 2D AD QS 4C"}}, "upcard": "9S", "out": "0"}}');
INSERT INTO "round" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','45ae4129-3b6c-4388-8e10-5a976d533340',1,0,'{"entered": {"entries": {}, "out": null}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 0], [1, 0]], "flags": [], "melds": [], "loose": [], "checked": true, "settled": {"entries": {"0": {}, "1": {}}, "out": null}}');
INSERT INTO "round" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56','bb7ff984-013e-4734-ae4c-3b95d7bf3306',2,0,'{"entered": {"entries": {"0": {"hand_points": 0}, "1": {"hand_points": 60}}, "big_gin": true, "upcard": "4H", "out": "1"}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 70], [1, 0]], "flags": [["knock_too_high", "{1} knocked with 60 deadwood, but the limit is 4 with 4\u2665 turned up.", [1], "", "hand"]], "melds": [], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('b588cabc-f343-48af-b32d-484180e8f145','1e14c259-4a0e-4104-a412-4cb9db0ba4e0',0,0,'{"entered": {"entries": {"0": {}, "1": {"hand": "JOKER 4S"}}}, "dealer": 0, "decks": 2, "revision": 1, "scores": [[0, 0], [1, 19]], "flags": [], "melds": [], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','6f848f6a-5991-4165-8239-7698d2983ab5',0,0,'{"entered": {"entries": {"0": {"score": 45}, "1": {"score": -15}}}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 45], [1, -15]], "flags": [], "melds": [], "loose": [], "checked": true, "settled": null}');
INSERT INTO "round" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10','b81be550-d686-4fd9-9be5-8f69959bcd5b',1,0,'{"entered": {"entries": {"0": {"score": 0}}}, "dealer": 0, "decks": 1, "revision": 1, "scores": [[0, 0]], "flags": [], "melds": [], "loose": [], "checked": true, "settled": null}');
CREATE TABLE saved_rules (
	id INTEGER NOT NULL, 
	name_key VARCHAR NOT NULL, 
	rules JSON NOT NULL, 
	CONSTRAINT pk_saved_rules PRIMARY KEY (id), 
	CONSTRAINT uq_saved_rules_name_key UNIQUE (name_key)
);
INSERT INTO "saved_rules" VALUES(1,'grandma’s','{"preset": "rummy-500", "name": "Grandma\u2019s", "summary": "Your table minus your hand, with jokers. An ace is 15, or 1 when low in a run.", "formula": "table-minus-hand", "values": [15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 13], "aces": "high-or-low", "cards_by_players": [[2, 13], [3, 7]], "decks_by_players": [[2, 1], [5, 2]], "target": 500, "rounds": null, "decks": null, "tie": "play-on", "most_players": 12, "jokers": 2, "joker_value": 15, "wild": ["2"], "low_ace": 1, "smallest_run": 3, "free_sets": false, "going_rummy": true, "out_bonus": 10, "must_go_out": false, "knock_limit": 10, "upcard_rules": false, "gin_bonus": 20, "big_gin_bonus": null, "undercut_bonus": 10, "box_bonus": 20, "game_bonus": 100, "shutout_bonus": 100, "cards_by_round": [], "contracts": [], "draws_for_deal": false, "cuts": false, "buried_treasure": true, "final_discard": false, "caveat": ""}');
CREATE TABLE seat (
	game_id VARCHAR(36) NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	former_names JSON NOT NULL, 
	won BOOLEAN NOT NULL, 
	rank INTEGER NOT NULL, 
	rounds_played INTEGER NOT NULL, 
	best_round INTEGER NOT NULL, 
	went_out INTEGER NOT NULL, 
	outs_known INTEGER NOT NULL, 
	hands_known INTEGER NOT NULL, 
	total BIGINT NOT NULL, 
	points BIGINT NOT NULL, 
	comeback BIGINT NOT NULL, 
	held BIGINT NOT NULL, 
	CONSTRAINT pk_seat PRIMARY KEY (game_id, number), 
	CONSTRAINT fk_seat_player_id FOREIGN KEY(player_id) REFERENCES player (id), 
	CONSTRAINT uq_seat_player_id_game_id UNIQUE (player_id, game_id), 
	CONSTRAINT fk_seat_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "seat" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35',0,1,'Ann','[]',1,1,3,48,3,3,3,78,78,0,0);
INSERT INTO "seat" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35',1,2,'Robert','["Bob"]',0,3,3,10,0,3,3,-13,-13,0,39);
INSERT INTO "seat" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35',2,3,'Cy','[]',0,2,2,38,0,2,2,13,13,0,38);
INSERT INTO "seat" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35',3,4,'Di','[]',0,4,1,-18,0,1,1,-18,-18,0,35);
INSERT INTO "seat" VALUES('91e3c128-37e5-42bd-8d0c-78a879671a35',4,5,'Eve','[]',0,0,0,0,0,0,0,20,0,0,0);
INSERT INTO "seat" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226',0,1,'Ann','[]',0,0,0,0,0,0,0,88,0,0,0);
INSERT INTO "seat" VALUES('9ee89ff6-c0d7-4afd-b5fe-58b456a3d226',1,2,'Robert','["Bob"]',0,0,0,0,0,0,0,-11,0,0,0);
INSERT INTO "seat" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56',0,1,'Ann','[]',1,1,3,70,1,3,2,342,102,0,3);
INSERT INTO "seat" VALUES('f7ea77db-9e64-401c-b953-a874fea09d56',1,2,'Robert','["Bob"]',0,2,3,0,1,3,2,0,0,0,79);
INSERT INTO "seat" VALUES('b588cabc-f343-48af-b32d-484180e8f145',0,1,'Ann','[]',1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "seat" VALUES('b588cabc-f343-48af-b32d-484180e8f145',1,2,'Robert','["Bob"]',0,0,0,0,0,0,0,19,0,0,0);
INSERT INTO "seat" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10',0,1,'Ann','[]',1,1,2,45,0,0,0,45,45,0,0);
INSERT INTO "seat" VALUES('b6a339a2-1892-53ef-a4a8-a488b4894e10',1,3,'Cy','[]',0,2,1,-15,0,0,0,-15,-15,0,0);
CREATE TABLE upload (
	id VARCHAR(36) NOT NULL, 
	name VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_upload PRIMARY KEY (id)
);
CREATE INDEX ix_game_age ON game (binned, played_on, started_at, id);
CREATE INDEX ix_game_progress ON game (binned, finished, played_on, started_at, id);
CREATE INDEX ix_game_rules_name ON game (rules_name);
COMMIT;
