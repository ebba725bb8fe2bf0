import { sql } from 'drizzle-orm';
import {
  date,
  doublePrecision,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { members, organizations } from './organizations.ts';
import { orgId, tenantPolicy } from './tenancy.ts';

export const numbers = pgTable(
  'numbers',
  {
    orgId: orgId().references(() => organizations.orgId),
    id: text('id').notNull(),
    name: text('name').notNull(),
    unit: text('unit'),
    aliases: jsonb('aliases').$type<string[]>().notNull(),
  },
  (t) => [primaryKey({ columns: [t.orgId, t.id] }), unique('numbers_name').on(t.orgId, t.name), tenantPolicy()],
);

export const readings = pgTable(
  'readings',
  {
    orgId: orgId(),
    id: text('id').notNull(),
    metric: text('metric').notNull(),
    on: date('on').notNull(),
    /** Counts the readings of one number on one day, from 1. A later one corrects the one before. */
    revision: integer('revision').notNull(),
    value: doublePrecision('value').notNull(),
    note: text('note'),
    status: text('status', { enum: ['current', 'corrected', 'retracted'] }).notNull(),
    reason: text('reason'),
    authorId: text('author_id').notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.orgId, t.id] }),
    index('readings_by_day').on(t.orgId, t.metric, t.on, t.revision),
    uniqueIndex('readings_current').on(t.orgId, t.metric, t.on).where(sql`status = 'current'`),
    foreignKey({
      name: 'readings_number',
      columns: [t.orgId, t.metric],
      foreignColumns: [numbers.orgId, numbers.name],
    }),
    foreignKey({
      name: 'readings_author',
      columns: [t.orgId, t.authorId],
      foreignColumns: [members.orgId, members.id],
    }),
    tenantPolicy(),
  ],
);
