import type { Chat } from "../client/chat";
import type { ChatState } from "../client/chat-state";

export interface PanelProps {
  chat: Chat;
  state: ChatState;
}
