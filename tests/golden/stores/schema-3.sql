-- A store of schema 3, with a match, two sealed games and a live game. schema-3-keys.json is its key ring.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO meta VALUES('key_ring_id','450057968a78f49f08e22f45cca28c736b69d3fe4f24603cbdccb1a64ba58a26');
INSERT INTO meta VALUES('checkpoint',replace('fairdelve/log/1dfd3699f3c2b636\n13\neQ2753MnPJ+jbP57VyjlPynHXjvRkxVYf0zZHQD6JUo=\n\n— fairdelve/log/1dfd3699f3c2b636 /+bSUXvMImfFKGJTRcLxcfqsa4YjvSWyV11OpXnCS5neNgpVViMTeChzTNy10bbgtyMZ5tVRl3sC+AEdHmhBqAVibQg=\n','\n',char(10)));
CREATE TABLE players (
  id TEXT PRIMARY KEY, name TEXT, last_game_id TEXT NOT NULL, ending_told INTEGER NOT NULL
, name_hidden INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO players VALUES('44ce27c57319d095980a7ac9db069f03','bot','a8cc5657d0e67163ecfd1add3fb422c7',1,0);
INSERT INTO players VALUES('71e19efb2b565823ec714db26bfcb100','bot 1','c7cbf7f07d127a9b2d767ddeff654050',1,0);
INSERT INTO players VALUES('c9f8c8d8033df7e6087368b8ae21de7a','sitter','b17ea2f2285fcc668dc09f91c27a234c',0,0);
INSERT INTO players VALUES('ef0f445513ff829d5e8117062714d8a8','bot 2','c7cbf7f07d127a9b2d767ddeff654050',1,0);
CREATE TABLE live_games (
  id TEXT NOT NULL UNIQUE,
  offer TEXT NOT NULL, offer_signature TEXT NOT NULL,
  game_proof TEXT NOT NULL, game_proof_signature TEXT NOT NULL,
  encrypted_seed TEXT NOT NULL,
  grace_block TEXT
, roster TEXT NOT NULL DEFAULT '', roster_signature TEXT NOT NULL DEFAULT '');
INSERT INTO live_games VALUES('b17ea2f2285fcc668dc09f91c27a234c','{"commitment":"3ffa0825a19871aac3aa44c25d917582eb0a00d2689145843426ec808356f1e7","gameId":"b17ea2f2285fcc668dc09f91c27a234c","issuedAt":1798522499229,"kind":"offer","rules":{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2000,"height":15,"idleLimitMs":600000,"maxDepth":1,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5"}','f8aa3fec7bf0a6e46b8b73553d9ef351ced02e30490f1ef9d726e82ea94166b43fa8add5321854846673942a79fe41787560d467f87d7604347e70bb0e409408','{"gameId":"b17ea2f2285fcc668dc09f91c27a234c","kind":"gameProof","layoutFingerprint":"fc083cb95f93c53bf5e35f695aa6eaa95ace0101bf0f0cfaa3bcc83151df04f3","layoutFingerprints":[{"depth":1,"fingerprint":"fc083cb95f93c53bf5e35f695aa6eaa95ace0101bf0f0cfaa3bcc83151df04f3","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"8d6bc689651e4a68fdefd1f6446d20dec0bf753703210c6fea50145dc4e92cc7","seats":[{"clientSeed":"seed","playerId":"c9f8c8d8033df7e6087368b8ae21de7a"}],"startBlock":null,"startedAt":1798522499234}','6ad055188fa651eff8b9cfc76ffa4e1f27249970c905efc29f88ec78f4693fcb60963187e612219878e295f61b14b495de9e1fc147544eee8d8efe7b612ce902','e3bd57318708ea5b93eda4d488ef2f07c4605b1f4db78aef4e21c7deca1becbbcb05715c8577b4219be83360497a8b93be7f30925e92fc9d655c40a325debfe6f98960fd90d7ee6ca4418c508e0d3cb1d45de503389cb40923e2f80d',NULL,'','');
CREATE TABLE journal (
  position INTEGER PRIMARY KEY,
  game_id TEXT NOT NULL, turn INTEGER NOT NULL, moves TEXT NOT NULL, accepted_at INTEGER NOT NULL
);
INSERT INTO journal VALUES(1,'c7cbf7f07d127a9b2d767ddeff654050',0,'UU',1798522481630);
INSERT INTO journal VALUES(2,'c7cbf7f07d127a9b2d767ddeff654050',1,'UR',1798522481730);
INSERT INTO journal VALUES(3,'c7cbf7f07d127a9b2d767ddeff654050',2,'UR',1798522481830);
INSERT INTO journal VALUES(4,'c7cbf7f07d127a9b2d767ddeff654050',3,'RR',1798522481930);
INSERT INTO journal VALUES(5,'c7cbf7f07d127a9b2d767ddeff654050',4,'RR',1798522482030);
INSERT INTO journal VALUES(6,'c7cbf7f07d127a9b2d767ddeff654050',5,'RR',1798522482130);
INSERT INTO journal VALUES(7,'c7cbf7f07d127a9b2d767ddeff654050',6,'RR',1798522482230);
INSERT INTO journal VALUES(8,'c7cbf7f07d127a9b2d767ddeff654050',7,'RR',1798522482330);
INSERT INTO journal VALUES(9,'c7cbf7f07d127a9b2d767ddeff654050',8,'RR',1798522482430);
INSERT INTO journal VALUES(10,'c7cbf7f07d127a9b2d767ddeff654050',9,'RR',1798522482530);
INSERT INTO journal VALUES(11,'c7cbf7f07d127a9b2d767ddeff654050',10,'RR',1798522482630);
INSERT INTO journal VALUES(12,'c7cbf7f07d127a9b2d767ddeff654050',11,'RR',1798522482730);
INSERT INTO journal VALUES(13,'c7cbf7f07d127a9b2d767ddeff654050',12,'RD',1798522482830);
INSERT INTO journal VALUES(14,'c7cbf7f07d127a9b2d767ddeff654050',13,'RD',1798522482930);
INSERT INTO journal VALUES(15,'c7cbf7f07d127a9b2d767ddeff654050',14,'DD',1798522483030);
INSERT INTO journal VALUES(16,'c7cbf7f07d127a9b2d767ddeff654050',15,'DD',1798522483130);
INSERT INTO journal VALUES(17,'c7cbf7f07d127a9b2d767ddeff654050',16,'DD',1798522483230);
INSERT INTO journal VALUES(18,'c7cbf7f07d127a9b2d767ddeff654050',17,'DD',1798522483330);
INSERT INTO journal VALUES(19,'c7cbf7f07d127a9b2d767ddeff654050',18,'DR',1798522483430);
INSERT INTO journal VALUES(20,'c7cbf7f07d127a9b2d767ddeff654050',19,'DR',1798522483530);
INSERT INTO journal VALUES(21,'10d25e900561235ff665476ea0fcb4f2',0,'L',1798522483700);
INSERT INTO journal VALUES(22,'10d25e900561235ff665476ea0fcb4f2',1,'D',1798522483907);
INSERT INTO journal VALUES(23,'10d25e900561235ff665476ea0fcb4f2',2,'D',1798522484107);
INSERT INTO journal VALUES(24,'10d25e900561235ff665476ea0fcb4f2',3,'D',1798522484309);
INSERT INTO journal VALUES(25,'10d25e900561235ff665476ea0fcb4f2',4,'D',1798522484509);
INSERT INTO journal VALUES(26,'10d25e900561235ff665476ea0fcb4f2',5,'L',1798522484709);
INSERT INTO journal VALUES(27,'10d25e900561235ff665476ea0fcb4f2',6,'L',1798522484909);
INSERT INTO journal VALUES(28,'10d25e900561235ff665476ea0fcb4f2',7,'L',1798522485112);
INSERT INTO journal VALUES(29,'10d25e900561235ff665476ea0fcb4f2',8,'L',1798522485318);
INSERT INTO journal VALUES(30,'10d25e900561235ff665476ea0fcb4f2',9,'L',1798522485517);
INSERT INTO journal VALUES(31,'10d25e900561235ff665476ea0fcb4f2',10,'L',1798522485718);
INSERT INTO journal VALUES(32,'10d25e900561235ff665476ea0fcb4f2',11,'R',1798522485923);
INSERT INTO journal VALUES(33,'10d25e900561235ff665476ea0fcb4f2',12,'R',1798522486131);
INSERT INTO journal VALUES(34,'10d25e900561235ff665476ea0fcb4f2',13,'R',1798522486335);
INSERT INTO journal VALUES(35,'10d25e900561235ff665476ea0fcb4f2',14,'R',1798522486536);
INSERT INTO journal VALUES(36,'10d25e900561235ff665476ea0fcb4f2',15,'R',1798522486736);
INSERT INTO journal VALUES(37,'10d25e900561235ff665476ea0fcb4f2',16,'R',1798522486936);
INSERT INTO journal VALUES(38,'10d25e900561235ff665476ea0fcb4f2',17,'R',1798522487136);
INSERT INTO journal VALUES(39,'10d25e900561235ff665476ea0fcb4f2',18,'R',1798522487346);
INSERT INTO journal VALUES(40,'10d25e900561235ff665476ea0fcb4f2',19,'R',1798522487549);
INSERT INTO journal VALUES(41,'10d25e900561235ff665476ea0fcb4f2',20,'U',1798522487762);
INSERT INTO journal VALUES(42,'10d25e900561235ff665476ea0fcb4f2',21,'R',1798522487971);
INSERT INTO journal VALUES(43,'10d25e900561235ff665476ea0fcb4f2',22,'R',1798522488185);
INSERT INTO journal VALUES(44,'10d25e900561235ff665476ea0fcb4f2',23,'R',1798522488393);
INSERT INTO journal VALUES(45,'10d25e900561235ff665476ea0fcb4f2',24,'R',1798522488586);
INSERT INTO journal VALUES(46,'10d25e900561235ff665476ea0fcb4f2',25,'R',1798522488795);
INSERT INTO journal VALUES(47,'10d25e900561235ff665476ea0fcb4f2',26,'R',1798522489001);
INSERT INTO journal VALUES(48,'10d25e900561235ff665476ea0fcb4f2',27,'R',1798522489197);
INSERT INTO journal VALUES(49,'10d25e900561235ff665476ea0fcb4f2',28,'U',1798522489411);
INSERT INTO journal VALUES(50,'10d25e900561235ff665476ea0fcb4f2',29,'R',1798522489613);
INSERT INTO journal VALUES(51,'10d25e900561235ff665476ea0fcb4f2',30,'R',1798522489827);
INSERT INTO journal VALUES(52,'10d25e900561235ff665476ea0fcb4f2',31,'R',1798522490037);
INSERT INTO journal VALUES(53,'10d25e900561235ff665476ea0fcb4f2',32,'R',1798522490235);
INSERT INTO journal VALUES(54,'10d25e900561235ff665476ea0fcb4f2',33,'R',1798522490434);
INSERT INTO journal VALUES(55,'10d25e900561235ff665476ea0fcb4f2',34,'R',1798522490635);
INSERT INTO journal VALUES(56,'10d25e900561235ff665476ea0fcb4f2',35,'R',1798522490838);
INSERT INTO journal VALUES(57,'10d25e900561235ff665476ea0fcb4f2',36,'D',1798522491038);
INSERT INTO journal VALUES(58,'a8cc5657d0e67163ecfd1add3fb422c7',0,'R',1798522491240);
INSERT INTO journal VALUES(59,'a8cc5657d0e67163ecfd1add3fb422c7',1,'R',1798522491443);
INSERT INTO journal VALUES(60,'a8cc5657d0e67163ecfd1add3fb422c7',2,'R',1798522491645);
INSERT INTO journal VALUES(61,'a8cc5657d0e67163ecfd1add3fb422c7',3,'R',1798522491846);
INSERT INTO journal VALUES(62,'a8cc5657d0e67163ecfd1add3fb422c7',4,'R',1798522492049);
INSERT INTO journal VALUES(63,'a8cc5657d0e67163ecfd1add3fb422c7',5,'R',1798522492249);
INSERT INTO journal VALUES(64,'a8cc5657d0e67163ecfd1add3fb422c7',6,'R',1798522492450);
INSERT INTO journal VALUES(65,'a8cc5657d0e67163ecfd1add3fb422c7',7,'R',1798522492652);
INSERT INTO journal VALUES(66,'a8cc5657d0e67163ecfd1add3fb422c7',8,'R',1798522492857);
INSERT INTO journal VALUES(67,'a8cc5657d0e67163ecfd1add3fb422c7',9,'D',1798522493057);
INSERT INTO journal VALUES(68,'a8cc5657d0e67163ecfd1add3fb422c7',10,'D',1798522493272);
INSERT INTO journal VALUES(69,'a8cc5657d0e67163ecfd1add3fb422c7',11,'D',1798522493472);
INSERT INTO journal VALUES(70,'a8cc5657d0e67163ecfd1add3fb422c7',12,'D',1798522493675);
INSERT INTO journal VALUES(71,'a8cc5657d0e67163ecfd1add3fb422c7',13,'D',1798522493879);
INSERT INTO journal VALUES(72,'a8cc5657d0e67163ecfd1add3fb422c7',14,'D',1798522494079);
INSERT INTO journal VALUES(73,'a8cc5657d0e67163ecfd1add3fb422c7',15,'L',1798522494279);
INSERT INTO journal VALUES(74,'a8cc5657d0e67163ecfd1add3fb422c7',16,'L',1798522494479);
INSERT INTO journal VALUES(75,'a8cc5657d0e67163ecfd1add3fb422c7',17,'D',1798522494679);
INSERT INTO journal VALUES(76,'a8cc5657d0e67163ecfd1add3fb422c7',18,'D',1798522494879);
INSERT INTO journal VALUES(77,'a8cc5657d0e67163ecfd1add3fb422c7',19,'R',1798522495081);
INSERT INTO journal VALUES(78,'a8cc5657d0e67163ecfd1add3fb422c7',20,'R',1798522495281);
INSERT INTO journal VALUES(79,'a8cc5657d0e67163ecfd1add3fb422c7',21,'R',1798522495486);
INSERT INTO journal VALUES(80,'a8cc5657d0e67163ecfd1add3fb422c7',22,'R',1798522495687);
INSERT INTO journal VALUES(81,'a8cc5657d0e67163ecfd1add3fb422c7',23,'R',1798522495887);
INSERT INTO journal VALUES(82,'a8cc5657d0e67163ecfd1add3fb422c7',24,'R',1798522496089);
INSERT INTO journal VALUES(83,'a8cc5657d0e67163ecfd1add3fb422c7',25,'U',1798522496290);
INSERT INTO journal VALUES(84,'a8cc5657d0e67163ecfd1add3fb422c7',26,'R',1798522496490);
INSERT INTO journal VALUES(85,'a8cc5657d0e67163ecfd1add3fb422c7',27,'R',1798522496690);
INSERT INTO journal VALUES(86,'a8cc5657d0e67163ecfd1add3fb422c7',28,'R',1798522496890);
INSERT INTO journal VALUES(87,'a8cc5657d0e67163ecfd1add3fb422c7',29,'U',1798522497092);
INSERT INTO journal VALUES(88,'a8cc5657d0e67163ecfd1add3fb422c7',30,'U',1798522497292);
INSERT INTO journal VALUES(89,'a8cc5657d0e67163ecfd1add3fb422c7',31,'U',1798522497493);
INSERT INTO journal VALUES(90,'b17ea2f2285fcc668dc09f91c27a234c',0,'W',1798522499250);
INSERT INTO journal VALUES(91,'b17ea2f2285fcc668dc09f91c27a234c',1,'W',1798522499252);
INSERT INTO journal VALUES(92,'b17ea2f2285fcc668dc09f91c27a234c',2,'W',1798522499253);
INSERT INTO journal VALUES(93,'b17ea2f2285fcc668dc09f91c27a234c',3,'W',1798522499253);
INSERT INTO journal VALUES(94,'b17ea2f2285fcc668dc09f91c27a234c',4,'W',1798522499254);
CREATE TABLE kept_turns (
  game_id TEXT NOT NULL, turn INTEGER NOT NULL, moves TEXT NOT NULL, accepted_at INTEGER NOT NULL,
  PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;
CREATE TABLE finished_games (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE, outcome TEXT NOT NULL, ended_at INTEGER NOT NULL,
  summary TEXT NOT NULL, proof TEXT NOT NULL
);
INSERT INTO finished_games VALUES(1798522479000001,'c7cbf7f07d127a9b2d767ddeff654050','timeout',1798522483530,'{"endedAt":1798522483530,"gameId":"c7cbf7f07d127a9b2d767ddeff654050","generator":"rooms","mode":"race","ruleSet":"4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c","seats":[{"depth":1,"multiplierMilli":0,"outcome":"timeout","playerId":"ef0f445513ff829d5e8117062714d8a8","rank":1,"score":0,"treasure":false},{"depth":1,"multiplierMilli":0,"outcome":"timeout","playerId":"71e19efb2b565823ec714db26bfcb100","rank":2,"score":0,"treasure":true}],"startedAt":1798522481430}','{"format":"fairdelve-proof","version":1,"offer":{"body":{"commitment":"05fb580a69cf77e81689fe0245ed0e9be8dcb820791e0e08eb0b92dc64a55f25","gameId":"c7cbf7f07d127a9b2d767ddeff654050","issuedAt":1798522481386,"kind":"offer","rules":{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"countdownMs":100,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2100,"height":15,"idleLimitMs":600000,"maxDepth":1,"mode":"race","monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"tickLimit":20,"tickMs":100,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5"},"signature":"d0a940093628410b30e1d0af60f351729adaa572eb031508b339299d1fc031fa6c1ca4f6bf6101ea491788a99ad4de6133e350f3eb7ad8dd0629044c99aff808"},"roster":{"body":{"gameId":"c7cbf7f07d127a9b2d767ddeff654050","kind":"roster","offerHash":"7ec133df909df93599e3c38a562a80e57ef3e2ee5174907210004af184928d18","sealedAt":1798522481417,"seats":[{"playerId":"ef0f445513ff829d5e8117062714d8a8","seedHash":"721023471e2ae287fa06d3160d2af49a55669ab9aa2a8eaebe6672ef54469b21"},{"playerId":"71e19efb2b565823ec714db26bfcb100","seedHash":"8e0563c0e27cafaaa69e4b5c112cf2b9c4172d59d8234fdd18fb7e972f74beaf"}]},"signature":"0257d1134b233a0207ad5ef9fba022cfac45995dc230771961b44024ed700e68c76652600c0c221f47d72d09ad880e1b4a6f316b1a5febf960fef1048639c404"},"gameProof":{"body":{"gameId":"c7cbf7f07d127a9b2d767ddeff654050","kind":"gameProof","layoutFingerprint":"8ecbf1934368b5bfd5efb13b59a7d1062fb1056524f745f42c73a849ea56a441","layoutFingerprints":[{"depth":1,"fingerprint":"8ecbf1934368b5bfd5efb13b59a7d1062fb1056524f745f42c73a849ea56a441","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"7ec133df909df93599e3c38a562a80e57ef3e2ee5174907210004af184928d18","rosterHash":"5bd42ab5855db232799f6abcfc769abe545983e24ef86a666187bdec6c488a81","seats":[{"clientSeed":"42a1f5e9a1f82a73c5a85b2f74203e19","playerId":"ef0f445513ff829d5e8117062714d8a8"},{"clientSeed":"0233fff5148dbefcf3981d8a964760db","playerId":"71e19efb2b565823ec714db26bfcb100"}],"startBlock":null,"startedAt":1798522481430},"signature":"90a2b622efcab6e02510ae3584743e38b3ee0c09ddb82a695ad1551630ca916a42da28a66b7409184c21ec113083d33ef1f0870e74b61977114f1d2f2331a70f"},"result":{"body":{"endBlock":null,"endedAt":1798522483530,"gameId":"c7cbf7f07d127a9b2d767ddeff654050","gameProofHash":"94d14328309424bf4565d897f97ec167b5340888dfa1c75616a5802c694014a4","graceBlock":null,"kind":"result","seats":[{"depth":1,"moves":"UUURRRRRRRRRRRDDDDDD","multiplierMilli":0,"outcome":"timeout","rank":1,"score":0,"treasure":false},{"depth":1,"moves":"URRRRRRRRRRRDDDDDDRR","multiplierMilli":0,"outcome":"timeout","rank":2,"score":0,"treasure":true}],"serverSeed":"086feb081c1fa85ef027f793fb22467230bea87b3ba4bc4ba6ad3d98ff96c721"},"signature":"a5b474f4f768fc157b5a43b7b2f2866e8848ed24088e09011d078d178292f5fbb827827ef0c0b75e2e00c0e9efd532685f8547cc55d4298c32453334c28c3900"}}');
INSERT INTO finished_games VALUES(1798522479000002,'10d25e900561235ff665476ea0fcb4f2','escaped',1798522491038,'{"endedAt":1798522491038,"gameId":"10d25e900561235ff665476ea0fcb4f2","generator":"rooms","mode":null,"ruleSet":"3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4","seats":[{"depth":1,"multiplierMilli":3000,"outcome":"escaped","playerId":"44ce27c57319d095980a7ac9db069f03","score":0,"treasure":true}],"startedAt":1798522483697}','{"format":"fairdelve-proof","version":1,"offer":{"body":{"commitment":"cdfce3cd5ea24e3e3cc3fdaef1a873492414f6a8f60c4e00f4688a985f374f8a","gameId":"10d25e900561235ff665476ea0fcb4f2","issuedAt":1798522483655,"kind":"offer","rules":{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2000,"height":15,"idleLimitMs":600000,"maxDepth":1,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5"},"signature":"49cd7b0af3cfa3c5d9644416fc6cd7c62ad7a079faffce3928040a7ae0359d69ad47297ebbc667fc2a3fc9c917a2e683cef13c70499eb272771d632f2cdb5f0c"},"roster":{"body":{"gameId":"10d25e900561235ff665476ea0fcb4f2","kind":"roster","offerHash":"fc72642bc1b6b7ba9983eb73c3d6b03e5cca8b911ef00d9233ce7de886f2a126","sealedAt":1798522483693,"seats":[{"playerId":"44ce27c57319d095980a7ac9db069f03","seedHash":"79e1d7efa76f902f3d1a052a30c2abdc73b17570a92ca4573d9e218c8f0635be"}]},"signature":"88f6691a32ebf28aa4ac7bfd7943c58c509f32df419ae3b589754a720a93352d66ee797115c78411fc81b5bee23dec39f1cc50805947fde9a21f204d174cd90d"},"gameProof":{"body":{"gameId":"10d25e900561235ff665476ea0fcb4f2","kind":"gameProof","layoutFingerprint":"fd08034d38bb3386d523db61477ebe87bcfb0664607f214c93bab36963ca6780","layoutFingerprints":[{"depth":1,"fingerprint":"fd08034d38bb3386d523db61477ebe87bcfb0664607f214c93bab36963ca6780","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"fc72642bc1b6b7ba9983eb73c3d6b03e5cca8b911ef00d9233ce7de886f2a126","rosterHash":"ef4c93f834919b9eeefb3efd4837039c820f1d28b6c21e877318c14a1e146578","seats":[{"clientSeed":"5b3abbe1c43243fba7f845393e909e09","playerId":"44ce27c57319d095980a7ac9db069f03"}],"startBlock":null,"startedAt":1798522483697},"signature":"916bddfd8cc71b92f6bf49b1c96d27b9786f327eb10bef54b5f864b9ea9a61ba8efe8ca7e9d43e3cda06465fe08ebed07ce79edf3bff0377d4d26df9a2948a09"},"result":{"body":{"endBlock":null,"endedAt":1798522491038,"gameId":"10d25e900561235ff665476ea0fcb4f2","gameProofHash":"8bc2f97f663c7c75497dc04dc91275d69217940a6afa4095c62850f43b45729b","graceBlock":null,"kind":"result","seats":[{"depth":1,"moves":"LDDDDLLLLLLRRRRRRRRRURRRRRRRURRRRRRRD","multiplierMilli":3000,"outcome":"escaped","score":0,"treasure":true}],"serverSeed":"8ef048d461baaa229364d52925806cf56a16895365f4cbd44f23ebb3b41134ea"},"signature":"0eb26f15a45cd04169d52c257cecb0503d09f27a98e237f9c44156726b4240c7bc10cf9076d3351d1d400d512e5c06b100f414636f13fd48f639444d7b48f90f"}}');
INSERT INTO finished_games VALUES(1798522479000003,'a8cc5657d0e67163ecfd1add3fb422c7','escaped',1798522497493,'{"endedAt":1798522497493,"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","generator":"rooms","mode":null,"ruleSet":"3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4","seats":[{"depth":1,"multiplierMilli":3000,"outcome":"escaped","playerId":"44ce27c57319d095980a7ac9db069f03","score":0,"treasure":true}],"startedAt":1798522491075}','{"format":"fairdelve-proof","version":1,"offer":{"body":{"commitment":"12c11d3463e129af46137afc764aa26006ae2cb4f6b4ddb2617a5ffeff24c671","gameId":"a8cc5657d0e67163ecfd1add3fb422c7","issuedAt":1798522491052,"kind":"offer","rules":{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2000,"height":15,"idleLimitMs":600000,"maxDepth":1,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30},"serverKey":"412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5"},"signature":"ec61d152dbef29518a95e058542913f6f838e1d96ffba28c9b0c489ffec3742aef2eb256475440c88248c03907ca613ae7bb5ad7c7f8381d830d8bf40eed9a06"},"roster":{"body":{"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","kind":"roster","offerHash":"e5d56ef50cddf28199178704596008aacf14a8aac4e1514f5db4e53903cfa030","sealedAt":1798522491056,"seats":[{"playerId":"44ce27c57319d095980a7ac9db069f03","seedHash":"f93a1e382f7b6940778ddbd83a93960ce7bf722927eda8aaba5ce5c221328485"}]},"signature":"3738add2d16220832df567feb6b495a3a11d7e9b97cdc2edf1aea2e489131ee38b7d5f7c2bc2a149418807daab0c86516375594b5bc1a83f263e58534766e00d"},"gameProof":{"body":{"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","kind":"gameProof","layoutFingerprint":"9e5105929169b1b4faa5e708e4dda5f57e53d7ac573d87094942168597282c38","layoutFingerprints":[{"depth":1,"fingerprint":"9e5105929169b1b4faa5e708e4dda5f57e53d7ac573d87094942168597282c38","fingerprintVersion":1,"generatorVersion":1}],"offerHash":"e5d56ef50cddf28199178704596008aacf14a8aac4e1514f5db4e53903cfa030","rosterHash":"3129f5fedb639a88bf34b9f835a940718e7e7a8724c572b0f69708dcb8edcf8a","seats":[{"clientSeed":"d0985e75bb6a7f829fe2f500f78960c7","playerId":"44ce27c57319d095980a7ac9db069f03"}],"startBlock":null,"startedAt":1798522491075},"signature":"95191d73c4c25d3abc4b54ef09ee670b513a5f4e71e9c3d5087becaca5a1201843827e36570e4c8f12afc21a6470627375794f0af42efab45bdc843f41cb9a09"},"result":{"body":{"endBlock":null,"endedAt":1798522497493,"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","gameProofHash":"25b9bfc56fd341fb03c3181f3d9dc92945b579b3cc7c8204d0fbcee347b516b4","graceBlock":null,"kind":"result","seats":[{"depth":1,"moves":"RRRRRRRRRDDDDDDLLDDRRRRRRURRRUUU","multiplierMilli":3000,"outcome":"escaped","score":0,"treasure":true}],"serverSeed":"c633603abbe6dc9a4a47af17b6c929a43e9e7e0dfea5e3ebea8f6c09cc458c17"},"signature":"b5f10c0e85bc887a6c13b55e06c2ca1d785bb7d2c5c5a23c011351ab5331e611552dcedb1855c4f875056d0aa57f3230a5042b6e27ae1ba8be4af7d5b6cf1a05"}}');
CREATE TABLE histories (
  player_id TEXT NOT NULL, position INTEGER NOT NULL, PRIMARY KEY (player_id, position)
) WITHOUT ROWID;
INSERT INTO histories VALUES('44ce27c57319d095980a7ac9db069f03',1798522479000002);
INSERT INTO histories VALUES('44ce27c57319d095980a7ac9db069f03',1798522479000003);
INSERT INTO histories VALUES('71e19efb2b565823ec714db26bfcb100',1798522479000001);
INSERT INTO histories VALUES('ef0f445513ff829d5e8117062714d8a8',1798522479000001);
CREATE TABLE rule_sets (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE, generator TEXT NOT NULL, mode TEXT,
  games INTEGER NOT NULL, last_position INTEGER NOT NULL, rules TEXT NOT NULL
);
INSERT INTO rule_sets VALUES(1,'4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c','rooms','race',1,1798522479000001,'{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"countdownMs":100,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2100,"height":15,"idleLimitMs":600000,"maxDepth":1,"mode":"race","monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"tickLimit":20,"tickMs":100,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30}');
INSERT INTO rule_sets VALUES(2,'3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4','rooms',NULL,2,1798522479000003,'{"blockSource":"none","blockTimeMs":300000,"chain":"WOW","corridorMax":5,"corridorMin":2,"deadEndsMilli":400,"dugPercentageMilli":250,"escapeMultiplierMilli":2000,"generator":"rooms","generatorVersion":1,"graceMs":2000,"height":15,"idleLimitMs":600000,"maxDepth":1,"monsterChaseMilli":600,"monsterDistanceMilli":765,"monsterSpeedMilli":0,"monsterVision":6,"moveCooldownMs":0,"revealMs":10000,"roomHeightMax":6,"roomHeightMin":3,"roomWidthMax":8,"roomWidthMin":4,"rulesVersion":1,"treasureDetour":12,"treasureExitDistanceMilli":300,"treasureMultiplierMilli":3000,"treasureRoomPositionMilli":500,"width":30}');
CREATE TABLE bests (
  rule_set INTEGER NOT NULL, board INTEGER NOT NULL, day INTEGER NOT NULL, player_id TEXT NOT NULL,
  demerit INTEGER NOT NULL, entry INTEGER NOT NULL, game_id TEXT NOT NULL, ended_at INTEGER NOT NULL,
  PRIMARY KEY (rule_set, board, day, player_id)
) WITHOUT ROWID;
INSERT INTO bests VALUES(2,0,-1,'44ce27c57319d095980a7ac9db069f03',6418,14388179832000024,'a8cc5657d0e67163ecfd1add3fb422c7',1798522497493);
INSERT INTO bests VALUES(2,0,20816,'44ce27c57319d095980a7ac9db069f03',6418,14388179832000024,'a8cc5657d0e67163ecfd1add3fb422c7',1798522497493);
CREATE TABLE log_queue (
  number INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, leaf TEXT NOT NULL, counts TEXT NOT NULL
);
CREATE TABLE log_leaves (
  position INTEGER PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, leaf TEXT NOT NULL
);
INSERT INTO log_leaves VALUES(0,'key','412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5','{"key":"412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5","kind":"key"}');
INSERT INTO log_leaves VALUES(1,'rules','4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c','{"hash":"4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c","kind":"rules"}');
INSERT INTO log_leaves VALUES(2,'roster','c7cbf7f07d127a9b2d767ddeff654050','{"gameId":"c7cbf7f07d127a9b2d767ddeff654050","hash":"5bd42ab5855db232799f6abcfc769abe545983e24ef86a666187bdec6c488a81","kind":"roster"}');
INSERT INTO log_leaves VALUES(3,'gameProof','c7cbf7f07d127a9b2d767ddeff654050','{"gameId":"c7cbf7f07d127a9b2d767ddeff654050","hash":"94d14328309424bf4565d897f97ec167b5340888dfa1c75616a5802c694014a4","kind":"gameProof"}');
INSERT INTO log_leaves VALUES(4,'result','c7cbf7f07d127a9b2d767ddeff654050','{"gameId":"c7cbf7f07d127a9b2d767ddeff654050","hash":"4bcb381d6632fe232d12fa4a8c81157465090a00db810648ba6f2c42a1f9fb9c","kind":"result","outcome":"timeout"}');
INSERT INTO log_leaves VALUES(5,'rules','3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4','{"hash":"3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4","kind":"rules"}');
INSERT INTO log_leaves VALUES(6,'roster','10d25e900561235ff665476ea0fcb4f2','{"gameId":"10d25e900561235ff665476ea0fcb4f2","hash":"ef4c93f834919b9eeefb3efd4837039c820f1d28b6c21e877318c14a1e146578","kind":"roster"}');
INSERT INTO log_leaves VALUES(7,'gameProof','10d25e900561235ff665476ea0fcb4f2','{"gameId":"10d25e900561235ff665476ea0fcb4f2","hash":"8bc2f97f663c7c75497dc04dc91275d69217940a6afa4095c62850f43b45729b","kind":"gameProof"}');
INSERT INTO log_leaves VALUES(8,'result','10d25e900561235ff665476ea0fcb4f2','{"gameId":"10d25e900561235ff665476ea0fcb4f2","hash":"9eeecd6bcd04db4d4ca52ee4ba921c1a4a4ee94ab60b0246143d5b0f818dfa3b","kind":"result","outcome":"escaped"}');
INSERT INTO log_leaves VALUES(9,'roster','a8cc5657d0e67163ecfd1add3fb422c7','{"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","hash":"3129f5fedb639a88bf34b9f835a940718e7e7a8724c572b0f69708dcb8edcf8a","kind":"roster"}');
INSERT INTO log_leaves VALUES(10,'gameProof','a8cc5657d0e67163ecfd1add3fb422c7','{"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","hash":"25b9bfc56fd341fb03c3181f3d9dc92945b579b3cc7c8204d0fbcee347b516b4","kind":"gameProof"}');
INSERT INTO log_leaves VALUES(11,'result','a8cc5657d0e67163ecfd1add3fb422c7','{"gameId":"a8cc5657d0e67163ecfd1add3fb422c7","hash":"fc1f30618aff54e952951914b3a769d843bf277e5252415adba99aff68e73d8d","kind":"result","outcome":"escaped"}');
INSERT INTO log_leaves VALUES(12,'gameProof','b17ea2f2285fcc668dc09f91c27a234c','{"gameId":"b17ea2f2285fcc668dc09f91c27a234c","hash":"932722ac8044b87c5ec5898ab829c47dd91549a688ce7b9443d3c95dd2de5c51","kind":"gameProof"}');
CREATE TABLE log_tiles (
  level INTEGER NOT NULL, number INTEGER NOT NULL, hashes BLOB NOT NULL, PRIMARY KEY (level, number)
);
INSERT INTO log_tiles VALUES(0,0,X'cf824976b4e86cee36b932b66a283c53b3abb7cc285b991612b047d6b9370be448722509842fde7434c661e59d8d0168ad43409ab455f35085dac32efa550a897871b6207f971eb19af9d7508d9d8b8bba8552d5dadfc22c0d2ddc87a3c39103e7a4afa03a7b6dd1ff9ac889c82ba4772577382e1b3240eec11d82bcd5d548f205ff9e9dfd4a55da04cea7099bc453d5c491474417f73edbaf0bb36dae3a767d160f944e3f4fe0274ff4778641921f874575989cadeb67eecd9d8c929d42faaa4d680b006e17eb7ff64810c02d84398d23cee2ed9251002653157d601ef15a07ac4ba3401a182784317646ae6781bc8450c2e930f8297cb6ff0c6a9fe3cbe1b15a02f9618e135a05daa3840a3f9d18690378758f9d742b044773fba80d0e961aa5d7a43bf899b02a775302a6945413f2bb4021db7a636ccbe53f816dabfe0653cbff1a1fb80c981a77e63b3976df9d1918174bd0d3cfc64c8a81fde875dfe37da8462ad195ec840456c278ae75f3ced3eddcdb623876e201f02b7edab7bf822dcce3a359936e2f38140619528144dc6e249c9017d7ae077fb7448d4283e87452');
CREATE TABLE log_counts (name TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO log_counts VALUES('begun',4);
INSERT INTO log_counts VALUES('games/3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4',2);
INSERT INTO log_counts VALUES('games/4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c',1);
INSERT INTO log_counts VALUES('key/412c771ee021bd378cd2e3b457345337f5e24cfaee6a1c241805ea521256b2d5',3);
INSERT INTO log_counts VALUES('outcome/escaped',2);
INSERT INTO log_counts VALUES('outcome/timeout',2);
INSERT INTO log_counts VALUES('returned/3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4',6000);
INSERT INTO log_counts VALUES('returned/4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c',0);
INSERT INTO log_counts VALUES('seats/3339e2e84da4bdd031bda08d10d5151cebd15431e38d3b3ac67ee3fb554f85f4',2);
INSERT INTO log_counts VALUES('seats/4fc6f74868283fec0cc4bdaf773bfe45e9089f9adbe67774a6e428be3bf64f7c',2);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('finished_games',1798522479000003);
CREATE INDEX hidden_names ON players (id) WHERE name_hidden;
CREATE VIEW shown_players AS SELECT id, iif(name_hidden, NULL, name) AS name FROM players;
CREATE INDEX bests_in_order ON bests (rule_set, board, day, demerit, entry, game_id, ended_at);
CREATE INDEX log_subjects ON log_leaves (subject);
COMMIT;
PRAGMA application_id = 1717857398;
PRAGMA user_version = 3;
