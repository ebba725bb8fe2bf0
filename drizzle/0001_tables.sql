CREATE SCHEMA "signin";
--> statement-breakpoint
CREATE TABLE "events" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"seq" integer NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"member_id" text,
	"client" text NOT NULL,
	"subject" text NOT NULL,
	"action" text NOT NULL,
	"other" text,
	"args" jsonb,
	"detail" jsonb,
	CONSTRAINT "events_org_id_seq_pk" PRIMARY KEY("org_id","seq")
);
--> statement-breakpoint
ALTER TABLE "events" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "numbers" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"unit" text,
	"aliases" jsonb NOT NULL,
	CONSTRAINT "numbers_org_id_id_pk" PRIMARY KEY("org_id","id"),
	CONSTRAINT "numbers_name" UNIQUE("org_id","name")
);
--> statement-breakpoint
ALTER TABLE "numbers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "readings" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"metric" text NOT NULL,
	"on" date NOT NULL,
	"revision" integer NOT NULL,
	"value" double precision NOT NULL,
	"note" text,
	"status" text NOT NULL,
	"reason" text,
	"author_id" text NOT NULL,
	CONSTRAINT "readings_org_id_id_pk" PRIMARY KEY("org_id","id")
);
--> statement-breakpoint
ALTER TABLE "readings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "connections" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"member_id" text NOT NULL,
	"name" text NOT NULL,
	"client_id" text,
	"secret_hash" text,
	"can_write" boolean NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"last_used_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "connections_org_id_id_pk" PRIMARY KEY("org_id","id"),
	CONSTRAINT "connections_secret" UNIQUE("org_id","secret_hash")
);
--> statement-breakpoint
ALTER TABLE "connections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "invitations" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"secret_hash" text NOT NULL,
	"role" text NOT NULL,
	"email" text,
	"invited_by" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"status" text NOT NULL,
	CONSTRAINT "invitations_org_id_id_pk" PRIMARY KEY("org_id","id"),
	CONSTRAINT "invitations_secret" UNIQUE("org_id","secret_hash")
);
--> statement-breakpoint
ALTER TABLE "invitations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "members" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"person_id" text,
	"name" text NOT NULL,
	"email" text,
	"role" text NOT NULL,
	"role_from_issuer" boolean DEFAULT false NOT NULL,
	"vouched_at" timestamp with time zone,
	"joined_at" timestamp with time zone NOT NULL,
	"removed_at" timestamp with time zone,
	CONSTRAINT "members_org_id_id_pk" PRIMARY KEY("org_id","id"),
	CONSTRAINT "members_person" UNIQUE("org_id","person_id")
);
--> statement-breakpoint
ALTER TABLE "members" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "organizations" (
	"org_id" text PRIMARY KEY DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"name" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"index_version" integer NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"deleted_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "organizations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "documents" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"record_id" text NOT NULL,
	"file_key" text NOT NULL,
	"file" text,
	"text" text,
	CONSTRAINT "documents_org_id_record_id_pk" PRIMARY KEY("org_id","record_id")
);
--> statement-breakpoint
ALTER TABLE "documents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "records" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"id" text NOT NULL,
	"seq" integer NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"author_id" text,
	"on" date NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"summary" text NOT NULL,
	"retry_key" text,
	"why" text,
	"words" text,
	"decider" text,
	"decider_id" text,
	"alternatives" jsonb,
	"goal" text,
	"metric" text,
	"unknown_metric" text,
	"direction" text,
	"judge_by" date,
	"waiting_judge_by" date,
	"judge_by_as_typed" text,
	"proposal_id" text,
	"decision_id" text,
	"closed_by" text,
	"reopened_from" jsonb,
	"reason" text,
	"replaces" text,
	"replaced_by" text,
	"verdict" text,
	"lesson" text,
	"suggested_for" text,
	"cause" text,
	"copied_from" jsonb,
	"erased" boolean NOT NULL,
	CONSTRAINT "records_org_id_id_pk" PRIMARY KEY("org_id","id"),
	CONSTRAINT "records_seq" UNIQUE("org_id","seq")
);
--> statement-breakpoint
ALTER TABLE "records" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "filings" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"seq" integer NOT NULL,
	"terms" text[] NOT NULL,
	CONSTRAINT "filings_org_id_seq_pk" PRIMARY KEY("org_id","seq")
);
--> statement-breakpoint
ALTER TABLE "filings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "postings" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"term" text COLLATE "C" NOT NULL,
	"block" integer NOT NULL,
	"entries" "bytea" NOT NULL,
	CONSTRAINT "postings_org_id_term_block_pk" PRIMARY KEY("org_id","term","block")
);
--> statement-breakpoint
ALTER TABLE "postings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vocabulary" (
	"org_id" text DEFAULT nullif(current_setting('onrecord.org', true), '') NOT NULL,
	"term" text COLLATE "C" NOT NULL,
	"word" text COLLATE "C" NOT NULL,
	"backwards" text COLLATE "C" GENERATED ALWAYS AS (reverse(word)) STORED,
	CONSTRAINT "vocabulary_org_id_term_word_pk" PRIMARY KEY("org_id","term","word")
);
--> statement-breakpoint
ALTER TABLE "vocabulary" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "signin"."accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"user_id" text NOT NULL,
	"password" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "signin"."issuer_sessions" (
	"secret_hash" text PRIMARY KEY NOT NULL,
	"person_id" text NOT NULL,
	"name" text NOT NULL,
	"email" text,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "signin"."access_tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"client_id" text NOT NULL,
	"user_id" text,
	"reference_id" text,
	"resources" text[],
	"requested_user_info_claims" text[],
	"scopes" text[] NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"token" text NOT NULL,
	"session_id" text,
	"authorization_code_id" text,
	"expires_at" timestamp with time zone NOT NULL,
	"revoked" timestamp with time zone,
	"confirmation" jsonb,
	"refresh_id" text
);
--> statement-breakpoint
CREATE TABLE "signin"."clients" (
	"id" text PRIMARY KEY NOT NULL,
	"client_id" text NOT NULL,
	"client_secret" text,
	"client_discovery_id" text,
	"disabled" boolean,
	"skip_consent" boolean,
	"enable_end_session" boolean,
	"subject_type" text,
	"scopes" text[],
	"client_credentials_scopes" text[],
	"user_id" text,
	"name" text,
	"uri" text,
	"icon" text,
	"contacts" text[],
	"tos" text,
	"policy" text,
	"software_id" text,
	"software_version" text,
	"software_statement" text,
	"redirect_uris" text[] NOT NULL,
	"post_logout_redirect_uris" text[],
	"backchannel_logout_uri" text,
	"backchannel_logout_session_required" boolean,
	"token_endpoint_auth_method" text,
	"application_type" text,
	"jwks" text,
	"jwks_uri" text,
	"grant_types" text[],
	"response_types" text[],
	"require_pkce" boolean,
	"dpop_bound_access_tokens" boolean,
	"reference_id" text,
	"metadata" jsonb,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "clients_client_id_unique" UNIQUE("client_id")
);
--> statement-breakpoint
CREATE TABLE "signin"."client_assertions" (
	"id" text PRIMARY KEY NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "signin"."consents" (
	"id" text PRIMARY KEY NOT NULL,
	"client_id" text NOT NULL,
	"user_id" text,
	"reference_id" text,
	"resources" text[],
	"requested_user_info_claims" text[],
	"scopes" text[] NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "signin"."refresh_tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"client_id" text NOT NULL,
	"user_id" text,
	"reference_id" text,
	"resources" text[],
	"requested_user_info_claims" text[],
	"scopes" text[] NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"token" text NOT NULL,
	"session_id" text,
	"authorization_code_id" text,
	"expires_at" timestamp with time zone NOT NULL,
	"revoked" timestamp with time zone,
	"confirmation" jsonb,
	"rotated_at" timestamp with time zone,
	"rotation_replay_response" text,
	"rotation_replay_expires_at" timestamp with time zone,
	"auth_time" timestamp with time zone,
	CONSTRAINT "refresh_tokens_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "signin"."resources" (
	"id" text PRIMARY KEY NOT NULL,
	"identifier" text NOT NULL,
	"name" text NOT NULL,
	"access_token_ttl" integer,
	"refresh_token_ttl" integer,
	"signing_algorithm" text,
	"signing_key_id" text,
	"allowed_scopes" text[],
	"custom_claims" jsonb,
	"dpop_bound_access_tokens_required" boolean,
	"disabled" boolean,
	"policy_version" integer,
	"metadata" jsonb,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "resources_identifier_unique" UNIQUE("identifier")
);
--> statement-breakpoint
CREATE TABLE "signin"."sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"token" text NOT NULL,
	"user_id" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "signin"."users" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "signin"."verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_member" FOREIGN KEY ("org_id","member_id") REFERENCES "public"."members"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "numbers" ADD CONSTRAINT "numbers_org_id_organizations_org_id_fk" FOREIGN KEY ("org_id") REFERENCES "public"."organizations"("org_id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "readings" ADD CONSTRAINT "readings_number" FOREIGN KEY ("org_id","metric") REFERENCES "public"."numbers"("org_id","name") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "readings" ADD CONSTRAINT "readings_author" FOREIGN KEY ("org_id","author_id") REFERENCES "public"."members"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_member" FOREIGN KEY ("org_id","member_id") REFERENCES "public"."members"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_inviter" FOREIGN KEY ("org_id","invited_by") REFERENCES "public"."members"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_org_id_organizations_org_id_fk" FOREIGN KEY ("org_id") REFERENCES "public"."organizations"("org_id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_record" FOREIGN KEY ("org_id","record_id") REFERENCES "public"."records"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "records" ADD CONSTRAINT "records_author" FOREIGN KEY ("org_id","author_id") REFERENCES "public"."members"("org_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "records" ADD CONSTRAINT "records_number" FOREIGN KEY ("org_id","metric") REFERENCES "public"."numbers"("org_id","name") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."accounts" ADD CONSTRAINT "accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."access_tokens" ADD CONSTRAINT "access_tokens_client_id_clients_client_id_fk" FOREIGN KEY ("client_id") REFERENCES "signin"."clients"("client_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."access_tokens" ADD CONSTRAINT "access_tokens_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."access_tokens" ADD CONSTRAINT "access_tokens_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "signin"."sessions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."clients" ADD CONSTRAINT "clients_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."consents" ADD CONSTRAINT "consents_client_id_clients_client_id_fk" FOREIGN KEY ("client_id") REFERENCES "signin"."clients"("client_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."consents" ADD CONSTRAINT "consents_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."refresh_tokens" ADD CONSTRAINT "refresh_tokens_client_id_clients_client_id_fk" FOREIGN KEY ("client_id") REFERENCES "signin"."clients"("client_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."refresh_tokens" ADD CONSTRAINT "refresh_tokens_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."refresh_tokens" ADD CONSTRAINT "refresh_tokens_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "signin"."sessions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signin"."sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "signin"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "events_by_subject" ON "events" USING btree ("org_id","subject","seq");--> statement-breakpoint
CREATE INDEX "readings_by_day" ON "readings" USING btree ("org_id","metric","on","revision");--> statement-breakpoint
CREATE UNIQUE INDEX "readings_current" ON "readings" USING btree ("org_id","metric","on") WHERE status = 'current';--> statement-breakpoint
CREATE INDEX "members_of_person" ON "members" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "documents_file" ON "documents" USING btree ("org_id","file_key");--> statement-breakpoint
CREATE INDEX "records_timeline" ON "records" USING btree ("org_id","on","seq");--> statement-breakpoint
CREATE INDEX "records_by_author" ON "records" USING btree ("org_id","author_id","on","seq");--> statement-breakpoint
CREATE INDEX "records_by_status" ON "records" USING btree ("org_id","status","on","seq");--> statement-breakpoint
CREATE INDEX "records_retries" ON "records" USING btree ("org_id","retry_key");--> statement-breakpoint
CREATE INDEX "records_by_number" ON "records" USING btree ("org_id","metric","on","seq") WHERE metric is not null;--> statement-breakpoint
CREATE INDEX "records_by_successor" ON "records" USING btree ("org_id","replaced_by") WHERE replaced_by is not null;--> statement-breakpoint
CREATE INDEX "records_by_unknown_number" ON "records" USING btree ("org_id","unknown_metric") WHERE unknown_metric is not null;--> statement-breakpoint
CREATE INDEX "records_waiting" ON "records" USING btree ("org_id","seq") WHERE status = 'active' and verdict is null and unknown_metric is not null;--> statement-breakpoint
CREATE INDEX "records_waiting_by_author" ON "records" USING btree ("org_id","author_id","seq") WHERE status = 'active' and verdict is null and unknown_metric is not null;--> statement-breakpoint
CREATE INDEX "records_to_decide" ON "records" USING btree ("org_id","decider_id","seq") WHERE status = 'open' and decider is not null;--> statement-breakpoint
CREATE INDEX "records_to_judge" ON "records" USING btree ("org_id","author_id","judge_by") WHERE status = 'active' and verdict is null and judge_by is not null;--> statement-breakpoint
CREATE INDEX "records_by_deadline" ON "records" USING btree ("org_id","judge_by") WHERE status = 'active' and verdict is null and judge_by is not null;--> statement-breakpoint
CREATE INDEX "records_judged" ON "records" USING btree ("org_id","verdict","status") WHERE verdict is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "records_suggested_once" ON "records" USING btree ("org_id","suggested_for","cause") WHERE suggested_for is not null;--> statement-breakpoint
CREATE INDEX "vocabulary_by_start" ON "vocabulary" USING btree ("org_id","word");--> statement-breakpoint
CREATE INDEX "vocabulary_by_end" ON "vocabulary" USING btree ("org_id","backwards");--> statement-breakpoint
CREATE INDEX "accounts_user_id_index" ON "signin"."accounts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "consents_client_id_user_id_index" ON "signin"."consents" USING btree ("client_id","user_id");--> statement-breakpoint
CREATE INDEX "refresh_tokens_client_id_user_id_index" ON "signin"."refresh_tokens" USING btree ("client_id","user_id");--> statement-breakpoint
CREATE INDEX "refresh_tokens_session_id_index" ON "signin"."refresh_tokens" USING btree ("session_id");--> statement-breakpoint
CREATE INDEX "refresh_tokens_authorization_code_id_index" ON "signin"."refresh_tokens" USING btree ("authorization_code_id");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "signin"."sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "verifications_identifier_index" ON "signin"."verifications" USING btree ("identifier");--> statement-breakpoint
CREATE POLICY "own_organization" ON "events" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "numbers" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "readings" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "connections" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "invitations" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "members" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "sign_in" ON "members" AS PERMISSIVE FOR SELECT TO "onrecord_signin" USING (current_user = 'onrecord_signin');--> statement-breakpoint
CREATE POLICY "own_organization" ON "organizations" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "sign_in" ON "organizations" AS PERMISSIVE FOR SELECT TO "onrecord_signin" USING (current_user = 'onrecord_signin');--> statement-breakpoint
CREATE POLICY "own_organization" ON "documents" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "records" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "filings" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "postings" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));--> statement-breakpoint
CREATE POLICY "own_organization" ON "vocabulary" AS PERMISSIVE FOR ALL TO "onrecord_tenant" USING (org_id = (select nullif(current_setting('onrecord.org', true), ''))) WITH CHECK (org_id = (select nullif(current_setting('onrecord.org', true), '')));