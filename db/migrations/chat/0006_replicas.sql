CREATE TABLE `rate_windows` (
	`key` text PRIMARY KEY NOT NULL,
	`started_at` integer NOT NULL,
	`used` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `setting_files` (
	`path` text PRIMARY KEY NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `upload_parts` (
	`id` text NOT NULL,
	`part` integer NOT NULL,
	`at` integer NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`id`, `part`)
);
--> statement-breakpoint
ALTER TABLE `messages` ADD `writer` integer;--> statement-breakpoint
ALTER TABLE `messages` ADD `place` integer;--> statement-breakpoint
DROP TRIGGER messages_unindex;--> statement-breakpoint
DROP TRIGGER flags_enqueue;--> statement-breakpoint
DROP TRIGGER flags_enqueue_again;--> statement-breakpoint
DROP TRIGGER flags_dequeue;--> statement-breakpoint
DROP TRIGGER conversations_release_requests;
