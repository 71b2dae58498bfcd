CREATE TABLE `source_records` (
	`kind` text NOT NULL,
	`key` text NOT NULL,
	`source` text NOT NULL,
	`remote_id` text,
	`fields` text NOT NULL,
	`gone` integer NOT NULL,
	PRIMARY KEY(`kind`, `key`, `source`)
);
--> statement-breakpoint
CREATE INDEX `source_records_remote` ON `source_records` (`remote_id`);