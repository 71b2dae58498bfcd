CREATE TABLE `promotions` (
	`name` text PRIMARY KEY NOT NULL,
	`type` text NOT NULL,
	`threshold_cents` integer,
	`benefit` integer,
	`skus` text NOT NULL,
	`categories` text NOT NULL,
	`starts_at` integer,
	`ends_at` integer,
	`stackable` integer DEFAULT false NOT NULL,
	`code` text,
	`note` text,
	`demo` integer DEFAULT false NOT NULL
);
