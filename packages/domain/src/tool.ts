import { z } from 'zod';
import { advertise, asSent, type InputSchema, readArguments } from './arguments.ts';
import type { Call } from './call.ts';
import type { Answer } from './replies/answer.ts';

/** The arguments as they arrived, which a write keeps in its event. */
export type Sent = Record<string, unknown>;

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  /** Teaches the agent when to call, and when not to. */
  description: string;
  input: Shape;
  writes: boolean;
  /** It can take something out of the team's sight, though never out of the history. */
  destructive?: boolean;
  /** Its reply already says what is due. */
  showsDue?: boolean;
  run(call: Call, input: z.output<z.ZodObject<Shape>>, sent: Sent): Promise<Answer>;
}

export interface Tool extends Omit<Definition<z.ZodRawShape>, 'input' | 'run'> {
  inputSchema: InputSchema;
  /** Validates the arguments before any connection is taken, and returns the work that is left. */
  prepare(sent: unknown): (call: Call) => Promise<Answer>;
}

export function defineTool<Shape extends z.ZodRawShape>({ input, run, ...about }: Definition<Shape>): Tool {
  const validator = z.object(input);
  const inputSchema = advertise(validator);
  return {
    ...about,
    inputSchema,
    prepare: (sent) => {
      const valid = readArguments(validator, inputSchema, sent);
      return (call) => run(call, valid, asSent(sent));
    },
  };
}
