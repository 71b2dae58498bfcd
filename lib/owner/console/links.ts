import { linkTo } from "./paging";
import type { ListParams } from "./read-filter";

export const listPath = (params: ListParams): string => linkTo("/admin/conversations", params);

export const QUEUE_PATH = listPath({ view: "queue" });

export const conversationPath = (id: string): string => `/admin/conversations/${encodeURIComponent(id)}`;

export const inboxPath = (id: string): string => `/admin/inbox/${encodeURIComponent(id)}`;

export const photoPath = (id: string): string => `/admin/attachments/${id}`;
