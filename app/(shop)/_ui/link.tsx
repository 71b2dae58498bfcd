import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered on request, so prefetching a grid would cost the server a request for each tile. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
