# Written by docs/generate.py.
openapi: 3.1.0
info: {title: Encounter, version: '1', description: 'The fight on the table of `encounter serve`, and
    its campaign; see docs/http.md. Later releases may add keys, values and refusal codes.'}
servers:
- {url: 'http://127.0.0.1:8642'}
security:
- key: []
paths:
  /api/bestiary:
    post:
      operationId: saveSheet
      summary: Save a combatant of the current fight to the bestiary. The reply names the new file.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [who]
              properties:
                who: {type: string}
                name:
                  type: [string, 'null']
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Told'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
    get:
      operationId: getBestiary
      summary: The name of each entry of the bestiary, by the id that a new fight's `foes` takes.
      description: It needs the GM's key.
      tags: [campaign]
      parameters:
      - name: rules
        in: query
        required: false
        schema: {type: string}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: string}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/branches:
    get:
      operationId: getBranches
      summary: Every line of the fight's history. The command `switch NUMBER` goes to one.
      description: It needs the GM's key.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Branch'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/choices:
    get:
      operationId: getChoices
      summary: The legal commands of a seat or, for the GM, of whoever is to act.
      description: It needs a key.
      parameters:
      - name: target
        in: query
        required: false
        schema: {type: string}
      - name: actor
        in: query
        required: false
        schema: {type: string}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Choice'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/do:
    post:
      operationId: do
      summary: Carry out one `command`, or a form's `fields`.
      description: It needs a key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                command:
                  type: [string, 'null']
                fields:
                  anyOf:
                  - type: object
                    additionalProperties: {type: string}
                  - {type: 'null'}
                expect:
                  type: [string, 'null']
              additionalProperties: false
            example: {command: 'Hero: attack Thug'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/export:
    get:
      operationId: export
      summary: 'A replay (`html`), a recap (`md`) or the `full` story, for the players unless `gm`.


        With `chart`, the GM''s replay shows the chance to win, which takes a while.'
      description: It needs the GM's key.
      parameters:
      - name: format
        in: query
        required: true
        schema: {type: string}
        example: md
      - name: gm
        in: query
        required: false
        schema: {type: boolean}
      - name: chart
        in: query
        required: false
        schema: {type: boolean}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Download'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/feed:
    get:
      operationId: getFeed
      summary: The fight so far and then, with `follow`, each record as it is made.
      description: It needs no key.
      security:
      - {}
      - key: []
      parameters:
      - name: follow
        in: query
        required: false
        schema: {type: boolean}
      - name: Last-Event-ID
        in: header
        schema: {type: string}
      responses:
        '200':
          description: Server-sent events. The `data` of each is a `FeedRecord`.
          content:
            text/event-stream: {}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights:
    get:
      operationId: getFights
      summary: The campaign's fights, from the oldest.
      description: It needs the GM's key.
      tags: [campaign]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Fight'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
    post:
      operationId: makeFight
      summary: 'Make a fight with these heroes, and put it on the table unless `later`.


        `foes` says how many come of each entry of the bestiary. They may be `hidden`.'
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, party]
              properties:
                title: {type: string}
                party:
                  type: array
                  items: {type: string}
                rules:
                  type: [string, 'null']
                later:
                  type: [boolean, 'null']
                foes:
                  anyOf:
                  - type: object
                    additionalProperties: {type: integer}
                  - {type: 'null'}
                hidden:
                  type: [boolean, 'null']
                script:
                  anyOf:
                  - type: array
                    items: {type: string}
                  - {type: 'null'}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Fight'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights/catch-up:
    post:
      operationId: catchUp
      summary: Bring a fight's heroes up to date with the party.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Party'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights/delete:
    post:
      operationId: deleteFight
      summary: Move a fight to the `deleted` folder. The party keeps what happened in it.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Deleted'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights/export:
    post:
      operationId: exportFights
      summary: Export the fights in `ids` as one file, in the same formats as `/api/export`.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids, format]
              properties:
                ids:
                  type: array
                  items: {type: string}
                format: {type: string}
                gm:
                  type: [boolean, 'null']
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Download'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights/rename:
    post:
      operationId: renameFight
      summary: Give a fight another title.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, title]
              properties:
                id: {type: string}
                title: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Fight'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/fights/restore:
    post:
      operationId: restoreFight
      summary: Bring a deleted fight back.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [deleted]
              properties:
                deleted: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Fight'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/forecast:
    get:
      operationId: getForecast
      summary: Each side's chance to win from here. It takes up to 30 seconds.
      description: It needs the GM's key.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Forecast'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/form:
    get:
      operationId: getForm
      summary: The form for a `command`. The GM may also ask for a `verb`, or for a `step` to amend.
      description: It needs a key.
      parameters:
      - name: command
        in: query
        required: false
        schema: {type: string}
        example: 'Hero: attack Thug'
      - name: verb
        in: query
        required: false
        schema: {type: string}
      - name: actor
        in: query
        required: false
        schema: {type: string}
      - name: target
        in: query
        required: false
        schema: {type: string}
      - name: step
        in: query
        required: false
        schema: {type: integer}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Form'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/import:
    post:
      operationId: importFile
      summary: Import a roster or a map's picture. The extension of `name` decides which.
      description: It needs the GM's key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, base64]
              properties:
                name: {type: string}
                base64: {type: string}
                options:
                  anyOf:
                  - type: object
                    additionalProperties: {type: string}
                  - {type: 'null'}
                dice:
                  anyOf:
                  - type: array
                    items: {type: string}
                  - {type: 'null'}
                expect:
                  type: [string, 'null']
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Told'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/invitations:
    get:
      operationId: getInvitations
      summary: For each hero who isn't at the table, the command that brings them in.
      description: It needs the GM's key.
      tags: [campaign]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: string}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/map:
    get:
      operationId: getMap
      summary: The map's picture, and the moves and area powers that `actor` can aim on it now.
      description: It needs a key.
      parameters:
      - name: actor
        in: query
        required: false
        schema: {type: string}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Pointing'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/network:
    post:
      operationId: letPhonesIn
      summary: Let other devices connect, until the server stops. Returns the URL for each host.
      description: It needs the GM's key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {}
              additionalProperties: false
            example: {}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: string}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/odds:
    get:
      operationId: getOdds
      summary: The exact odds of an action.
      description: It needs the GM's key.
      parameters:
      - name: command
        in: query
        required: true
        schema: {type: string}
        example: 'Hero: attack Thug'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Odds'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/party:
    get:
      operationId: getParty
      summary: The party, with all that has befallen it.
      description: It needs the GM's key.
      tags: [campaign]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Party'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/party/do:
    post:
      operationId: doOnParty
      summary: Carry out one command on the party.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [command]
              properties:
                command: {type: string}
                expect:
                  type: [string, 'null']
              additionalProperties: false
            example: {command: 'Hero: attack Thug'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/party/gather:
    post:
      operationId: gather
      summary: Have the heroes pick up the weapons that they left in a fight.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fight]
              properties:
                fight: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Party'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/party/rules:
    post:
      operationId: setRules
      summary: Put the party under other rules, which new fights then take.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [rules]
              properties:
                rules: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Party'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/party/settle:
    post:
      operationId: settle
      summary: Apply a fight's pending changes to the party if `carry`, or else leave them out.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fight, carry]
              properties:
                fight: {type: string}
                carry: {type: boolean}
                same_people:
                  type: [boolean, 'null']
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Party'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/preview:
    post:
      operationId: preview
      summary: Check a command and list its targets. For an amend, report what would change.
      description: It needs a key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                command:
                  type: [string, 'null']
                fields:
                  anyOf:
                  - type: object
                    additionalProperties: {type: string}
                  - {type: 'null'}
                dice:
                  anyOf:
                  - type: array
                    items: {type: string}
                  - {type: 'null'}
              additionalProperties: false
            example: {command: 'Hero: attack Thug'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Preview'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/roll:
    post:
      operationId: roll
      summary: Submit the awaited roll, as each face or their sum. The GM may roll for anyone.
      description: It needs a key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [faces]
              properties:
                faces: {type: string}
                expect:
                  type: [string, 'null']
              additionalProperties: false
            example: {faces: '7'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        '202':
          description: There is no event to tell.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Waits'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
    delete:
      operationId: callOff
      summary: Cancel the command that awaits a die. A seat may do so only before any die is rolled.
      description: It needs a key.
      responses:
        '202':
          description: There is no event to tell.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Waits'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/rosters:
    post:
      operationId: uploadRosters
      summary: Store rosters, sent as base64 by file name. The heroes in them join the party.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [files]
              properties:
                files:
                  type: object
                  additionalProperties: {type: string}
                rules:
                  type: [string, 'null']
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Told'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/seats:
    get:
      operationId: getSeats
      summary: The seats' keys, by name. In a campaign, those of the living heroes.
      description: It needs the GM's key.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: string}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
    post:
      operationId: changeSeats
      summary: Seat someone, revoke a seat's key, or `join` someone `to` another's seat.
      description: It needs the GM's key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                grant:
                  type: [string, 'null']
                revoke:
                  type: [string, 'null']
                join:
                  type: [string, 'null']
                to:
                  type: [string, 'null']
              additionalProperties: false
            example: {}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: string}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/show:
    get:
      operationId: show
      summary: One combatant, as text and as data. Of another side, a seat gets only what is visible.
      description: It needs a key.
      parameters:
      - name: name
        in: query
        required: true
        schema: {type: string}
        example: Hero
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sheet'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/state:
    get:
      operationId: getState
      summary: The fight as it stands or, for the GM, as it stood after a `step`.
      description: It needs no key.
      security:
      - {}
      - key: []
      parameters:
      - name: step
        in: query
        required: false
        schema: {type: integer}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/State'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/table:
    post:
      operationId: putOnTable
      summary: Put a fight on the table.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Fight'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
  /api/wounds:
    post:
      operationId: uploadWounds
      summary: Add Foundry's critical wounds, as base64 by file name, to the table for new fights.
      description: It needs the GM's key.
      tags: [campaign]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [files]
              properties:
                files:
                  type: object
                  additionalProperties: {type: string}
              additionalProperties: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Told'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
    delete:
      operationId: deleteWounds
      summary: Delete the campaign's own wound table. New fights then use the one in their rules.
      description: It needs the GM's key.
      tags: [campaign]
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Deleted'}
        4XX: {$ref: '#/components/responses/Refused'}
        '503': {$ref: '#/components/responses/Refused'}
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: 'What follows `key=` in the GM''s address, or in a
        seat''s link.'}
  responses:
    Refused:
      description: Nothing was written.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Refusal'}
  schemas:
    Action:
      type: object
      required: [verb, actor, target, success, weapon, defence, metres, total, bar]
      properties:
        verb: {type: string}
        actor: {type: string}
        target:
          type: [string, 'null']
        success:
          type: [boolean, 'null']
        weapon:
          type: [string, 'null']
        defence:
          type: [string, 'null']
        metres:
          type: [integer, 'null']
        total:
          type: [integer, 'null']
        bar:
          type: [integer, 'null']
    ActiveEffect:
      type: object
      required: [name, attack, defence, damage, rounds, by, secret, open_doses, heal, stats, skills, bonus,
        bane, absorb, uses, until, later, lasting, deals, location, bypass, checks, hands, cover, trait,
        fatal, toxicity, overdose, treat, then, days, days_rested, origin, note]
      properties:
        name: {type: string}
        attack: {type: integer}
        defence: {type: integer}
        damage: {type: integer}
        rounds:
          type: [integer, 'null']
        by:
          type: [string, 'null']
        secret: {type: boolean}
        open_doses:
          type: [string, 'null']
        heal: {type: integer}
        stats:
          type: [string, 'null']
        skills:
          type: [string, 'null']
        bonus: {type: integer}
        bane:
          type: [string, 'null']
        absorb: {type: integer}
        uses:
          type: [integer, 'null']
        until:
          type: [string, 'null']
        later:
          type: [string, 'null']
        lasting: {type: boolean}
        deals:
          type: [string, 'null']
        location:
          type: [string, 'null']
        bypass: {type: boolean}
        checks: {type: integer}
        hands: {type: integer}
        cover: {type: integer}
        trait: {type: boolean}
        fatal: {type: boolean}
        toxicity: {type: integer}
        overdose: {type: boolean}
        treat:
          type: [string, 'null']
        then:
          type: [string, 'null']
        days:
          type: [integer, 'null']
        days_rested: {type: integer}
        origin:
          type: [string, 'null']
        note:
          type: [string, 'null']
    AmendedStep:
      type: object
      required: [before, after, reason]
      properties:
        before: {$ref: '#/components/schemas/Event'}
        after:
          anyOf:
          - {$ref: '#/components/schemas/Event'}
          - {type: 'null'}
        reason: {type: string}
    Amendment:
      type: object
      required: [step, replayed, source, changed, differences, renamed, consequences, undone, type, way_back,
        text]
      properties:
        step: {type: integer}
        replayed: {type: integer}
        source: {type: integer}
        changed: {type: string}
        differences:
          type: array
          items: {$ref: '#/components/schemas/AmendedStep'}
        renamed:
          type: object
          additionalProperties: {type: string}
        consequences:
          type: array
          items: {$ref: '#/components/schemas/Consequence'}
        undone: {type: integer}
        type: {type: string}
        way_back: {type: string}
        text: {type: string}
    Area:
      type: object
      required: [order, label, size, breadth, shape, placed, range]
      properties:
        order:
          type: object
          additionalProperties: {type: string}
        label: {type: string}
        size: {type: number}
        breadth: {type: number}
        shape: {type: string}
        placed: {type: boolean}
        range:
          type: [number, 'null']
    Branch:
      type: object
      required: [number, parent, depth, fork_step, steps, first, last, ending, marks, now, amended_from,
        changed, current]
      properties:
        number: {type: integer}
        parent:
          type: [integer, 'null']
        depth: {type: integer}
        fork_step: {type: integer}
        steps: {type: integer}
        first: {type: string}
        last: {type: string}
        ending: {type: string}
        marks:
          type: object
          additionalProperties: {type: integer}
        now:
          type: [integer, 'null']
        amended_from:
          type: [integer, 'null']
        changed: {type: string}
        current: {type: boolean}
    CalledOff:
      type: object
      required: [actor, verb, target, power, why, time, text, dice]
      properties:
        actor:
          type: [string, 'null']
        verb:
          type: [string, 'null']
        target:
          type: [string, 'null']
        power:
          type: [string, 'null']
        why: {type: string}
        time: {type: string}
        text: {type: string}
        dice:
          type: array
          items: {$ref: '#/components/schemas/Die'}
    Change:
      type: object
      required: [path, old, new, trigger]
      properties:
        path:
          type: array
          items: {type: string}
        old: {type: string, contentMediaType: application/json}
        new: {type: string, contentMediaType: application/json}
        trigger:
          type: [string, 'null']
    Check:
      type: object
      required: [skill, base, modifiers, bonus]
      properties:
        skill: {type: string}
        base: {type: integer}
        modifiers:
          type: array
          items: {$ref: '#/components/schemas/Modifier'}
        bonus: {type: integer}
    Choice:
      type: object
      required: [command, verb, actor, target, check, warning]
      properties:
        command: {type: string}
        verb: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        check:
          anyOf:
          - {$ref: '#/components/schemas/Check'}
          - {type: 'null'}
        warning:
          type: [string, 'null']
        chance:
          type: [number, 'null']
    Combatant:
      type: object
      required: [name, seat, side, gender, shape, size_dm, x_dm, y_dm, z_dm, posture, hold, breath, attention,
        activity, wits, life, staggered, evading, surprised, readied, held_by, aim, aim_range, ignores_all,
        heeds, ignores, contacts, aimed_by, weapons, effects, x, y, z, holding, focus, hands, size]
      properties:
        name: {type: string}
        seat: {type: integer}
        side: {type: string}
        gender:
          type: [string, 'null']
          description: male, female, neuter
        shape:
          type: [string, 'null']
        size_dm: {type: integer}
        x_dm:
          type: [integer, 'null']
        y_dm:
          type: [integer, 'null']
        z_dm: {type: integer}
        posture: {type: string, description: 'standing, prone'}
        hold: {type: string, description: 'free, grappled, pinned'}
        breath: {type: string, description: 'breathing, choking'}
        attention: {type: string, description: 'alert, focused, ignoring'}
        activity: {type: string, description: 'ready, shooting, reloading'}
        wits: {type: string, description: 'clear, stunned, unconscious'}
        life: {type: string, description: 'alive, dying, dead'}
        staggered: {type: boolean}
        evading: {type: boolean}
        surprised: {type: boolean}
        readied: {type: boolean}
        held_by:
          type: [string, 'null']
        aim:
          type: [string, 'null']
        aim_range:
          type: [string, 'null']
        ignores_all: {type: boolean}
        heeds:
          type: array
          items: {type: string}
        ignores:
          type: array
          items: {type: string}
        contacts:
          type: array
          items: {type: string}
        aimed_by:
          type: array
          items: {type: string}
        hero:
          type: [string, 'null']
        hidden: {type: boolean}
        unshown: {type: boolean}
        was_seen: {type: boolean}
        mook: {type: boolean}
        alias:
          type: [string, 'null']
        untold:
          type: array
          items: {type: string}
        dice: {type: string, description: 'rolled, table'}
        ref: {type: integer}
        dex: {type: integer}
        body: {type: integer}
        spd: {type: integer}
        will: {type: integer}
        stats:
          type: object
          additionalProperties: {type: integer}
        skills:
          type: object
          additionalProperties: {type: integer}
        skill_stats:
          type: object
          additionalProperties: {type: string}
        pools:
          type: object
          additionalProperties: {type: integer}
        hp: {type: integer}
        max_hp: {type: integer}
        sta: {type: integer}
        max_sta: {type: integer}
        rec: {type: integer}
        stun: {type: integer}
        run: {type: integer}
        rate:
          type: [integer, 'null']
        threshold:
          type: [integer, 'null']
        vigor: {type: integer}
        tags:
          type: array
          items: {type: string}
        resists:
          type: array
          items: {type: string}
        vulnerable:
          type: array
          items: {type: string}
        immune:
          type: array
          items: {type: string}
        armour:
          type: object
          additionalProperties: {type: integer}
        natural:
          type: object
          additionalProperties: {type: integer}
        worn:
          type: object
          additionalProperties: {type: integer}
        weapons:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Weapon'}
        powers:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Power'}
        effects:
          type: array
          items: {type: string}
        notes:
          type: object
          additionalProperties: {type: string}
        ranges:
          type: object
          additionalProperties: {type: string}
        habit: {type: string, description: 'dodge, reposition, block, parry'}
        limit:
          type: [integer, 'null']
        initiative:
          type: [integer, 'null']
        declared:
          type: object
          additionalProperties: {type: string}
        tentative:
          type: object
          additionalProperties: {type: string}
        initiative_die:
          type: [string, 'null']
        initiative_kept: {type: boolean}
        tiebreak: {type: integer}
        passed_in: {type: integer}
        delayed: {type: boolean}
        readied_blows: {type: integer}
        struck:
          type: object
          additionalProperties: {type: integer}
        idle: {type: boolean}
        stance_used: {type: boolean}
        freely_used:
          type: array
          items: {type: string}
        defended_in: {type: integer}
        channelled: {type: integer}
        channelled_in: {type: integer}
        steady: {type: integer}
        stray:
          type: [string, 'null']
        stun_held: {type: integer}
        winded: {type: boolean}
        death_saves: {type: integer}
        x:
          type: [number, 'null']
        y:
          type: [number, 'null']
        z:
          type: [number, 'null']
        holding:
          type: [string, 'null']
        focus:
          type: [string, 'null']
        hands:
          type: array
          items: {type: string}
        size: {type: number}
        effect_terms:
          type: object
          additionalProperties: {$ref: '#/components/schemas/ActiveEffect'}
        health: {type: string}
    Consequence:
      type: object
      required: [who, fact, old, new]
      properties:
        who: {type: string}
        fact: {type: string}
        old:
          type: [integer, string]
        new:
          type: [integer, string]
    DamageTerm:
      type: object
      required: [rule, detail, times, value]
      properties:
        rule: {type: string}
        detail: {type: string}
        times:
          type: [number, 'null']
        value: {type: integer}
    Deleted:
      type: object
      required: [deleted]
      properties:
        deleted: {type: string}
    Die:
      type: object
      required: [who, purpose, faces]
      properties:
        who: {type: string}
        purpose: {type: string}
        faces:
          type: array
          items: {type: integer}
    Done:
      type: object
      required: [step, type, text, expect]
      properties:
        fight: {type: string}
        id: {type: integer}
        parent: {type: integer}
        step: {type: integer}
        time: {type: string, format: date-time}
        round: {type: integer}
        type: {type: string}
        command: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        success:
          type: [boolean, 'null']
        metres:
          type: [integer, 'null']
        forced: {type: boolean}
        seat:
          type: [string, 'null']
        rolls:
          type: array
          items: {$ref: '#/components/schemas/Roll'}
        checks:
          type: array
          items: {$ref: '#/components/schemas/RolledCheck'}
        harm:
          type: array
          items: {$ref: '#/components/schemas/Harm'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
        remarks:
          type: array
          items: {$ref: '#/components/schemas/Remark'}
        changes:
          type: array
          items: {$ref: '#/components/schemas/Change'}
        declared: {type: boolean}
        text: {type: string}
        head:
          type: [integer, 'null']
        tip:
          type: [integer, 'null']
        name:
          type: [string, 'null']
        revision:
          type: [string, 'null']
        replayed: {type: integer}
        source: {type: integer}
        changed: {type: string}
        differences:
          type: array
          items: {$ref: '#/components/schemas/AmendedStep'}
        renamed:
          type: object
          additionalProperties: {type: string}
        consequences:
          type: array
          items: {$ref: '#/components/schemas/Consequence'}
        undone: {type: integer}
        way_back: {type: string}
        expect: {type: string}
        need:
          anyOf:
          - {$ref: '#/components/schemas/Need'}
          - {type: 'null'}
        wait:
          anyOf:
          - {$ref: '#/components/schemas/Wait'}
          - {type: 'null'}
        called_off:
          anyOf:
          - {$ref: '#/components/schemas/CalledOff'}
          - {type: 'null'}
    Download:
      type: object
      required: [name, file]
      properties:
        name: {type: string}
        file: {type: string}
    Event:
      type: object
      required: [fight, id, parent, step, time, round, type, command, actor, target, success, metres,
        forced, rolls, checks, harm, actions, remarks, changes, declared, text]
      properties:
        fight: {type: string}
        id: {type: integer}
        parent: {type: integer}
        step: {type: integer}
        time: {type: string, format: date-time}
        round: {type: integer}
        type: {type: string}
        command: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        success:
          type: [boolean, 'null']
        metres:
          type: [integer, 'null']
        forced: {type: boolean}
        seat:
          type: [string, 'null']
        rolls:
          type: array
          items: {$ref: '#/components/schemas/Roll'}
        checks:
          type: array
          items: {$ref: '#/components/schemas/RolledCheck'}
        harm:
          type: array
          items: {$ref: '#/components/schemas/Harm'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
        remarks:
          type: array
          items: {$ref: '#/components/schemas/Remark'}
        changes:
          type: array
          items: {$ref: '#/components/schemas/Change'}
        declared: {type: boolean}
        text: {type: string}
    FeedRecord:
      type: object
      required: [type]
      properties:
        fight: {type: string}
        id: {type: integer}
        parent: {type: integer}
        step: {type: integer}
        time: {type: string, format: date-time}
        round: {type: integer}
        type: {type: string}
        command: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        success:
          type: [boolean, 'null']
        metres:
          type: [integer, 'null']
        forced: {type: boolean}
        seat:
          type: [string, 'null']
        rolls:
          type: array
          items: {$ref: '#/components/schemas/Roll'}
        checks:
          type: array
          items: {$ref: '#/components/schemas/RolledCheck'}
        harm:
          type: array
          items: {$ref: '#/components/schemas/Harm'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
        remarks:
          type: array
          items: {$ref: '#/components/schemas/Remark'}
        changes:
          type: array
          items: {$ref: '#/components/schemas/Change'}
        declared: {type: boolean}
        text: {type: string}
        head:
          type: [integer, 'null']
        tip:
          type: [integer, 'null']
        name:
          type: [string, 'null']
        revision:
          type: [string, 'null']
        expect:
          type: [string, 'null']
        need:
          anyOf:
          - {$ref: '#/components/schemas/Need'}
          - {type: 'null'}
        wait:
          anyOf:
          - {$ref: '#/components/schemas/Wait'}
          - {type: 'null'}
        called_off:
          anyOf:
          - {$ref: '#/components/schemas/CalledOff'}
          - {type: 'null'}
    Field:
      type: object
      required: [name, label, widget, value, offered, hint, required, least, skills, about, if_blank]
      properties:
        name: {type: string}
        label: {type: string}
        widget: {type: string}
        value: {type: string}
        offered:
          type: object
          additionalProperties: {type: string}
        hint: {type: string}
        required: {type: boolean}
        least:
          type: [integer, 'null']
        skills:
          type: object
          additionalProperties: {type: string}
        about:
          type: array
          items: {type: string}
        if_blank: {type: string}
    Fight:
      type: object
      required: [id, title, on_table]
      properties:
        id: {type: string}
        title: {type: string}
        on_table: {type: boolean}
    Forecast:
      type: object
      required: [runs, seed, step, attacks, confidence, draws, cut_off, wins, falls, intervals, rounds,
        tactics, first_win, first_draw]
      properties:
        runs: {type: integer}
        seed: {type: integer}
        step: {type: integer}
        attacks: {type: integer}
        confidence: {type: number}
        draws: {type: number}
        cut_off: {type: number}
        wins:
          type: object
          additionalProperties: {type: number}
        falls:
          type: object
          additionalProperties: {type: number}
        intervals:
          type: object
          additionalProperties:
            type: array
            items: {type: number}
        rounds: {$ref: '#/components/schemas/Rounds'}
        tactics:
          type: object
          additionalProperties: {type: string}
        first_win:
          type: object
          additionalProperties:
            type: [integer, 'null']
        first_draw:
          type: [integer, 'null']
    Form:
      type: object
      required: [title, hidden, fields]
      properties:
        title: {type: string}
        hidden:
          type: object
          additionalProperties: {type: string}
        fields:
          type: array
          items: {$ref: '#/components/schemas/Field'}
    Gait:
      type: object
      required: [order, label, key, limit]
      properties:
        order:
          type: object
          additionalProperties: {type: string}
        label: {type: string}
        key: {type: string}
        limit: {type: number}
        refusal: {type: string}
    Harm:
      type: object
      required: [source, target, pool, location, weapon, cause, critical, amount, absorbed]
      properties:
        source:
          type: [string, 'null']
        target: {type: string}
        pool: {type: string, description: 'hp, sta'}
        location:
          type: [string, 'null']
        weapon:
          type: [string, 'null']
        cause: {type: string}
        critical:
          type: [string, 'null']
        amount: {type: integer}
        absorbed: {type: integer}
        terms:
          type: array
          items: {$ref: '#/components/schemas/DamageTerm'}
    Modifier:
      type: object
      required: [rule, value, label]
      properties:
        rule: {type: string}
        value: {type: integer}
        label: {type: string}
    Need:
      type: object
      required: [who, purpose, kind, dice, title, so_far, goal, stakes, faces, begun, step]
      properties:
        who: {type: string}
        purpose: {type: string}
        kind: {type: string}
        dice: {type: string}
        title: {type: string}
        so_far: {type: string}
        goal: {type: string}
        stakes: {type: string}
        faces:
          type: array
          items: {type: integer}
        begun:
          type: array
          items: {type: integer}
        step:
          type: [integer, 'null']
    Odds:
      type: object
      required: [command, actor, target, success, checks, targets, toll, damage, drop, pool, text]
      properties:
        command: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        success: {type: number}
        checks:
          type: array
          items: {$ref: '#/components/schemas/Planned'}
        targets:
          type: array
          items: {$ref: '#/components/schemas/Prospect'}
        toll: {$ref: '#/components/schemas/Toll'}
        damage: {type: number}
        drop: {type: number}
        pool:
          type: [string, 'null']
        text: {type: string}
    Party:
      type: object
      required: [step, round, turn, ended, outcome, winner, limit, removed, move_left, action_left, map_width_dm,
        map_height_dm, map_square_dm, map_picture, reached, combatants, ground, map_hidden, blows_left,
        extra_left, extra_blows, escape_used, order, ground_weapons, pending, expect]
      properties:
        step: {type: integer}
        round: {type: integer}
        turn:
          type: [string, 'null']
        ended: {type: boolean}
        outcome:
          type: [string, 'null']
        winner:
          type: [string, 'null']
        limit:
          type: [integer, 'null']
        removed:
          type: object
          additionalProperties: {type: string}
        move_left: {type: boolean}
        action_left: {type: boolean}
        map_width_dm:
          type: [integer, 'null']
        map_height_dm:
          type: [integer, 'null']
        map_square_dm:
          type: [integer, 'null']
        map_picture:
          type: [string, 'null']
        reached:
          type: [integer, 'null']
        combatants:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Combatant'}
        ground:
          type: array
          items: {type: string}
        map_hidden: {type: boolean}
        blows_left: {type: integer}
        extra_left: {type: boolean}
        extra_blows: {type: integer}
        escape_used: {type: boolean}
        order:
          type: array
          items: {type: string}
        ground_weapons:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Weapon'}
        pending:
          type: array
          items: {$ref: '#/components/schemas/Pending'}
        expect: {type: string}
    Pending:
      type: object
      required: [fight, text]
      properties:
        fight: {type: string}
        text: {type: string}
    Planned:
      type: object
      required: [who, against, kind, skill, opposed, base, modifiers, difficulty]
      properties:
        who: {type: string}
        against:
          type: [string, 'null']
        kind: {type: string, description: 'attack, defence, escape, hold, shove, skill, save, initiative'}
        skill: {type: string}
        opposed: {type: boolean}
        base: {type: integer}
        modifiers:
          type: array
          items: {$ref: '#/components/schemas/Modifier'}
        difficulty:
          type: [integer, 'null']
    Pointing:
      type: object
      required: [picture, moves, areas]
      properties:
        picture:
          type: [string, 'null']
        moves:
          type: array
          items: {$ref: '#/components/schemas/Gait'}
        areas:
          type: array
          items: {$ref: '#/components/schemas/Area'}
    Power:
      type: object
      required: [name, damage, rating, nonlethal, skill, accuracy, deals, made_of, bane, inflicts, penetration,
        wear, bypass, bypass_worn, crushing, stun, against, takes, targets, cost, charges, max_charges,
        difficulty, healing, location, leaves, cures, per_point, chance_per_point, stun_step, stun_holds,
        aimable, per_margin, rounds, range, area]
      properties:
        name: {type: string}
        damage: {type: string}
        rating: {type: integer}
        nonlethal: {type: boolean}
        skill:
          type: [string, 'null']
        accuracy: {type: integer}
        deals:
          type: [string, 'null']
        made_of:
          type: [string, 'null']
        bane:
          type: [string, 'null']
        inflicts:
          type: [string, 'null']
        penetration: {type: integer}
        wear:
          type: [string, 'null']
        bypass: {type: boolean}
        bypass_worn: {type: boolean}
        crushing: {type: boolean}
        stun:
          type: [integer, 'null']
        against:
          type: [string, 'null']
        takes: {type: string, description: 'action, move, turn, free'}
        targets: {type: string}
        cost:
          type: [string, 'null']
        charges:
          type: [integer, 'null']
        max_charges:
          type: [integer, 'null']
        difficulty:
          type: [integer, 'null']
        healing:
          type: [string, 'null']
        location:
          type: [string, 'null']
        leaves:
          type: [string, 'null']
        cures:
          type: [string, 'null']
        per_point: {type: boolean}
        chance_per_point: {type: boolean}
        stun_step: {type: integer}
        stun_holds: {type: boolean}
        aimable: {type: boolean}
        per_margin: {type: integer}
        rounds:
          type: [string, 'null']
        range:
          type: [integer, 'null']
        area:
          type: [string, 'null']
    Preview:
      type: object
      required: [command, verb, actor, target, check, warning, targets]
      properties:
        command: {type: string}
        verb: {type: string}
        actor:
          type: [string, 'null']
        target:
          type: [string, 'null']
        check:
          anyOf:
          - {$ref: '#/components/schemas/Check'}
          - {type: 'null'}
        warning:
          type: [string, 'null']
        chance:
          type: [number, 'null']
        targets:
          type: array
          items: {type: string}
        amendment: {$ref: '#/components/schemas/Amendment'}
    Prospect:
      type: object
      required: [target, success, damage, drop, pool, healing, conditions, wounds]
      properties:
        target: {type: string}
        success: {type: number}
        damage: {type: number}
        drop: {type: number}
        pool:
          type: [string, 'null']
        healing:
          type: [number, 'null']
        conditions:
          type: object
          additionalProperties: {type: number}
        wounds:
          type: array
          items: {type: string}
    Refusal:
      type: object
      required: [code, message, hint]
      properties:
        code: {type: string}
        message: {type: string}
        hint: {type: string}
        need: {$ref: '#/components/schemas/Need'}
        kept: {type: boolean}
    Remark:
      type: object
      required: [kind, who, other, what, detail, number]
      properties:
        kind: {type: string}
        who:
          type: [string, 'null']
        other:
          type: [string, 'null']
        what:
          type: [string, 'null']
        detail:
          type: [string, 'null']
        number:
          type: [integer, 'null']
    Roll:
      type: object
      required: [who, purpose, dice, typed, die]
      properties:
        who: {type: string}
        purpose: {type: string}
        dice:
          type: array
          items: {type: integer}
        typed: {type: boolean}
        risk:
          type: [string, 'null']
        chance:
          type: [integer, 'null']
        die: {type: string}
    RolledCheck:
      type: object
      required: [who, against, kind, skill, opposed, base, modifiers, difficulty, die, typed, total, dice]
      properties:
        who: {type: string}
        against:
          type: [string, 'null']
        kind: {type: string, description: 'attack, defence, escape, hold, shove, skill, save, initiative'}
        skill: {type: string}
        opposed: {type: boolean}
        base: {type: integer}
        modifiers:
          type: array
          items: {$ref: '#/components/schemas/Modifier'}
        difficulty:
          type: [integer, 'null']
        die: {type: string}
        typed: {type: boolean}
        total: {type: integer}
        dice:
          type: array
          items: {type: integer}
    Rounds:
      type: object
      required: [median, least, most, mean, counts]
      properties:
        median: {type: integer}
        least: {type: integer}
        most: {type: integer}
        mean: {type: number}
        counts:
          type: object
          additionalProperties: {type: integer}
    Seat:
      type: object
      required: [names, turn, waiting]
      properties:
        names:
          type: array
          items: {type: string}
        turn:
          type: [string, 'null']
        waiting: {type: boolean}
    Sheet:
      type: object
      required: [text, combatant]
      properties:
        text: {type: string}
        combatant: {$ref: '#/components/schemas/Combatant'}
    State:
      type: object
      required: [step, round, turn, ended, outcome, winner, limit, removed, move_left, action_left, map_width_dm,
        map_height_dm, map_square_dm, map_picture, combatants, ground, blows_left, extra_left, extra_blows,
        escape_used, order, ground_weapons, expect, need, wait, called_off, fight]
      properties:
        step: {type: integer}
        round: {type: integer}
        turn:
          type: [string, 'null']
        ended: {type: boolean}
        outcome:
          type: [string, 'null']
        winner:
          type: [string, 'null']
        limit:
          type: [integer, 'null']
        removed:
          type: object
          additionalProperties: {type: string}
        move_left: {type: boolean}
        action_left: {type: boolean}
        map_width_dm:
          type: [integer, 'null']
        map_height_dm:
          type: [integer, 'null']
        map_square_dm:
          type: [integer, 'null']
        map_picture:
          type: [string, 'null']
        reached:
          type: [integer, 'null']
        combatants:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Combatant'}
        ground:
          type: array
          items: {type: string}
        map_hidden: {type: boolean}
        blows_left:
          type: [integer, 'null']
        extra_left:
          type: [boolean, 'null']
        extra_blows:
          type: [integer, 'null']
        escape_used:
          type: [boolean, 'null']
        order:
          type: array
          items: {type: string}
        ground_weapons:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Weapon'}
        expect:
          type: [string, 'null']
        need:
          anyOf:
          - {$ref: '#/components/schemas/Need'}
          - {type: 'null'}
        wait:
          anyOf:
          - {$ref: '#/components/schemas/Wait'}
          - {type: 'null'}
        called_off:
          anyOf:
          - {$ref: '#/components/schemas/CalledOff'}
          - {type: 'null'}
        fight: {type: string}
        seat: {$ref: '#/components/schemas/Seat'}
    Told:
      type: object
      required: [text]
      properties:
        text: {type: string}
    Toll:
      type: object
      required: [hp, overdosed, overdose]
      properties:
        hp: {type: integer}
        overdosed:
          type: array
          items: {type: string}
        overdose:
          type: [string, 'null']
    Wait:
      type: object
      required: [actor, verb, target, power, who, need, text]
      properties:
        actor:
          type: [string, 'null']
        verb:
          type: [string, 'null']
        target:
          type: [string, 'null']
        power:
          type: [string, 'null']
        who:
          type: [string, 'null']
        need:
          anyOf:
          - {$ref: '#/components/schemas/Need'}
          - {type: 'null'}
        text: {type: string}
    Waits:
      type: object
      required: [expect, need, wait, called_off]
      properties:
        expect:
          type: [string, 'null']
        need:
          anyOf:
          - {$ref: '#/components/schemas/Need'}
          - {type: 'null'}
        wait:
          anyOf:
          - {$ref: '#/components/schemas/Wait'}
          - {type: 'null'}
        called_off:
          anyOf:
          - {$ref: '#/components/schemas/CalledOff'}
          - {type: 'null'}
    Weapon:
      type: object
      required: [name, kind, hands, hand, rank, state, x_dm, y_dm, z_dm, x, y, z]
      properties:
        name: {type: string}
        damage: {type: string}
        rating: {type: integer}
        nonlethal: {type: boolean}
        skill:
          type: [string, 'null']
        accuracy: {type: integer}
        deals:
          type: [string, 'null']
        made_of:
          type: [string, 'null']
        bane:
          type: [string, 'null']
        inflicts:
          type: [string, 'null']
        penetration: {type: integer}
        wear:
          type: [string, 'null']
        bypass: {type: boolean}
        bypass_worn: {type: boolean}
        crushing: {type: boolean}
        stun:
          type: [integer, 'null']
        against:
          type: [string, 'null']
        kind: {type: string}
        hands: {type: integer}
        hand: {type: integer}
        rank: {type: integer}
        state:
          type: [string, 'null']
          description: loaded, empty, reloading
        x_dm:
          type: [integer, 'null']
        y_dm:
          type: [integer, 'null']
        z_dm: {type: integer}
        missile: {type: integer}
        shots: {type: integer}
        reload: {type: integer}
        firearm: {type: boolean}
        shield: {type: boolean}
        reach: {type: boolean}
        strong: {type: boolean}
        flat: {type: boolean}
        range:
          type: [integer, 'null']
        reliability:
          type: [integer, 'null']
        worn: {type: integer}
        rate:
          type: [integer, 'null']
        loaded: {type: integer}
        ammo: {type: integer}
        progress: {type: integer}
        x:
          type: [number, 'null']
        y:
          type: [number, 'null']
        z:
          type: [number, 'null']
        broken: {type: boolean}
