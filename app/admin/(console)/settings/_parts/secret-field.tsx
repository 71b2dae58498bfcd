import type { ComponentProps, ReactNode } from "react";
import { TextField } from "@/app/admin/_ui/fields";

/** Browsers ignore "off" here, and would fill in the console's own password. */
export function SecretField(field: ComponentProps<typeof TextField>): ReactNode {
  return <TextField type="password" autoComplete="new-password" {...field} />;
}
