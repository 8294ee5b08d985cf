$schema: http://json-schema.org/draft-07/schema#
title: What the WebSocket and the HTTP routes of fairdelve have in common

definitions:
  ServerInfo:
    type: object
    required: [protocol, serverKey, generators, modes]
    properties:
      protocol: { const: 1, description: The version of the protocol. }
      serverKey:
        $ref: proof.schema.json#/definitions/Key
        description: The key that signs new offers.
      formerKeys:
        type: array
        items: { $ref: proof.schema.json#/definitions/Key }
        description: The keys that signed before a rotation.
      generators:
        type: array
        items: { type: string }
        description: The kinds of dungeon on offer. The first is the default.
      modes:
        type: object
        additionalProperties: { type: array, items: { type: string } }
        description: For each mode of match on offer, its generators.

  Name:
    type: [string, 'null']
    description: The player’s name, or null if there is none to show.

  Player:
    type: object
    required: [playerId, name]
    properties:
      playerId: { $ref: proof.schema.json#/definitions/PlayerId }
      name: { $ref: '#/definitions/Name' }

  Place:
    type: object
    required: [x, y]
    properties:
      x:
        type: integer
        description: Grows to the right, from 0.
      y:
        type: integer
        description: Grows downwards, from 0.

  Position:
    type: array
    items: { type: integer }
    minItems: 2
    maxItems: 2
    description: A tile as [x, y].

  Heights:
    type: array
    items: { type: array, items: { type: integer } }
    description: The height of each tile in half metres, in the shape of rows. An unseen tile has 0.

  TileMap:
    description: A rectangle of tiles. The tile at (X, Y) is rows[Y - y][X - x].
    allOf:
      - $ref: '#/definitions/Place'
      - type: object
        required: [rows]
        properties:
          rows:
            type: array
            items: { type: string, pattern: '^[ #.,O=<>X$]*$' }
            description:
              'A space is unseen, # rock, . floor, a comma a bush, O furniture, = a stair, < the entrance, >
              the exit, X a safe exit and $ the treasure.'
          heights: { $ref: '#/definitions/Heights' }

  MonsterKind:
    type: string
    enum: [hunter, guard, mob, rival]
    description: Every kind but a rival can catch a player.

  Monster:
    allOf:
      - $ref: '#/definitions/Place'
      - type: object
        required: [kind]
        properties:
          kind: { $ref: '#/definitions/MonsterKind' }
          beat:
            type: array
            items: { $ref: '#/definitions/Position' }
            description: The tiles of a mob’s beat that are in sight.
          next:
            $ref: '#/definitions/Position'
            description: Where a mob stands after the next move, if that is in sight.

  LootFacts:
    type: object
    required: [kind, value, rarity]
    properties:
      kind: { type: string, enum: [drop, chest, meat] }
      value: { type: integer, description: What it adds to the score. }
      rarity: { type: string, enum: [common, rare, epic] }

  Loot:
    allOf:
      - $ref: '#/definitions/Place'
      - $ref: '#/definitions/LootFacts'

  Furniture:
    allOf:
      - $ref: '#/definitions/Place'
      - type: object
        required: [kind]
        properties: { kind: { type: string, description: What stands on the tile. } }

  Paint:
    description: 'A level’s colours, as #rrggbb.'
    type: object
    required: [wall, floor]
    properties: { wall: { type: string }, floor: { type: string } }

  Event:
    type: string
    enum: [treasure_found, loot_found, descend, escaped, extracted, monster_caught]
    description: What a move led to.

  View:
    description: What one seat sees on one turn.
    type: object
    required: [turn, depth, maxDepth, player, monsters, view]
    properties:
      turn:
        type: integer
        description: How many turns have been played. It is the number to put in the next move.
      depth: { type: integer, description: Counted from 1. Forget the map when it changes. }
      maxDepth: { type: integer, description: The number of levels. }
      player:
        allOf:
          - $ref: '#/definitions/Place'
          - type: object
            required: [hasTreasure]
            properties:
              hasTreasure: { type: boolean }
              score:
                type: integer
                description: The value of the loot carried, once there is any.
              hidden: { const: true, description: The player is in a bush. }
      monsters:
        type: array
        items: { $ref: '#/definitions/Monster' }
        description: Those in sight.
      view: { $ref: '#/definitions/TileMap', description: The tiles in sight. }
      loot:
        type: array
        items: { $ref: '#/definitions/Loot' }
        description: On a level with loot, the pieces in sight.
      turnsLeft: { type: integer, description: Where the level has a turn limit. }
      theme: { type: string, description: A name for the level’s look. }
      light: { type: integer, description: How far anyone in this room sees. }
      paint: { $ref: '#/definitions/Paint' }
      interior:
        type: array
        items: { $ref: '#/definitions/Furniture' }
        description: The furniture in sight.
      rivals:
        type: array
        items:
          allOf:
            - $ref: '#/definitions/Place'
            - type: object
              required: [seat]
              properties: { seat: { $ref: proof.schema.json#/definitions/SeatNumber } }
        description: In a match, the other seats that are in play and in sight.

  Standing:
    description: How a seat of a match is doing.
    type: object
    required: [depth, treasure, score, outcome, place]
    properties:
      depth: { type: integer }
      treasure: { type: boolean, description: Whether the seat holds the treasure. }
      score: { type: integer, description: What the seat would get by leaving. }
      outcome:
        oneOf:
          - $ref: proof.schema.json#/definitions/Outcome
          - type: 'null'
        description: Null while the seat is in play.
      place: { type: integer, description: Counted from 1. Seats can share one. }
