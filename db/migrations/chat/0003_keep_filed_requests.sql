-- A request that was filed stays when its conversation goes, whether it is open or closed.
DROP TRIGGER requests_close_orphan;
--> statement-breakpoint
DROP TRIGGER conversations_release_requests;
--> statement-breakpoint
CREATE TRIGGER conversations_release_requests BEFORE DELETE ON conversations BEGIN
  DELETE FROM requests WHERE conversation_id = old.id AND state = 'proposed';
END;
