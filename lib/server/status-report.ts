import type { ConfigSnapshot } from "@/lib/config/types";
import { describeMeaning } from "@/lib/owner/console/meaning-status";
import type { Runtime } from "./runtime/runtime";
import { WORDING } from "./wording";

function describeModels({ models, home }: Runtime, snapshot: ConfigSnapshot): string {
  const { config, env, problems } = snapshot;
  const names = models.profiles(snapshot, "chat").map(({ name }) => {
    const model = config.models?.[name]?.model;
    return model && model !== name ? `${name}（${model}）` : name;
  });
  if (names.length > 0) return WORDING.models(names);
  const configured = Object.values(config.models ?? {});
  const missingKeys = configured.flatMap(({ apiKeyEnv }) => (apiKeyEnv && !env[apiKeyEnv] ? apiKeyEnv : []));
  const switchedOff = config.models && configured.length === 0 && problems.length === 0;
  return WORDING.noModel(
    switchedOff ? WORDING.noneConfigured : WORDING.noneFound,
    [...new Set(missingKeys)],
    home,
  );
}

/** Gives a function that says what has changed since its last call: configuration problems, the model in use and the encoder. */
export function createStatusReport(runtime: Runtime): () => string[] {
  let said = { problems: "", models: "", meaning: "" };
  return () => {
    const snapshot = runtime.config.current();
    const before = said;
    said = {
      problems: snapshot.problems.length > 0 ? WORDING.problems(snapshot.problems) : "",
      models: describeModels(runtime, snapshot),
      meaning: `按意思查找：${describeMeaning(runtime.meaning.status(), 25)}`,
    };
    return [
      ...(said.problems === before.problems ? [] : [said.problems || WORDING.problemsMended]),
      ...(said.models === before.models ? [] : [said.models]),
      ...(said.meaning === before.meaning ? [] : [said.meaning]),
    ];
  };
}
