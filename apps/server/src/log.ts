import { storeErrorIn } from '@onrecord/store/errors';
import { type DestinationStream, type Logger, pino } from 'pino';

/** An error's message may quote what someone sent, so only its type, code and place are logged. */
function describeError(error: unknown): Record<string, unknown> {
  const fromStore = storeErrorIn(error);
  if (fromStore) return { type: 'StoreError', message: fromStore.message };
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack
    ?.replace(error.message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    stack: frames?.slice(0, 8).map((line) => line.trim()),
  };
}

/** Log an error as `{ err }`, with a message of your own. */
export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino({ level, serializers: { err: describeError } }, destination);
}
