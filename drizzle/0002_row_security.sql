-- drizzle-kit enables row-level security, but neither forces it on a table's owner nor grants anything.
ALTER TABLE "events" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "numbers" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "readings" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "connections" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "invitations" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "members" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "organizations" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "documents" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "records" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "filings" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "postings" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "vocabulary" FORCE ROW LEVEL SECURITY;--> statement-breakpoint
GRANT USAGE ON SCHEMA public TO onrecord_tenant, onrecord_signin;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON "events", "numbers", "readings", "connections", "invitations", "members", "organizations", "documents", "records", "filings", "postings", "vocabulary" TO onrecord_tenant;--> statement-breakpoint
GRANT SELECT ON "organizations", "members" TO onrecord_signin;--> statement-breakpoint
GRANT USAGE ON SCHEMA signin TO onrecord_signin;--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA signin TO onrecord_signin;
