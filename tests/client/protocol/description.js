// Reads the documents in client/protocol, and checks values against their schemas.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { parse } from 'yaml';

const FOLDER = new URL('../../../client/protocol/', import.meta.url);
const documents = new Map();

export function read(file) {
  if (!documents.has(file)) documents.set(file, parse(readFileSync(new URL(file, FOLDER), 'utf8')));
  return documents.get(file);
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** A part of that file, with every `$ref` replaced by what it points to. */
export function resolved(file, node = read(file)) {
  if (Array.isArray(node)) return node.map((item) => resolved(file, item));
  if (node === null || typeof node !== 'object') return node;
  if (!node.$ref) return mapValues(node, (value) => resolved(file, value));
  const [otherFile, pointer = ''] = node.$ref.split('#');
  const target = pointer
    .split('/')
    .slice(1)
    .reduce((parent, key) => parent?.[key], read(otherFile || file));
  assert.ok(target, `${node.$ref} in ${file} points to nothing`);
  return resolved(otherFile || file, target);
}

/** The parts of an `allOf` as one object, since each would refuse the others' fields once it is closed. */
function merged({ allOf, ...schema }) {
  if (!allOf) return schema;
  const parts = allOf.map(merged);
  return {
    type: 'object',
    required: parts.flatMap(({ required = [] }) => required),
    properties: Object.assign({}, ...parts.map(({ properties }) => properties)),
  };
}

/** The same schema, but that it refuses any field which it doesn't describe. */
function closed(open) {
  const schema = merged(open);
  delete schema.definitions;
  delete schema.$schema;
  if (schema.items) schema.items = closed(schema.items);
  if (schema.oneOf) schema.oneOf = schema.oneOf.map(closed);
  if (schema.properties) {
    schema.properties = mapValues(schema.properties, closed);
    schema.additionalProperties ??= false;
  }
  return schema;
}

const ajv = new Ajv({ strict: true, strictRequired: false, code: { optimize: false } });
const validators = new WeakMap();

/** Throws unless the value fits the schema as it is published, and has no field that the schema lacks. */
export function assertFits(schema, value, what) {
  if (!validators.has(schema))
    validators.set(
      schema,
      [schema, closed(schema)].map((one) => ajv.compile(one)),
    );
  for (const validate of validators.get(schema)) {
    if (validate(value)) continue;
    const faults = validate.errors.map(
      ({ instancePath, message, params }) => `${instancePath} ${message} ${Object.values(params)}`,
    );
    assert.fail(`${what}: ${faults.join('; ')}`);
  }
}

export const fitsAsPublished = (schema, value) => ajv.validate(schema, value);

export const proofSchema = resolved('proof.schema.json');
export const { paths } = resolved('openapi.yaml');

const operations = Object.values(resolved('asyncapi.yaml').operations);
const payloadsOf = (messages) => new Map(messages.map(({ name, payload }) => [name, payload]));
const requests = operations.filter(({ action }) => action === 'receive');
const unasked = operations.filter(({ action }) => action === 'send').flatMap(({ messages }) => messages);

/** The schema of each type of message, by its direction as a record names it. */
export const messages = {
  sent: payloadsOf(requests.flatMap((request) => request.messages)),
  received: payloadsOf([...requests.flatMap(({ reply }) => reply.messages), ...unasked]),
};

export function assertMessage(direction, message) {
  const schema = messages[direction].get(message.type);
  assert.ok(schema, `${message.type} isn't described as ${direction}`);
  assertFits(schema, message, message.type);
}

/** Throws unless that type of message may answer that type of request, or without one may come unasked. */
export function assertAnswers(type, requestType) {
  const allowed = requestType
    ? requests.find((request) => request.messages[0].name === requestType).reply.messages
    : unasked;
  assert.ok(
    payloadsOf(allowed).has(type),
    `${type} isn't described as an answer to ${requestType ?? 'nothing'}`,
  );
}

export function assertProof(proof, what) {
  assertFits(proofSchema, proof, what);
  for (const { sent, received } of proof.record ?? []) {
    if (sent) assertMessage('sent', sent);
    // A record may leave out its copy of the proof.
    if (received)
      assertMessage('received', received.type === 'game_over' ? { proof, ...received } : received);
  }
}
