CREATE TABLE `saved_replies` (
	`id` integer PRIMARY KEY NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `saved_replies_text_unique` ON `saved_replies` (`text`);--> statement-breakpoint
CREATE TABLE `purchases` (
	`visitor_id` text NOT NULL,
	`order_no` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`visitor_id`, `order_no`),
	FOREIGN KEY (`visitor_id`) REFERENCES `visitors`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `purchases_at` ON `purchases` (`at`);--> statement-breakpoint
CREATE TABLE `photos` (
	`id` text PRIMARY KEY NOT NULL,
	`visitor_id` text NOT NULL,
	`message_seq` integer,
	`request_id` text,
	`by_staff` integer NOT NULL,
	`created_at` integer NOT NULL,
	`size` integer NOT NULL,
	`jpeg` blob NOT NULL,
	FOREIGN KEY (`visitor_id`) REFERENCES `visitors`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`message_seq`) REFERENCES `messages`(`seq`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`request_id`) REFERENCES `requests`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `photos_visitor` ON `photos` (`visitor_id`);--> statement-breakpoint
CREATE INDEX `photos_message` ON `photos` (`message_seq`);--> statement-breakpoint
CREATE INDEX `photos_request` ON `photos` (`request_id`);--> statement-breakpoint
CREATE INDEX `photos_created` ON `photos` (`created_at`,`size`);--> statement-breakpoint
DROP INDEX `requests_one_open`;--> statement-breakpoint
ALTER TABLE `requests` ADD `lines` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `rules` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `parcel` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `updated_at` integer;--> statement-breakpoint
CREATE INDEX `requests_updated` ON `requests` (`updated_at`,`id`);--> statement-breakpoint
ALTER TABLE `conversations` ADD `product_shown_at` integer;--> statement-breakpoint
CREATE INDEX `conversations_product_shown` ON `conversations` (`product_shown_at`);--> statement-breakpoint
UPDATE requests SET updated_at = coalesce(decisions ->> '$[#-1].at', filed_at);--> statement-breakpoint
UPDATE conversations SET product_shown_at = (
  SELECT min(created_at) FROM messages
  WHERE conversation_id = conversations.id AND (parts LIKE '%"products":[{%' OR parts LIKE '%"data-kit"%'));
