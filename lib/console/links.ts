export function conversationPath(id: string): string {
  return `/admin/conversations/${encodeURIComponent(id)}`;
}
