import { sql } from 'drizzle-orm';
import {
  boolean,
  date,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { numbers } from './numbers.ts';
import { members } from './organizations.ts';
import { orgId, tenantPolicy } from './tenancy.ts';

export const KINDS = ['decision', 'proposal'] as const;
export const STATUSES = [
  'active',
  'replaced',
  'open',
  'decided',
  'dropped',
  'retracted',
  'suggested',
  'dismissed',
] as const;
export const DIRECTIONS = ['up', 'down'] as const;
export const VERDICTS = ['worked', 'mixed', 'failed', 'unclear'] as const;
export const CAUSES = ['wrong_way', 'failed'] as const;

export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];
export type Direction = (typeof DIRECTIONS)[number];
export type Verdict = (typeof VERDICTS)[number];
export type Cause = (typeof CAUSES)[number];

const waitingForNumber = sql`status = 'active' and verdict is null and unknown_metric is not null`;

export const records = pgTable(
  'records',
  {
    orgId: orgId(),
    id: text('id').notNull(),
    /** Counts the organization's records from 1, in the order they were written. */
    seq: integer('seq').notNull(),
    kind: text('kind', { enum: KINDS }).notNull(),
    status: text('status', { enum: STATUSES }).notNull(),
    /** Null for a suggestion, until a person accepts it. */
    authorId: text('author_id'),
    on: date('on').notNull(),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull(),

    summary: text('summary').notNull(),
    /** A hash of the summary that finds retries. Null where a retry must not match. */
    retryKey: text('retry_key'),
    why: text('why'),
    words: text('words'),
    /** On a decision, who is said to have decided. On a proposal, who should decide. */
    decider: text('decider'),
    deciderId: text('decider_id'),
    alternatives: jsonb('alternatives').$type<string[]>(),

    /** The goal as stated. The goal's text that people read adds the unknown number and any date kept in it. */
    goal: text('goal'),
    metric: text('metric'),
    unknownMetric: text('unknown_metric'),
    direction: text('direction', { enum: DIRECTIONS }),
    judgeBy: date('judge_by'),
    /** A good date that becomes `judgeBy` once there is a goal or a linked number to judge. */
    waitingJudgeBy: date('waiting_judge_by'),
    /** What was sent as a deadline and is no usable date. */
    judgeByAsTyped: text('judge_by_as_typed'),

    proposalId: text('proposal_id'),
    decisionId: text('decision_id'),
    /** The member who decided or dropped this proposal. */
    closedBy: text('closed_by'),
    /** Decisions whose closing of this proposal was undone. Their words never close it again. */
    reopenedFrom: jsonb('reopened_from').$type<string[]>(),
    reason: text('reason'),
    replaces: text('replaces'),
    replacedBy: text('replaced_by'),

    verdict: text('verdict', { enum: VERDICTS }),
    lesson: text('lesson'),

    /** For a suggestion: the decision it is about, and what raised it. */
    suggestedFor: text('suggested_for'),
    cause: text('cause', { enum: CAUSES }),

    /** The records whose text was copied into this one, so that erasing can follow it. */
    copiedFrom: jsonb('copied_from').$type<string[]>(),
    erased: boolean('erased').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.orgId, t.id] }),
    unique('records_seq').on(t.orgId, t.seq),
    index('records_timeline').on(t.orgId, t.on, t.seq),
    index('records_by_author').on(t.orgId, t.authorId, t.on, t.seq),
    index('records_by_status').on(t.orgId, t.status, t.on, t.seq),
    index('records_retries').on(t.orgId, t.retryKey),
    index('records_by_number').on(t.orgId, t.metric, t.on, t.seq).where(sql`metric is not null`),
    index('records_by_successor').on(t.orgId, t.replacedBy).where(sql`replaced_by is not null`),
    index('records_by_unknown_number').on(t.orgId, t.unknownMetric).where(sql`unknown_metric is not null`),
    index('records_waiting').on(t.orgId, t.seq).where(waitingForNumber),
    index('records_waiting_by_author').on(t.orgId, t.authorId, t.seq).where(waitingForNumber),
    index('records_to_decide').on(t.orgId, t.deciderId, t.seq).where(sql`status = 'open' and decider is not null`),
    index('records_to_judge')
      .on(t.orgId, t.authorId, t.judgeBy)
      .where(sql`status = 'active' and verdict is null and judge_by is not null`),
    index('records_by_deadline')
      .on(t.orgId, t.judgeBy)
      .where(sql`status = 'active' and verdict is null and judge_by is not null`),
    index('records_judged').on(t.orgId, t.verdict, t.status).where(sql`verdict is not null`),
    uniqueIndex('records_suggested_once').on(t.orgId, t.suggestedFor, t.cause).where(sql`suggested_for is not null`),
    foreignKey({ name: 'records_author', columns: [t.orgId, t.authorId], foreignColumns: [members.orgId, members.id] }),
    foreignKey({ name: 'records_number', columns: [t.orgId, t.metric], foreignColumns: [numbers.orgId, numbers.name] }),
    tenantPolicy(),
  ],
);

/** The whole file that a record was imported from, kept apart so that lists never load it. */
export const documents = pgTable(
  'documents',
  {
    orgId: orgId(),
    recordId: text('record_id').notNull(),
    /** Hashes of the file's folder, path, name and text. They outlive erasing, so that importing again doesn't bring the text back. */
    fileKey: text('file_key').notNull(),
    file: text('file'),
    text: text('text'),
  },
  (t) => [
    primaryKey({ columns: [t.orgId, t.recordId] }),
    index('documents_file').on(t.orgId, t.fileKey),
    foreignKey({
      name: 'documents_record',
      columns: [t.orgId, t.recordId],
      foreignColumns: [records.orgId, records.id],
    }),
    tenantPolicy(),
  ],
);
