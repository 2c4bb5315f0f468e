openapi: 3.1.0
info:
  title: Encounter
  version: "1"
  description: >-
    The fight on the table of `encounter serve`, and its campaign. The key decides the view: the GM's, a seat's or,
    with none, the players', which is read-only. Later releases may add keys and refusal codes.
servers:
  - url: http://127.0.0.1:8642
security:
  - key: []
tags:
  - name: campaign
    description: Only when a campaign is served, and only with the GM's key.
paths:
  /api/state:
    get:
      operationId: getState
      summary: The fight as it stands.
      security: [{}, {key: []}]
      responses:
        "200":
          description: The state in this key's view.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/State"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "429": {$ref: "#/components/responses/Flood"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/feed:
    get:
      operationId: getFeed
      summary: The fight so far, and then each record as it is made.
      security: [{}, {key: []}]
      parameters:
        - name: follow
          in: query
          description: If false, the stream ends once the reader has caught up.
          schema: {type: boolean, default: true}
        - name: Last-Event-ID
          in: header
          description: The `id` of the last event that the reader had.
          schema: {type: string}
      responses:
        "200":
          description: >-
            Server-sent events. The `data` of each is a record of `event.schema.json`. One named
            `reset` says to forget all that came before: a whole fight follows it.
          content:
            text/event-stream: {}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Flood"}
  /api/choices:
    get:
      operationId: getChoices
      summary: A seat's legal commands, with its own modifiers.
      parameters:
        - name: target
          in: query
          description: Leave out those at anyone else.
          schema: {type: string}
          example: Thug
      responses:
        "200":
          description: The choices.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Choice"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Flood"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/do:
    post:
      operationId: do
      summary: Carry out one command.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [command]
              additionalProperties: false
              properties:
                command: {type: string}
                expect: {$ref: "#/components/schemas/Expect"}
            examples:
              stance: {value: {command: "Hero: defend parry"}}
              blow: {value: {command: "Hero: attack Thug"}}
              correction: {value: {command: "amend 2 hp=30"}}
              undo: {value: {command: undo}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "409": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Flood"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/roll:
    post:
      operationId: roll
      summary: Give the real die that the state's `need` asks for. The GM may give anyone's.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [faces]
              additionalProperties: false
              properties:
                faces: {type: string, description: "Each face, or their sum."}
                expect: {$ref: "#/components/schemas/Expect"}
            example: {faces: "7"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        "202": {$ref: "#/components/responses/Taken"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "409": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Flood"}
        "503": {$ref: "#/components/responses/Unusable"}
    delete:
      operationId: callOff
      summary: Give up the command that waits for a die. A seat can, until a die is rolled for it.
      responses:
        "202": {$ref: "#/components/responses/Taken"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "422": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Flood"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/party:
    get:
      operationId: getParty
      tags: [campaign]
      summary: The party, with all that has befallen it.
      responses:
        "200": {$ref: "#/components/responses/Party"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/party/do:
    post:
      operationId: doOnParty
      tags: [campaign]
      summary: Carry out one command on the party.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [command]
              additionalProperties: false
              properties:
                command: {type: string}
                expect: {$ref: "#/components/schemas/Expect"}
            example: {command: "add Doc body=7"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "409": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/party/settle:
    post:
      operationId: settle
      tags: [campaign]
      summary: Carry a pending difference forward, or leave it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fight, carry]
              additionalProperties: false
              properties:
                fight: {type: string, description: A fight's id.}
                carry: {type: boolean}
                same_people: {type: [boolean, "null"], description: "In a log from outside, those with our heroes' names are our heroes."}
            example: {fight: "5f1c", carry: true}
      responses:
        "200": {$ref: "#/components/responses/Party"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/party/gather:
    post:
      operationId: gather
      tags: [campaign]
      summary: Have the heroes pick up the weapons that they left in a fight.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fight]
              additionalProperties: false
              properties:
                fight: {type: string, description: A fight's id.}
            example: {fight: "5f1c"}
      responses:
        "200": {$ref: "#/components/responses/Party"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/fights:
    get:
      operationId: getFights
      tags: [campaign]
      summary: The campaign's fights, from the oldest.
      responses:
        "200": {$ref: "#/components/responses/Fights"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "503": {$ref: "#/components/responses/Unusable"}
    post:
      operationId: makeFight
      tags: [campaign]
      summary: Make a fight, and put it on the table unless `later`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, party]
              additionalProperties: false
              properties:
                title: {type: string}
                party: {type: array, items: {type: string}, description: The names of the heroes who are invited.}
                rules: {type: [string, "null"], description: "A bundled name, or `rules.toml`."}
                later: {type: [boolean, "null"]}
                script: {type: [array, "null"], items: {type: string}, description: Commands that add the foes.}
            example: {title: Ford, party: [], script: ["add Thug side=gang"]}
      responses:
        "200": {$ref: "#/components/responses/Fight"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/fights/rename:
    post:
      operationId: renameFight
      tags: [campaign]
      summary: Give a fight another title.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, title]
              additionalProperties: false
              properties:
                id: {type: string, description: A fight's id.}
                title: {type: string}
            example: {id: "5f1c", title: Mill}
      responses:
        "200": {$ref: "#/components/responses/Fight"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/fights/delete:
    post:
      operationId: deleteFight
      tags: [campaign]
      summary: Move a fight among the deleted. The party keeps what happened in it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              additionalProperties: false
              properties:
                id: {type: string, description: A fight's id.}
            example: {id: "5f1c"}
      responses:
        "200": {$ref: "#/components/responses/Deleted"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/fights/restore:
    post:
      operationId: restoreFight
      tags: [campaign]
      summary: Bring a deleted fight back.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [deleted]
              additionalProperties: false
              properties:
                deleted: {type: string}
            example: {deleted: deleted/Mill.msgpack}
      responses:
        "200": {$ref: "#/components/responses/Fight"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/table:
    post:
      operationId: putOnTable
      tags: [campaign]
      summary: Put a fight on the table.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              additionalProperties: false
              properties:
                id: {type: string, description: A fight's id.}
            example: {id: "5f1c"}
      responses:
        "200": {$ref: "#/components/responses/Fight"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unusable"}
  /api/seats:
    get:
      operationId: getSeats
      tags: [campaign]
      summary: The key of each living hero's seat.
      responses:
        "200": {$ref: "#/components/responses/Seats"}
        "401": {$ref: "#/components/responses/BadKey"}
        "403": {$ref: "#/components/responses/NotAllowed"}
        "503": {$ref: "#/components/responses/Unusable"}
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: What follows `key=` in the GM's address, or in a seat's link.
  responses:
    Done:
      description: What happened, in this key's view, with the `expect` to send next.
      content:
        application/json:
          schema:
            type: object
            required: [type, step, text, expect]
            properties:
              expect: {type: string}
            anyOf:
              - $ref: event.schema.json
              - description: The GM's undo, redo, mark, switch or amend.
                properties:
                  type: {enum: [undo, redo, mark, switch, amend]}
    Taken:
      description: It is taken, and there is no event to tell.
      content:
        application/json:
          schema:
            type: object
            required: [expect]
            properties:
              expect: {type: string}
    Party:
      description: The state of the party's log, the dead included, and what waits for the GM.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Party"}
    Fight:
      description: The fight.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Fight"}
    Fights:
      description: The fights.
      content:
        application/json:
          schema: {type: array, items: {$ref: "#/components/schemas/Fight"}}
    Deleted:
      description: The name by which to restore it.
      content:
        application/json:
          schema: {type: object, required: [deleted], properties: {deleted: {type: string}}}
    Seats:
      description: Keys by name.
      content:
        application/json:
          schema: {type: object, additionalProperties: {type: string}}
    BadKey:
      description: "`bad-key`: the key is missing, wrong or revoked."
      content: &refusal
        application/json:
          schema: {$ref: "#/components/schemas/Refusal"}
    NotAllowed:
      description: "`not-allowed`: it isn't this key's to do, or the request is another site's."
      content: *refusal
    Stale:
      description: "`stale`: the fight has moved on from `expect`."
      content: *refusal
    TooLarge:
      description: "`limit`: the body is over 16 KiB or, with the GM's key, 4 MiB."
      content: *refusal
    Refused:
      description: The request is malformed, or the rules refuse it.
      content: *refusal
    Flood:
      description: "`flood`: over 10 requests a second after a burst of 50, or over 32 open at once."
      content: *refusal
    Unusable:
      description: "`unusable`: the log is locked, damaged or can't be written."
      content: *refusal
  schemas:
    Expect:
      type: [string, "null"]
      description: From the last answer, unchanged. With it, a late or repeated request is refused.
    Refusal:
      type: object
      description: Nothing was written to the log.
      required: [code, message, hint]
      properties:
        code: {type: string}
        message: {type: string}
        hint: {type: string}
        need: {$ref: "#/components/schemas/Need"}
    Need:
      type: object
      required: [who, purpose, dice, faces, stakes]
      properties:
        who: {type: string}
        purpose: {type: string}
        dice: {type: string}
        faces: {type: array, items: {type: integer}, description: Those already given for it.}
        stakes: {type: string, description: Empty for a seat.}
    State:
      type: object
      required: [step, round, turn, ended, outcome, winner, order, combatants, ground, removed, expect, need]
      properties:
        step: {type: integer, minimum: 0}
        round: {type: integer, minimum: 0, description: 0 outside rounds.}
        turn: {type: [string, "null"]}
        ended: {type: boolean}
        outcome: {type: [string, "null"]}
        winner: {type: [string, "null"]}
        order: {type: array, items: {type: string}}
        combatants:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Combatant"}
        ground: {type: array, items: {type: string}}
        removed: {type: object, additionalProperties: {type: string}}
        expect: {$ref: "#/components/schemas/Expect"}
        need:
          description: The real die that this key can give now.
          oneOf: [{$ref: "#/components/schemas/Need"}, {type: "null"}]
        seat:
          type: object
          description: Only with a seat's key.
          required: [names, turn, waiting]
          properties:
            names: {type: array, items: {type: string}}
            turn: {type: [string, "null"], description: Whichever of them has the turn.}
            waiting: {type: boolean, description: Its own command waits for a real die.}
    Party:
      type: object
      required: [step, order, combatants, removed, pending, expect]
      properties:
        step: {type: integer, minimum: 0}
        order: {type: array, items: {type: string}}
        combatants:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Combatant"}
        removed: {type: object, additionalProperties: {type: string}, description: The retired.}
        pending:
          type: array
          items:
            type: object
            required: [fight, text]
            properties:
              fight: {type: string, description: The fight's id.}
              text: {type: string}
        expect: {$ref: "#/components/schemas/Expect"}
    Fight:
      type: object
      required: [id, title, on_table]
      properties:
        id: {type: string, description: It stays the same through a rename.}
        title: {type: string}
        on_table: {type: boolean}
    Combatant:
      type: object
      description: In the players' view, those of other sides have `health` in place of a sheet.
      required: [name, side, life, wits, posture, hold, weapons, hands, effects, contacts]
      properties:
        name: {type: string}
        side: {type: string}
        life: {type: string}
        wits: {type: string}
        posture: {type: string}
        hold: {type: string}
        weapons: {type: object, additionalProperties: {type: object}}
        hands: {type: array, items: {type: string}}
        effects: {type: array, items: {type: string}}
        contacts: {type: array, items: {type: string}}
        hp: {type: integer}
        max_hp: {type: integer}
        sta: {type: integer}
        max_sta: {type: integer}
        health: {enum: [unhurt, hurt, badly hurt, near death, down]}
      oneOf:
        - required: [hp, max_hp, sta, max_sta]
        - required: [health]
    Choice:
      type: object
      required: [command, verb, actor, target, check]
      properties:
        command: {type: string, description: Ready for `/api/do`.}
        verb: {type: string}
        actor: {type: [string, "null"]}
        target: {type: [string, "null"]}
        check:
          type: [object, "null"]
          required: [skill, base, modifiers, bonus]
          properties:
            skill: {type: string}
            base: {type: integer}
            bonus: {type: integer, description: The base with its modifiers.}
            modifiers:
              type: array
              items:
                type: object
                required: [rule, value, label]
                properties:
                  rule: {type: string}
                  value: {type: integer}
                  label: {type: string}
