CREATE TABLE `devices` (
	`name` text PRIMARY KEY NOT NULL,
	`brand` text,
	`aliases` text NOT NULL,
	`demo` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `fit` (
	`sku` text NOT NULL,
	`device` text NOT NULL,
	`verdict` text NOT NULL,
	`note` text,
	`demo` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`sku`, `device`),
	FOREIGN KEY (`sku`) REFERENCES `products`(`sku`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`device`) REFERENCES `devices`(`name`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `fit_device` ON `fit` (`device`);--> statement-breakpoint
CREATE TABLE `policies` (
	`question` text PRIMARY KEY NOT NULL,
	`answer` text NOT NULL,
	`demo` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `products` (
	`id` integer PRIMARY KEY NOT NULL,
	`sku` text NOT NULL,
	`title` text NOT NULL,
	`price_cents` integer NOT NULL,
	`stock` integer,
	`category` text,
	`brand` text,
	`description` text,
	`image_url` text,
	`url` text,
	`style_code` text,
	`variant` text,
	`listed` integer DEFAULT true NOT NULL,
	`sale_price_cents` integer,
	`sale_starts_at` integer,
	`sale_ends_at` integer,
	`platform_id` text,
	`provides` text NOT NULL,
	`requires` text NOT NULL,
	`universal` integer DEFAULT false NOT NULL,
	`attributes` text NOT NULL,
	`demo` integer DEFAULT false NOT NULL,
	`sku_key` text DEFAULT '' NOT NULL,
	`link_key` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `products_sku_unique` ON `products` (`sku`);--> statement-breakpoint
CREATE INDEX `products_style` ON `products` (`style_code`);--> statement-breakpoint
CREATE INDEX `products_category` ON `products` (`category`,`listed`);--> statement-breakpoint
CREATE INDEX `products_sku_key` ON `products` (`sku_key`);--> statement-breakpoint
CREATE INDEX `products_link_key` ON `products` (`link_key`);--> statement-breakpoint
CREATE INDEX `products_demo` ON `products` (`demo`);--> statement-breakpoint
CREATE INDEX `products_universal` ON `products` (`universal`);--> statement-breakpoint
CREATE INDEX `products_mounts` ON `products` (`id`) WHERE provides <> '[]' or requires <> '[]';--> statement-breakpoint
CREATE INDEX `products_offer` ON `products` (`id`,`listed`,`stock`,`price_cents`,`sale_price_cents`,`sale_starts_at`,`sale_ends_at`,`universal`,`category`,`sku`);--> statement-breakpoint
CREATE TABLE `synonyms` (
	`word` text PRIMARY KEY NOT NULL,
	`meaning` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `shop_meta` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `orders` (
	`order_no` text PRIMARY KEY NOT NULL,
	`state` text NOT NULL,
	`placed_at` integer,
	`customer_id` text,
	`recipient` text,
	`phone` text,
	`address` text,
	`items` text NOT NULL,
	`paid_cents` integer,
	`carrier` text,
	`tracking_no` text,
	`shipped_at` integer,
	`expected_at` integer,
	`delivered_at` integer,
	`after_sales` text,
	`events` text NOT NULL,
	`updated_at` integer NOT NULL,
	`demo` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE INDEX `orders_customer` ON `orders` (`customer_id`,`placed_at`);--> statement-breakpoint
CREATE INDEX `orders_placed` ON `orders` (`placed_at`);--> statement-breakpoint
CREATE INDEX `orders_updated` ON `orders` (`updated_at`);