import type { ReactNode } from "react";
import { TextField } from "./fields";

export function NewPasswordField({ label }: { label: string }): ReactNode {
  return (
    <TextField
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={8}
      hint="至少 8 位"
      required
    />
  );
}

export function NewAccountFields({ defaultName }: { defaultName?: string }): ReactNode {
  return (
    <>
      <TextField
        label="称呼"
        name="name"
        defaultValue={defaultName}
        maxLength={20}
        hint="人工回复时，顾客会看到这个名字"
        required
      />
      <TextField
        label="登录名"
        name="username"
        autoComplete="username"
        autoCapitalize="none"
        hint="可用汉字、字母、数字或邮箱"
        required
      />
      <NewPasswordField label="密码" />
    </>
  );
}
