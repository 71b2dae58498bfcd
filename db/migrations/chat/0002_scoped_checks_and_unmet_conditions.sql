DROP INDEX `gaps_kind`;--> statement-breakpoint
ALTER TABLE `gaps` ADD `unmet` text;--> statement-breakpoint
CREATE INDEX `gaps_kind` ON `gaps` (`kind`,`resolved_at`,`sku`,`device`,`query`,`unmet`,`conversation_id`);--> statement-breakpoint
PRAGMA foreign_keys=OFF;--> statement-breakpoint
CREATE TABLE `__new_saved_checks` (
	`question` text NOT NULL,
	`sku` text DEFAULT '' NOT NULL,
	`policy` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`question`, `sku`)
);
--> statement-breakpoint
INSERT INTO `__new_saved_checks`("question", "policy", "created_at") SELECT "question", "policy", "created_at" FROM `saved_checks`;--> statement-breakpoint
DROP TABLE `saved_checks`;--> statement-breakpoint
ALTER TABLE `__new_saved_checks` RENAME TO `saved_checks`;--> statement-breakpoint
PRAGMA foreign_keys=ON;