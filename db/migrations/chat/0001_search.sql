-- One row for each message (rowid = messages.seq), holding its overlapping character pairs.
-- The table keeps its own content: a contentless one only marks a deleted row and leaves its words behind.
CREATE VIRTUAL TABLE transcript_index USING fts5(pairs, tokenize = 'ascii', prefix = '1', columnsize = 0);
--> statement-breakpoint
INSERT INTO transcript_index (transcript_index, rank) VALUES ('secure-delete', 1);
--> statement-breakpoint
CREATE TRIGGER messages_unindex AFTER DELETE ON messages BEGIN
  DELETE FROM transcript_index WHERE rowid = old.seq;
END;
--> statement-breakpoint
CREATE TRIGGER flags_enqueue AFTER INSERT ON flags BEGIN
  INSERT INTO review_queue (conversation_id, at) VALUES (new.conversation_id, new.at)
  ON CONFLICT DO UPDATE SET at = max(at, new.at);
END;
--> statement-breakpoint
CREATE TRIGGER flags_enqueue_again AFTER UPDATE OF at ON flags BEGIN
  INSERT INTO review_queue (conversation_id, at) VALUES (new.conversation_id, new.at)
  ON CONFLICT DO UPDATE SET at = max(at, new.at);
END;
--> statement-breakpoint
CREATE TRIGGER flags_dequeue AFTER DELETE ON flags
WHEN NOT EXISTS (SELECT 1 FROM flags WHERE conversation_id = old.conversation_id) BEGIN
  DELETE FROM review_queue WHERE conversation_id = old.conversation_id;
END;
--> statement-breakpoint
CREATE TRIGGER conversations_release_requests BEFORE DELETE ON conversations BEGIN
  DELETE FROM requests WHERE conversation_id = old.id AND state NOT IN ('filed', 'approved');
END;
--> statement-breakpoint
CREATE TRIGGER requests_close_orphan AFTER UPDATE OF state ON requests
WHEN new.conversation_id IS NULL AND new.state IN ('refused', 'done') BEGIN
  DELETE FROM requests WHERE id = new.id;
END;
