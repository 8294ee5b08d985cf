SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.key_in(offer text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN COALESCE("substring"(offer, '"serverKey":"(\w*)'::text), ''::text);
CREATE FUNCTION public.renew_lease(held bigint, commits_before bigint, commits_after bigint, lease_ms bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE leases SET commits = commits_after, expires_at = clock_timestamp() + lease_ms * interval '1 ms'
  WHERE epoch = held AND commits = commits_before;
  IF NOT FOUND THEN RAISE 'the lease is lost'; END IF;
END $$;
CREATE FUNCTION public.seated_elsewhere(held bigint, player_ids text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN QUERY SELECT id FROM unnest(player_ids) id WHERE NOT pg_try_advisory_xact_lock(hashtextextended(id, 0));
  RETURN QUERY SELECT players.id::text COLLATE "default" FROM players JOIN live_games ON live_games.id = last_game_id
    WHERE players.id = ANY (player_ids) AND NOT ending_told AND epoch IS DISTINCT FROM held;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.audiences (
    epoch bigint NOT NULL,
    spectators jsonb NOT NULL
);
CREATE TABLE public.bests (
    rule_set bigint NOT NULL,
    board bigint NOT NULL,
    day bigint NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    demerit bigint NOT NULL,
    entry bigint NOT NULL,
    game_id text NOT NULL,
    ended_at bigint NOT NULL
);
CREATE TABLE public.fairdelve_migrations (
    version bigint NOT NULL
);
CREATE TABLE public.finished_games (
    "position" bigint,
    id text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL,
    ended_at bigint NOT NULL,
    summary text NOT NULL,
    proof text NOT NULL
);
ALTER TABLE ONLY public.finished_games ALTER COLUMN proof SET STORAGE EXTERNAL;
CREATE TABLE public.histories (
    player_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);
CREATE TABLE public.kept_turns (
    game_id text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    moves text NOT NULL,
    accepted_at bigint NOT NULL
);
CREATE TABLE public.leases (
    epoch bigint NOT NULL,
    url text NOT NULL,
    session_name text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    commits bigint DEFAULT 0 NOT NULL,
    is_draining boolean DEFAULT false NOT NULL
);
ALTER TABLE public.leases ALTER COLUMN epoch ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.leases_epoch_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.live_games (
    id text NOT NULL COLLATE pg_catalog."C",
    offer text NOT NULL,
    offer_signature text NOT NULL,
    game_proof text NOT NULL,
    game_proof_signature text NOT NULL,
    encrypted_seed text NOT NULL,
    grace_block text,
    roster text NOT NULL,
    roster_signature text NOT NULL,
    epoch bigint,
    number bigint NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='60');
ALTER TABLE public.live_games ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.live_games_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.log_counts (
    name text NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE public.log_leaves (
    "position" bigint NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    leaf text NOT NULL
);
CREATE TABLE public.log_queue (
    number bigint NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    leaf text NOT NULL,
    counts text NOT NULL
);
ALTER TABLE public.log_queue ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.log_queue_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.log_tiles (
    level bigint NOT NULL,
    number bigint NOT NULL,
    hashes bytea NOT NULL
);
ALTER TABLE ONLY public.log_tiles ALTER COLUMN hashes SET STORAGE EXTERNAL;
CREATE TABLE public.meta (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.players (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    last_game_id text NOT NULL,
    ending_told boolean NOT NULL,
    name_hidden boolean NOT NULL
)
WITH (fillfactor='80');
CREATE SEQUENCE public.positions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.rule_sets (
    number bigint NOT NULL,
    id text NOT NULL,
    generator text NOT NULL,
    mode text,
    games bigint NOT NULL,
    last_position bigint NOT NULL,
    rules text NOT NULL
);
CREATE VIEW public.shown_players AS
 SELECT players.id,
        CASE
            WHEN (NOT players.name_hidden) THEN players.name
            ELSE NULL::text
        END AS name
   FROM public.players;
COPY public.audiences (epoch, spectators) FROM stdin;
\.
COPY public.bests (rule_set, board, day, player_id, demerit, entry, game_id, ended_at) FROM stdin;
1	0	-1	b391f82d7c72afb41a3389e62655975a	1517	14390084600000008	62a7baa07ceb3686e99a3f33b51ebf41	1721000577280
1	0	19918	b391f82d7c72afb41a3389e62655975a	1517	14390084600000008	62a7baa07ceb3686e99a3f33b51ebf41	1721000577280
\.
COPY public.fairdelve_migrations (version) FROM stdin;
1
\.
COPY public.finished_games ("position", id, outcome, ended_at, summary, proof) FROM stdin;
1798760575000001	62a7baa07ceb3686e99a3f33b51ebf41	escaped	1721000577280	{"endedAt":1721000577280,"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","generator":"rooms","mode":null,"ruleSet":"63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0","seats":[{"depth":2,"multiplierMilli":3000,"outcome":"escaped","playerId":"b391f82d7c72afb41a3389e62655975a","score":0,"treasure":true}],"startedAt":1721000575763}	{"format":"fairdelve-proof","version":1,"offer":{"body":{"commitment":"e2f7e79a7cdbec4861407ee210f4625c6b32bdf32223a3d798a7df7ad45bff06","gameId":"62a7baa07ceb3686e99a3f33b51ebf41","issuedAt":1721000575741,"kind":"offer","rules":{"blockSource":"simulated","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":60000,"height":15,"idleLimitMs":600000,"maxDepth":2,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":20,"revealMs":600000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e"},"signature":"35fd0a796a4fc8fb25e59a0f4181588c1a4b321f938da6652667698a6f671ace327e53d5f10be51b64dc9bbbbfa4e3c4a2d56b1eb9a38f425f6a9e99f55a7c0a"},"roster":{"body":{"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","kind":"roster","offerHash":"96329f86b12198510cdc7263c02ee2cc9f94b318e428dd4fb51f4511c9b5289c","sealedAt":1721000575750,"seats":[{"playerId":"b391f82d7c72afb41a3389e62655975a","seedHash":"1fb65cf21ed481d4d9908bd52e89e74da0252780ff66881971e2dd413c811914"}]},"signature":"fd3b9e6a9e81aee7bbef067715ac64e69a99779ad71f2eb385458690fbdf4fa1040bb5465d1de2dccefcd8ccf1f372c42c35c5cebf0894fddf077ed9c6ad8d0f"},"gameProof":{"body":{"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","kind":"gameProof","layoutFingerprint":"bffc2864877c8dcbbf75ded29adebdd4656b4071d3b1cdd44b5091317169c248","layoutFingerprints":[{"depth":1,"fingerprint":"bffc2864877c8dcbbf75ded29adebdd4656b4071d3b1cdd44b5091317169c248","fingerprintVersion":1,"generatorVersion":1},{"depth":2,"fingerprint":"a4dde611cea04b9ad85fe5ce67d2a233abbd4638c44f57f5d10fcc279e6aea9e","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"96329f86b12198510cdc7263c02ee2cc9f94b318e428dd4fb51f4511c9b5289c","rosterHash":"5bf3ac8769c838831a139a7104e134bd9ec44ab9d07f5eea898ee8e502868ab7","seats":[{"clientSeed":"144459218c8e73e8cfdd046d2c29eb23","playerId":"b391f82d7c72afb41a3389e62655975a"}],"startBlock":null,"startedAt":1721000575763},"signature":"34665045fafe8d4ecaef37807d6cf99a05f890c7af1b1528a416bef09c14b441c53e8abe9a5a73d6e18c815e8f13d1d728095ad6fdde2e1f20d450a7b1026f0d"},"result":{"body":{"endBlock":null,"endedAt":1721000577280,"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","gameProofHash":"0ff61beff8b5a9cb7215204ede923f0bb700d988b93bc73be82c76e28aac15ca","graceBlock":null,"kind":"result","seats":[{"depth":2,"moves":"LLLLLLLLLLLLLLULLLLLLLLLLLDRDDDRRRRRRUUUUUUURRUUUDDRRLLLLLLLLLLLLULLLLLLDDDD","multiplierMilli":3000,"outcome":"escaped","score":0,"treasure":true}],"serverSeed":"eb75ab6dbd374ef57cda8a592a0292f80b9149eab3a7e00ecd74666dc65700a6"},"signature":"10634a279df4add700ea97071851bf800a74f44a083385289659c7a0fcd42573704c96c9c0973141f36c9d0ccb40793cf4ad53a39c044a256bdf694a7d9e1706"}}
1798760575000002	2a8a2bff7326c91306e257d44d6dbb8b	escaped	1721000578884	{"endedAt":1721000578884,"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","generator":"rooms","mode":null,"ruleSet":"63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0","seats":[{"depth":2,"multiplierMilli":3000,"outcome":"escaped","playerId":"b391f82d7c72afb41a3389e62655975a","score":0,"treasure":true}],"startedAt":1721000577316}	{"format":"fairdelve-proof","version":1,"offer":{"body":{"commitment":"090b4547080fdf2a2ffb61f4d46e8fe8e1c509e8a19024715a70b3488a3bf0b3","gameId":"2a8a2bff7326c91306e257d44d6dbb8b","issuedAt":1721000577296,"kind":"offer","rules":{"blockSource":"simulated","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":60000,"height":15,"idleLimitMs":600000,"maxDepth":2,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":20,"revealMs":600000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e"},"signature":"879f81c961d1cc6768f91f22b7d5129c73ff568c0204377a9744dba7adb8f0e24f614ff8a9b776a79e35faebf2e63543ccab06d9fc497d371510605a31dd9b07"},"roster":{"body":{"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","kind":"roster","offerHash":"ad66b526568b95fe9d29b679d0e9d33292528542ac0192bd4ec55d2c57fd833d","sealedAt":1721000577298,"seats":[{"playerId":"b391f82d7c72afb41a3389e62655975a","seedHash":"fcf54869dd57a8ea685c460777d6be6b41dbe04544492dfb9fd7869d75aa00f1"}]},"signature":"27549eb74ac45cb25c8cfd54df590e8f481b8fddc004fe0eb2048a644a0d2de8dffc5120948040ddfacbb7ac9b32ac14f78c9a57b2c9af6fa5878db033b11009"},"gameProof":{"body":{"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","kind":"gameProof","layoutFingerprint":"93d5f31547bc2647787498b94ffb8bf9c9abe76852f9c68da56cdc425fe4f3bf","layoutFingerprints":[{"depth":1,"fingerprint":"93d5f31547bc2647787498b94ffb8bf9c9abe76852f9c68da56cdc425fe4f3bf","fingerprintVersion":1,"generatorVersion":1},{"depth":2,"fingerprint":"1cb3078392c2565b5b9e83e33c9dd8ce10233c8b2a05b90f969494a2613f1e40","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"ad66b526568b95fe9d29b679d0e9d33292528542ac0192bd4ec55d2c57fd833d","rosterHash":"2362357e5bf097bb5a4e13409836639ecfed407b4831e727292ea74ec1132791","seats":[{"clientSeed":"6fb1899e0b2aaded6ced50e1482931de","playerId":"b391f82d7c72afb41a3389e62655975a"}],"startBlock":null,"startedAt":1721000577316},"signature":"f203205c1e1cb08575c35b043f462d87baad7832bab34fe78fe78c417cd3e246bf8baac8c1c77e6bea929fa7fb1ac1990014f5bfa20b53b70338f2847fa88c07"},"result":{"body":{"endBlock":null,"endedAt":1721000578884,"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","gameProofHash":"5db5d1cffd7f38dac54f3e68598ed006a2f14af160ffdbd091ef150b9077b83d","graceBlock":null,"kind":"result","seats":[{"depth":2,"moves":"LLLDDDDDDUULUUUULLLLLLLLLLLLLLLLLLLLUUULLLDDDDLLLLLLLLUUUULLLUUURRRDDDDDDDDDDDD","multiplierMilli":3000,"outcome":"escaped","score":0,"treasure":true}],"serverSeed":"6411e7f51a91e5e35d106246aae0e8280ae8202223f50e40472b067f4490855f"},"signature":"9d44e1cf3b1a035a728a92a1088e04699686f68db163829f8bff5010302ed416b8aa2ab1c8df214c01a6e7cf5ad0c729984637691f7ff563f34ce75a1571a009"}}
\.
COPY public.histories (player_id, "position") FROM stdin;
b391f82d7c72afb41a3389e62655975a	1798760575000001
b391f82d7c72afb41a3389e62655975a	1798760575000002
\.
COPY public.kept_turns (game_id, turn, moves, accepted_at) FROM stdin;
f878c8426dbd6b3d710b1b263253e7ec	0	L	1721000578989
f878c8426dbd6b3d710b1b263253e7ec	1	D	1721000579389
f878c8426dbd6b3d710b1b263253e7ec	2	D	1721000579789
f878c8426dbd6b3d710b1b263253e7ec	3	D	1721000580189
f878c8426dbd6b3d710b1b263253e7ec	4	U	1721000580589
f878c8426dbd6b3d710b1b263253e7ec	5	U	1721000580989
f878c8426dbd6b3d710b1b263253e7ec	6	U	1721000581389
f878c8426dbd6b3d710b1b263253e7ec	7	L	1721000581789
f878c8426dbd6b3d710b1b263253e7ec	8	U	1721000582189
\.
COPY public.leases (epoch, url, session_name, expires_at, commits, is_draining) FROM stdin;
\.
COPY public.live_games (id, offer, offer_signature, game_proof, game_proof_signature, encrypted_seed, grace_block, roster, roster_signature, epoch, number) FROM stdin;
f878c8426dbd6b3d710b1b263253e7ec	{"commitment":"dd81a006a1c652bc19a358661d5e175ad5ef8f6ffceac6cf5f869ed57209edf1","gameId":"f878c8426dbd6b3d710b1b263253e7ec","issuedAt":1721000578958,"kind":"offer","rules":{"blockSource":"simulated","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":60000,"height":15,"idleLimitMs":600000,"maxDepth":2,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":20,"revealMs":600000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e"}	5314b7f6cdc9957339cd186052549d97b40012a812b346e63c9f4ab6d2c818290ee6cf712bcf23bbf0ef675fc893f34327de4447155199e818a336e9571dad0e	{"gameId":"f878c8426dbd6b3d710b1b263253e7ec","kind":"gameProof","layoutFingerprint":"a99e2f2f7c83cba9318a96b301481829a62e38b38b344167cdaab6b57c5c21c8","layoutFingerprints":[{"depth":1,"fingerprint":"a99e2f2f7c83cba9318a96b301481829a62e38b38b344167cdaab6b57c5c21c8","fingerprintVersion":1,"generatorVersion":1},{"depth":2,"fingerprint":"18e3543b22b4ed5687bb9bc66f9e2538e105355edd2d5cc1af611bd10f6d8aeb","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"2e965f8f9c1ebea5a21c7fe7cc3bce8aed4f23e0b64664fb1b361d0a3cb3d8eb","rosterHash":"2a92ef413a8c59395f6497a49239a3efea53022059bb83a58873ca4f8bef0c66","seats":[{"clientSeed":"8d14de510f14282d7d552a73f752b45b","playerId":"ab59710b630f209beec8e7bc20d8fd1e"}],"startBlock":null,"startedAt":1721000578978}	e96118e8bed2450b43330acbcbdc4bdecc1f1417030c6b72fe4d873381bbc7da7acb00019299fc32d23c1567383f4a310be8c4c7084ee0a86c60f56026d23a0d	08a79cd0d1a250a5b963f1c926b8f4a10400d4f51ed5da7fe06c788e068d8ea1d6e929379b0f9e225efd940f96e0a0e82530c3825d9bd844a4ca59b7b751375d9a36779d454e7660351658e648f1a722fd1aa86c2ffda2a4cf3e3990	\N	{"gameId":"f878c8426dbd6b3d710b1b263253e7ec","kind":"roster","offerHash":"2e965f8f9c1ebea5a21c7fe7cc3bce8aed4f23e0b64664fb1b361d0a3cb3d8eb","sealedAt":1721000578968,"seats":[{"playerId":"ab59710b630f209beec8e7bc20d8fd1e","seedHash":"334ae6e51fb25fc734ad9667c3bc62f7f6d51847b72f2e9514fdca97c9d29bd0"}]}	0a3f291e1caa66073495e494b5cfe2e1ddebedfe3024d66409c201d52588d0f09edb716b95d67c6c31211e5e2614184bcf4e8e1fb0864306e937fb73a8d57708	\N	1
\.
COPY public.log_counts (name, total) FROM stdin;
begun	3
deadline/3	1
deadline/8	1
games/63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0	2
key/afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e	2
outcome/escaped	2
returned/63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0	6000
seats/63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0	2
\.
COPY public.log_leaves ("position", kind, subject, leaf) FROM stdin;
0	key	afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e	{"key":"afcfeff4e212c575d124cbcd4484241b985924e5d8d0e59e24bbf4eb726d723e","kind":"key"}
1	rules	63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0	{"hash":"63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0","kind":"rules"}
2	roster	62a7baa07ceb3686e99a3f33b51ebf41	{"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","hash":"5bf3ac8769c838831a139a7104e134bd9ec44ab9d07f5eea898ee8e502868ab7","kind":"roster"}
3	gameProof	62a7baa07ceb3686e99a3f33b51ebf41	{"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","hash":"0ff61beff8b5a9cb7215204ede923f0bb700d988b93bc73be82c76e28aac15ca","kind":"gameProof"}
4	result	62a7baa07ceb3686e99a3f33b51ebf41	{"gameId":"62a7baa07ceb3686e99a3f33b51ebf41","hash":"37adaf02651df2e55f433fe9e26a93d68e5b03d1b4b12426e401c477f45c468d","kind":"result","outcome":"escaped"}
5	roster	2a8a2bff7326c91306e257d44d6dbb8b	{"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","hash":"2362357e5bf097bb5a4e13409836639ecfed407b4831e727292ea74ec1132791","kind":"roster"}
6	gameProof	2a8a2bff7326c91306e257d44d6dbb8b	{"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","hash":"5db5d1cffd7f38dac54f3e68598ed006a2f14af160ffdbd091ef150b9077b83d","kind":"gameProof"}
7	result	2a8a2bff7326c91306e257d44d6dbb8b	{"gameId":"2a8a2bff7326c91306e257d44d6dbb8b","hash":"48fdf5671123cb642f54876b5076c888f4520932cec2dba75d10dc92f12b1d6d","kind":"result","outcome":"escaped"}
8	roster	f878c8426dbd6b3d710b1b263253e7ec	{"gameId":"f878c8426dbd6b3d710b1b263253e7ec","hash":"2a92ef413a8c59395f6497a49239a3efea53022059bb83a58873ca4f8bef0c66","kind":"roster"}
9	gameProof	f878c8426dbd6b3d710b1b263253e7ec	{"gameId":"f878c8426dbd6b3d710b1b263253e7ec","hash":"bfcc2479572832da88f8687aff37f7bd0de1906d683de043269495ac36cb4743","kind":"gameProof"}
\.
COPY public.log_queue (number, kind, subject, leaf, counts) FROM stdin;
\.
COPY public.log_tiles (level, number, hashes) FROM stdin;
0	0	\\x858485201d752e2e7521dd63896ddd66dcc6e5e22341216efd16e4cb375abf0db3153b3b3b67db4eedb1ad98d0886c614feaad9eb4c6a9ba7804b459486f403bee9b2731e282adb09a16952ae332d0024ec380348d210433d556a6bb09972fe25157dce54348e2994d8482376b113438c34d050f1fcc7a05094ec7ad5438121132a0c9eeaad0bc87b36cc2e314022fc97b867ac44eec9c246ec09b7970fe59176e5fb3e4f25a13ee557ff62eb01923794911e37652b8e014181e0fa40c5672956c4a1ca7562a0de83a16064a1bcb6ab58301c572d0215066e43d1cfc7698b1768c5512aa2419aa04528d16e94ec2f95da013ce5434f1e9ff6c342e10ed4b5a35bfd5c725ac04634517a4efce3996a746b657ab16b36bd8b9186ee8c03fa7da0e5db252696e31862bae55a3f001df4127238af9e1b9a93bacfc08faaea064805d
\.
COPY public.meta (name, value) FROM stdin;
checkpoint	fairdelve/log/3496c7c29baaab70\n10\niKr36KVF63u74jQh4sjVSP2mXOxYX1qjHZpKdhWZdz8=\n\n— fairdelve/log/3496c7c29baaab70 VnhrPS+LcoeWg6GMmMo0lnFJ0oivKVvupy+z5wdcSuNDLdT/O1hHyRHyYdjgMr4q2dwULrpE4hYYFHlJ4VauRz4IUAU=\n
key_ring_id	a05ff4c0d804b56fb17191c5ca2247e5224c712d723789436541c1c055f8ee49
\.
COPY public.players (id, name, last_game_id, ending_told, name_hidden) FROM stdin;
ab59710b630f209beec8e7bc20d8fd1e	bot	f878c8426dbd6b3d710b1b263253e7ec	f	f
b391f82d7c72afb41a3389e62655975a	bot	2a8a2bff7326c91306e257d44d6dbb8b	t	f
\.
COPY public.rule_sets (number, id, generator, mode, games, last_position, rules) FROM stdin;
1	63b17d7726f7257da9b305e20a3828a6274a0224e76889d4c2041694d49131d0	rooms	\N	2	1798760575000002	{"blockSource":"simulated","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":60000,"height":15,"idleLimitMs":600000,"maxDepth":2,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":20,"revealMs":600000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30}
\.
SELECT pg_catalog.setval('public.leases_epoch_seq', 1, false);
SELECT pg_catalog.setval('public.live_games_number_seq', 1, true);
SELECT pg_catalog.setval('public.log_queue_number_seq', 1, false);
SELECT pg_catalog.setval('public.positions', 1798760586000001, true);
ALTER TABLE ONLY public.audiences
    ADD CONSTRAINT audiences_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (rule_set, board, day, player_id);
ALTER TABLE ONLY public.fairdelve_migrations
    ADD CONSTRAINT fairdelve_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.finished_games
    ADD CONSTRAINT finished_games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.finished_games
    ADD CONSTRAINT finished_games_position_key UNIQUE ("position");
ALTER TABLE ONLY public.histories
    ADD CONSTRAINT histories_pkey PRIMARY KEY (player_id, "position");
ALTER TABLE ONLY public.kept_turns
    ADD CONSTRAINT kept_turns_pkey PRIMARY KEY (game_id, turn);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (epoch);
ALTER TABLE ONLY public.live_games
    ADD CONSTRAINT live_games_number_key UNIQUE (number);
ALTER TABLE ONLY public.live_games
    ADD CONSTRAINT live_games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.log_counts
    ADD CONSTRAINT log_counts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.log_leaves
    ADD CONSTRAINT log_leaves_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.log_queue
    ADD CONSTRAINT log_queue_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.log_tiles
    ADD CONSTRAINT log_tiles_pkey PRIMARY KEY (level, number);
ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rule_sets
    ADD CONSTRAINT rule_sets_id_key UNIQUE (id);
ALTER TABLE ONLY public.rule_sets
    ADD CONSTRAINT rule_sets_pkey PRIMARY KEY (number);
CREATE INDEX bests_in_order ON public.bests USING btree (rule_set, board, day, demerit, entry);
CREATE INDEX hidden_names ON public.players USING btree (id) WHERE name_hidden;
CREATE INDEX live_games_by_owner ON public.live_games USING btree (epoch);
CREATE INDEX log_subjects ON public.log_leaves USING btree (subject);
ALTER TABLE ONLY public.audiences
    ADD CONSTRAINT audiences_epoch_fkey FOREIGN KEY (epoch) REFERENCES public.leases(epoch) ON DELETE CASCADE;
ALTER TABLE ONLY public.live_games
    ADD CONSTRAINT live_games_epoch_fkey FOREIGN KEY (epoch) REFERENCES public.leases(epoch) ON DELETE SET NULL;
