import { TOOLS } from '@onrecord/domain/catalog';
import type { Tool } from '@onrecord/domain/tool';
import { z } from 'zod';
import { VERSION } from '../installation.ts';
import { FORMATS } from './download.ts';
import { EXPORT_QUERY, IMPORT_BODY, NUMBERS_QUERY } from './requests.ts';

type Described = Record<string, unknown>;

const texts = z.array(z.string());
const REPLY = z.looseObject({ message: z.string(), notes: texts.optional() });
const FAILURE = z.object({ error: z.string(), message: z.string().describe('The cause and the fix.') });
const IMPORT_REPORT = z.looseObject({
  imported: z.array(
    z.looseObject({
      file: z.string(),
      id: z.string().optional(),
      kind: z.string(),
      status: z.string(),
      summary: z.string(),
      on: z.string(),
    }),
  ),
  skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
  notes: texts,
});
const READINGS_REPORT = z.looseObject({
  readings: z.array(z.object({ metric: z.string(), on: z.string(), value: z.number() })),
  linked: texts,
  notes: texts,
});
const RESTORE_REPORT = z.object({ restored: z.record(z.string(), z.int()) });

const FAILURES = {
  400: 'The input is wrong. Nothing was written.',
  401: 'The token is missing, expired or revoked.',
  403: 'This person or token may not do that.',
  404: 'There is no such tool, or no such id in this organization.',
  409: "It doesn't fit what is on record now.",
  413: 'The request is too large.',
  429: 'Too many calls. See Retry-After.',
  503: 'The database is away. Repeating the call is safe.',
};

function schemaOf(type: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: 'input' });
  return schema;
}

function json(schema: object): Described {
  return { 'application/json': { schema } };
}

function parametersOf(query: z.ZodObject): Described[] {
  return Object.entries(schemaOf(query).properties ?? {}).map(([name, schema]) => ({ name, in: 'query', schema }));
}

function responses(content: Described): Described {
  const failures = Object.keys(FAILURES).map((status) => [status, { $ref: `#/components/responses/${status}` }]);
  return { 200: { description: 'Done.', content }, ...Object.fromEntries(failures) };
}

function post(operationId: string, summary: string, content: Described, reply: z.ZodType, more?: Described): Described {
  const requestBody = { required: true, content };
  return { post: { operationId, summary, ...more, requestBody, responses: responses(json(schemaOf(reply))) } };
}

function toolPath({ name, title, description, inputSchema }: Tool): [string, Described] {
  return [`/tools/${name}`, post(name, title, json(inputSchema), REPLY, { description })];
}

export function describeApi(publicUrl: string): Described & { paths: Record<string, Described> } {
  const csv = { 'text/csv': { schema: { type: 'string' } } };
  const failure = json(schemaOf(FAILURE));
  return {
    openapi: '3.1.0',
    info: { title: 'OnRecord', version: VERSION, description: "A team's record of decisions, proposals and numbers." },
    servers: [{ url: `${publicUrl}/api/v1` }],
    security: [{ bearer: [] }],
    paths: {
      ...Object.fromEntries(TOOLS.map(toolPath)),
      '/import': post('import', 'Import a folder of ADRs', json(schemaOf(IMPORT_BODY)), IMPORT_REPORT),
      '/numbers': post('numbers', 'Import readings from CSV', csv, READINGS_REPORT, {
        parameters: parametersOf(NUMBERS_QUERY),
      }),
      '/export': {
        get: {
          operationId: 'export',
          summary: 'Export the organization (admins)',
          parameters: parametersOf(EXPORT_QUERY),
          responses: responses(Object.fromEntries([...FORMATS.values()].map(({ type }) => [type, {}]))),
        },
      },
      '/restore': post(
        'restore',
        'Restore a JSON export into an empty organization (admins)',
        json({ type: 'object' }),
        RESTORE_REPORT,
      ),
    },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', description: 'An API token or an access token.' } },
      responses: Object.fromEntries(
        Object.entries(FAILURES).map(([status, description]) => [status, { description, content: failure }]),
      ),
    },
  };
}
