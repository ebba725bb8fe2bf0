import { createHash } from 'node:crypto';
import { type Answer, type Listener, listen } from '../loopback.ts';

// A stand-in for an embedding model, for tests and benchmarks. Nothing here needs the test runner.

export interface StandIn extends Listener {
  settings: Record<string, string>;
  /** Change these at any time. */
  dimensions: number;
  /** How much all its vectors have in common, which shifts and narrows its scale of similarity. */
  offset: number;
  /** Answers in its place, unless it returns nothing. */
  instead?(texts: string[]): Answer | undefined | Promise<Answer | undefined>;
}

/** All that it knows of meaning. Any other word is like itself alone. */
const ALIKE = [
  'dog puppy hound',
  'office workplace premises',
  'allow welcome permit',
  'price cost fee',
  'raise increase',
];
const FIRST_OF = new Map(ALIKE.flatMap((group) => group.split(' ').map((word) => [word, group])));
const directions = new Map<string, Int8Array>();

function directionOf(word: string, dimensions: number): Int8Array {
  const key = `${dimensions} ${FIRST_OF.get(word) ?? word}`;
  const direction =
    directions.get(key) ?? new Int8Array(createHash('shake128', { outputLength: dimensions }).update(key).digest());
  return directions.set(key, direction).get(key) as Int8Array;
}

function vectorOf(text: string, { dimensions, offset }: StandIn): number[] {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? ['nothing'];
  const vector = Array.from(directionOf(' ', dimensions), (value) => value * offset * Math.sqrt(words.length));
  for (const word of words) {
    const direction = directionOf(word, dimensions);
    for (let at = 0; at < dimensions; at++) vector[at] = (vector[at] as number) + (direction[at] as number) + 0.5;
  }
  return vector;
}

export async function startModel(dimensions = 384): Promise<StandIn> {
  const listener = await listen(async ({ path, body }) => {
    if (path !== '/v1/embeddings') return { status: 404 };
    const texts: string[] = JSON.parse(body).input;
    const data = (): object[] => texts.map((text, index) => ({ index, embedding: vectorOf(text, model) })).reverse();
    return (await model.instead?.(texts)) ?? JSON.stringify({ data: data() });
  });
  const settings = { EMBEDDINGS_URL: `${listener.url}/v1`, EMBEDDINGS_MODEL: 'stand-in' };
  const model: StandIn = { ...listener, settings, dimensions, offset: 0 };
  return model;
}
