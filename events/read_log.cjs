// Fold an Encounter log to its final facts, with only @msgpack/msgpack: node read_log.cjs LOG

const { readFileSync } = require("node:fs");
const zlib = require("node:zlib");
const { decodeMulti } = require("@msgpack/msgpack");

// Older Node has no zlib.crc32, but a gzip stream ends with the checksum and then the size.
const crc32 = zlib.crc32 ?? ((bytes) => zlib.gzipSync(bytes).subarray(-8).readUInt32LE());

// The body of each whole frame. A torn tail is passed over, and damage is an error.
function* bodies(data) {
  const written = data.findLastIndex((byte) => byte !== 0) + 1;
  for (let at = 0; at + 16 <= written; ) {
    const [lengthSum, bodySum, length] = [2, 7, 12].map((place) => data.readUInt32BE(at + place));
    const marks = Buffer.from([0, 1, 6, 11].map((place) => data[at + place])).toString("hex");
    if (marks !== "93cecec6" || crc32(data.subarray(at + 12, at + 16)) !== lengthSum) {
      throw new Error(`damaged at byte ${at}`);
    }
    if (at + 16 + length > written) return;
    const body = data.subarray(at + 16, at + 16 + length);
    if (crc32(body) !== bodySum) throw new Error(`damaged at byte ${at}`);
    yield body;
    at += 16 + length;
  }
}

// Every fact of the fight as it stands, as [path, value].
function fold(data) {
  const [first, ...frames] = bodies(data);
  const [header] = first ? decodeMulti(first) : [];
  if (header?.format !== "encounter-log") throw new Error("not an Encounter log");
  if (![1, 2].includes(header.version)) {
    throw new Error("upgrade this reader: it knows versions 1 and 2");
  }

  const terms = [];
  const events = new Map();
  let head = 0;
  for (const body of frames) {
    for (const item of decodeMulti(body)) {
      if (Array.isArray(item)) {
        const [id, parent, changes] = item;
        events.set((head = id), { parent, changes });
      } else if (item !== true) {
        terms.push(...(item.terms ?? []));
        head = item.head ?? head;
      }
    }
  }

  const line = [];
  while (head) {
    const { parent, changes } = events.get(head);
    events.delete(head);
    line.push(changes);
    head = parent;
  }

  const facts = new Map();
  for (const changes of line.reverse()) {
    for (const [path, , value] of decodeMulti(changes)) {
      const [keys] = decodeMulti(terms[path]);
      facts.set(JSON.stringify(keys), [keys, value]);
    }
  }
  return [...facts.values()].filter(([, value]) => value !== null);
}

// No object has a prototype, since a combatant may be called "constructor".
function nested(facts) {
  const tree = Object.create(null);
  for (const [path, value] of facts) {
    let branch = tree;
    for (const parent of path.slice(0, -1)) branch = branch[parent] ??= Object.create(null);
    branch[path.at(-1)] = value;
  }
  return tree;
}

module.exports = { fold, nested };

if (require.main === module) {
  try {
    console.log(JSON.stringify(nested(fold(readFileSync(process.argv[2]))), null, 2));
  } catch (error) {
    console.error(`${process.argv[2]}: ${error.message}`);
    process.exitCode = 1;
  }
}
