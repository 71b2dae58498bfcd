CREATE TABLE `source_notices` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source` text NOT NULL,
	`subject` text NOT NULL,
	`remote_id` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `source_runs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source` text NOT NULL,
	`mode` text NOT NULL,
	`may_delist` integer DEFAULT 0 NOT NULL,
	`outcome` text NOT NULL,
	`started_at` integer NOT NULL,
	`seen_at` integer NOT NULL,
	`pid` integer NOT NULL,
	`progress` text,
	`report` text
);
--> statement-breakpoint
CREATE INDEX `source_runs_source` ON `source_runs` (`source`);--> statement-breakpoint
PRAGMA foreign_keys=OFF;--> statement-breakpoint
CREATE TABLE `__new_alerts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation_id` text,
	`receiver` text NOT NULL,
	`event` text NOT NULL,
	`created_at` integer NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`next_attempt_at` integer NOT NULL,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
INSERT INTO `__new_alerts`("id", "conversation_id", "receiver", "event", "created_at", "attempts", "next_attempt_at") SELECT "id", "conversation_id", "receiver", "event", "created_at", "attempts", "next_attempt_at" FROM `alerts`;--> statement-breakpoint
DROP TABLE `alerts`;--> statement-breakpoint
ALTER TABLE `__new_alerts` RENAME TO `alerts`;--> statement-breakpoint
PRAGMA foreign_keys=ON;--> statement-breakpoint
CREATE INDEX `alerts_due` ON `alerts` (`receiver`,`next_attempt_at`);--> statement-breakpoint
CREATE INDEX `alerts_conversation` ON `alerts` (`conversation_id`);