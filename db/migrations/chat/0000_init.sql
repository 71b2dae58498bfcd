CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`username` text NOT NULL,
	`display_username` text,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer DEFAULT false NOT NULL,
	`image` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `accounts_username_unique` ON `accounts` (`username`);--> statement-breakpoint
CREATE UNIQUE INDEX `accounts_email_unique` ON `accounts` (`email`);--> statement-breakpoint
CREATE TABLE `credentials` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` integer,
	`refresh_token_expires_at` integer,
	`scope` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `login_attempts` (
	`username` text NOT NULL,
	`address` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `login_attempts_at` ON `login_attempts` (`at`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` text PRIMARY KEY NOT NULL,
	`identifier` text NOT NULL,
	`value` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation_id` text NOT NULL,
	`receiver` text NOT NULL,
	`event` text NOT NULL,
	`created_at` integer NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`next_attempt_at` integer NOT NULL,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `alerts_due` ON `alerts` (`receiver`,`next_attempt_at`);--> statement-breakpoint
CREATE INDEX `alerts_conversation` ON `alerts` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`hash` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_hash_unique` ON `api_keys` (`hash`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`detail` text NOT NULL,
	`conversation_id` text,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `audit_log_conversation` ON `audit_log` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `audit_log_at` ON `audit_log` (`at`);--> statement-breakpoint
CREATE TABLE `review_queue` (
	`conversation_id` text PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `review_queue_order` ON `review_queue` (`at`,`conversation_id`);--> statement-breakpoint
CREATE TABLE `saved_checks` (
	`question` text PRIMARY KEY NOT NULL,
	`policy` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `conversations` (
	`id` text PRIMARY KEY NOT NULL,
	`visitor_id` text NOT NULL,
	`title` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`state` text DEFAULT '{}' NOT NULL,
	`summary` text,
	`summarized_through` integer DEFAULT 0 NOT NULL,
	`compressions` integer DEFAULT 0 NOT NULL,
	`reviewed_at` integer,
	`review_note` text,
	FOREIGN KEY (`visitor_id`) REFERENCES `visitors`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `conversations_visitor` ON `conversations` (`visitor_id`,`updated_at`);--> statement-breakpoint
CREATE INDEX `conversations_updated` ON `conversations` (`updated_at`,`id`);--> statement-breakpoint
CREATE INDEX `conversations_created` ON `conversations` (`created_at`,`id`);--> statement-breakpoint
CREATE TABLE `flags` (
	`conversation_id` text NOT NULL,
	`flag` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`conversation_id`, `flag`),
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `flags_flag` ON `flags` (`flag`,`at`,`conversation_id`);--> statement-breakpoint
CREATE TABLE `gaps` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`kind` text NOT NULL,
	`sku` text,
	`device` text,
	`query` text,
	`at` integer NOT NULL,
	`resolved_at` integer,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `gaps_kind` ON `gaps` (`kind`,`resolved_at`,`sku`,`device`,`query`,`conversation_id`);--> statement-breakpoint
CREATE INDEX `gaps_conversation` ON `gaps` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `handoffs` (
	`id` text PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`reason` text NOT NULL,
	`state` text NOT NULL,
	`staff_name` text,
	`created_at` integer NOT NULL,
	`away_at` integer,
	`taken_at` integer,
	`closed_at` integer,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `handoffs_conversation` ON `handoffs` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `handoffs_state` ON `handoffs` (`state`);--> statement-breakpoint
CREATE TABLE `messages` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation_id` text NOT NULL,
	`id` text NOT NULL,
	`author` text NOT NULL,
	`status` text NOT NULL,
	`reply_to` text,
	`text` text NOT NULL,
	`parts` text NOT NULL,
	`steps` text,
	`page` text,
	`staff_name` text,
	`thinking_ms` integer,
	`rating` text,
	`rating_reason` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `messages_id` ON `messages` (`conversation_id`,`id`);--> statement-breakpoint
CREATE INDEX `messages_streaming` ON `messages` (`status`) WHERE status = 'streaming';--> statement-breakpoint
CREATE INDEX `messages_created` ON `messages` (`created_at`);--> statement-breakpoint
CREATE INDEX `messages_rated` ON `messages` (`rating`,`created_at`,`conversation_id`) WHERE rating is not null;--> statement-breakpoint
CREATE TABLE `shopper_events` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`type` text NOT NULL,
	`sku` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `shopper_events_type` ON `shopper_events` (`type`,`at`,`conversation_id`);--> statement-breakpoint
CREATE INDEX `shopper_events_conversation` ON `shopper_events` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `traces` (
	`reply_seq` integer PRIMARY KEY NOT NULL,
	`events` text NOT NULL,
	FOREIGN KEY (`reply_seq`) REFERENCES `messages`(`seq`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `turns` (
	`reply_seq` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`started_at` integer NOT NULL,
	`model` text,
	`config_version` text NOT NULL,
	`first_card_ms` integer,
	`first_thinking_ms` integer,
	`first_answer_ms` integer,
	`total_ms` integer NOT NULL,
	`model_calls` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cost` real NOT NULL,
	FOREIGN KEY (`reply_seq`) REFERENCES `messages`(`seq`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `turns_conversation` ON `turns` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `turns_started` ON `turns` (`started_at`);--> statement-breakpoint
CREATE INDEX `turns_model` ON `turns` (`model`,`started_at`,`input_tokens`,`output_tokens`,`cost`);--> statement-breakpoint
CREATE TABLE `visitors` (
	`id` text PRIMARY KEY NOT NULL,
	`customer_id` text,
	`memory_enabled` integer DEFAULT true NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `visitors_customerId_unique` ON `visitors` (`customer_id`);--> statement-breakpoint
CREATE TABLE `memories` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`visitor_id` text NOT NULL,
	`topic` text NOT NULL,
	`text` text NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`visitor_id`) REFERENCES `visitors`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `memories_visitor` ON `memories` (`visitor_id`);--> statement-breakpoint
CREATE TABLE `failed_guesses` (
	`guess` text PRIMARY KEY NOT NULL,
	`order_key` text NOT NULL,
	`address_key` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `failed_guesses_order` ON `failed_guesses` (`order_key`,`at`);--> statement-breakpoint
CREATE INDEX `failed_guesses_address` ON `failed_guesses` (`address_key`,`at`);--> statement-breakpoint
CREATE INDEX `failed_guesses_at` ON `failed_guesses` (`at`);--> statement-breakpoint
CREATE TABLE `requests` (
	`id` text PRIMARY KEY NOT NULL,
	`visitor_id` text NOT NULL,
	`conversation_id` text,
	`order_no` text NOT NULL,
	`kind` text NOT NULL,
	`state` text NOT NULL,
	`terms` text NOT NULL,
	`items` text NOT NULL,
	`values` text,
	`signed` integer DEFAULT false NOT NULL,
	`proposed_at` integer NOT NULL,
	`filed_at` integer,
	`decisions` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`visitor_id`) REFERENCES `visitors`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `requests_conversation` ON `requests` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `requests_visitor` ON `requests` (`visitor_id`);--> statement-breakpoint
CREATE INDEX `requests_order` ON `requests` (`order_no`);--> statement-breakpoint
CREATE INDEX `requests_state` ON `requests` (`state`,`filed_at`);--> statement-breakpoint
CREATE UNIQUE INDEX `requests_one_open` ON `requests` (`order_no`,`kind`) WHERE state in ('filed', 'approved');--> statement-breakpoint
CREATE TABLE `verified_orders` (
	`conversation_id` text NOT NULL,
	`order_no` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`conversation_id`, `order_no`),
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `stored_values` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `token_usage` (
	`day` text NOT NULL,
	`spender` text NOT NULL,
	`tokens` integer NOT NULL,
	PRIMARY KEY(`day`, `spender`)
);
