CREATE TABLE `product_measures` (
	`product_id` integer NOT NULL,
	`name` text NOT NULL,
	`unit` text NOT NULL,
	`amount` real NOT NULL,
	PRIMARY KEY(`product_id`, `unit`, `name`, `amount`)
);
--> statement-breakpoint
CREATE TABLE `product_traits` (
	`product_id` integer PRIMARY KEY NOT NULL,
	`kind` text,
	`brand` text
);
