CREATE TABLE `knowledge` (
	`id` integer PRIMARY KEY NOT NULL,
	`title` text NOT NULL,
	`skus` text NOT NULL,
	`categories` text NOT NULL,
	`content` text NOT NULL,
	`starts_at` integer,
	`ends_at` integer,
	`demo` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `knowledge_key` ON `knowledge` (`title`,`skus`,`categories`);--> statement-breakpoint
CREATE TABLE `knowledge_scopes` (
	`scope` text NOT NULL,
	`entry_id` integer NOT NULL,
	PRIMARY KEY(`scope`, `entry_id`),
	FOREIGN KEY (`entry_id`) REFERENCES `knowledge`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `knowledge_scopes_entry` ON `knowledge_scopes` (`entry_id`);--> statement-breakpoint
ALTER TABLE `product_traits` ADD `gloss_key` integer;--> statement-breakpoint
CREATE INDEX `product_traits_gloss` ON `product_traits` (`gloss_key`);