DROP INDEX "records_to_judge";--> statement-breakpoint
CREATE INDEX "records_to_judge" ON "records" USING btree ("org_id","due_to","judge_by","space_id") WHERE status = 'active' and (verdict is null or judge_again) and judge_by is not null;--> statement-breakpoint
-- Each new record rewrites a row for each of its terms. With room on the page and no compression, that needs no index entry.
ALTER TABLE "postings" SET (fillfactor = 60, toast_tuple_target = 8160);
