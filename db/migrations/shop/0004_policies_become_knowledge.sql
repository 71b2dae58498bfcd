INSERT INTO `knowledge` (`title`, `skus`, `categories`, `content`, `demo`)
SELECT `question`, '', '', `answer`, `demo` FROM `policies` ORDER BY rowid;--> statement-breakpoint
INSERT INTO `knowledge_scopes` (`scope`, `entry_id`) SELECT 'shop', `id` FROM `knowledge`;--> statement-breakpoint
DROP TABLE `policies`;
