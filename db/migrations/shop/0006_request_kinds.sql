CREATE TABLE `request_kinds` (
	`name` text PRIMARY KEY NOT NULL,
	`occasion` text NOT NULL,
	`examples` text NOT NULL,
	`fields` text NOT NULL,
	`states` text NOT NULL,
	`by_item` integer NOT NULL,
	`once` integer NOT NULL,
	`photos` text,
	`terms` text NOT NULL,
	`demo` integer DEFAULT false NOT NULL
);
