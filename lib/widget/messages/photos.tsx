import { type ClipboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { MOST_PHOTOS, PHOTO_PROBLEMS } from "@/lib/protocol/photos";
import { type MessageActions, useActions } from "./actions";
import { Icon } from "./icon";

type PhotoActions = Pick<MessageActions, "readPhoto" | "uploadPhoto">;

/** Reading it takes the token, which an <img> cannot send; and a canvas, unlike a blob: address, needs nothing of a CSP. */
function OwnPhoto({ url, actions }: { url: string; actions: PhotoActions }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [failed, setFailed] = useState(false);
  const { readPhoto } = actions;
  useEffect(() => {
    if (failed) return;
    Promise.all([import("./photo-work"), readPhoto(url)])
      .then(([{ draw }, blob]) => canvas.current && draw(blob, canvas.current))
      .catch(() => setFailed(true));
  }, [url, readPhoto, failed]);
  return failed ? (
    <span className="dg-hint">图片未加载</span>
  ) : (
    <canvas ref={canvas} role="img" aria-label="图片" width={1} height={1} />
  );
}

/** A tap enlarges one. In the console the address needs no token, and the picture opens by itself. */
export function Photos({ urls }: { urls: string[] }): ReactNode {
  const actions = useActions();
  const [large, setLarge] = useState<string>();
  return (
    <div className="dg-photos">
      {urls.map((url) =>
        actions ? (
          <button
            key={url}
            type="button"
            className="dg-photo"
            aria-expanded={large === url}
            onClick={() => setLarge(large === url ? undefined : url)}
          >
            <OwnPhoto key={`${large === url}`} url={url} actions={actions} />
          </button>
        ) : (
          <a key={url} className="dg-photo" href={url} target="_blank" rel="noreferrer">
            <img src={url} alt="图片" loading="lazy" />
          </a>
        ),
      )}
    </div>
  );
}

export interface Picking {
  urls: string[];
  /** How many are still on their way. */
  uploading: number;
  problem?: string;
  add(files: Iterable<File>): void;
  keep(urls: string[]): void;
  onPaste(event: ClipboardEvent): void;
}

/**
 * Photos are uploaded as they are picked, so that sending is quick and a refusal costs no typed text.
 * They are dropped when `scope` changes.
 */
export function usePicking(
  upload: PhotoActions["uploadPhoto"] | undefined,
  initial: string[] = [],
  scope?: string,
): Picking {
  const [urls, setUrls] = useState(initial);
  const [uploading, setUploading] = useState(0);
  const [problem, setProblem] = useState<string>();
  const current = useRef(scope);
  if (current.current !== scope) {
    current.current = scope;
    setUrls([]);
    setProblem(undefined);
  }
  const add: Picking["add"] = async (picked) => {
    const room = Math.max(0, MOST_PHOTOS - urls.length - uploading);
    const files = [...picked];
    const taken = upload ? files.slice(0, room) : [];
    setProblem(files.length > room ? PHOTO_PROBLEMS.count : undefined);
    setUploading((count) => count + taken.length);
    for (const file of taken) {
      const result = await import("./photo-work")
        .then(({ scaleDown }) => scaleDown(file))
        .then((scaled) => (typeof scaled === "string" ? { message: scaled } : upload?.(scaled)))
        .catch(() => undefined);
      setUploading((count) => count - 1);
      if (current.current !== scope) continue;
      if (typeof result === "string") setUrls((held) => [...held, result]);
      else setProblem(result?.message ?? "图片没有传上去，请检查网络后再试。");
    }
  };
  return {
    urls,
    uploading,
    problem,
    add,
    keep(kept) {
      setUrls(kept);
      setProblem(undefined);
    },
    onPaste(event) {
      const { files, types } = event.clipboardData;
      // Text copied from a document often comes with a picture of itself.
      if (!files[0] || (types.includes("text/plain") && types.includes("text/html"))) return;
      event.preventDefault();
      add(files);
    },
  };
}

/** `image/*` is what makes phones offer the camera. */
export function PickButton({ picking, label }: { picking: Picking; label: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="dg-chip" onClick={() => input.current?.click()}>
        <Icon name="picture" />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          picking.add(currentTarget.files ?? []);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** What has been picked and not yet sent. Without `actions`, an address can be shown as it is. */
export function Picked({ picking, actions }: { picking: Picking; actions?: PhotoActions }): ReactNode {
  const { urls, uploading, problem, keep } = picking;
  return (
    <>
      {urls.length + uploading > 0 && (
        <div className="dg-photos dg-picked">
          {urls.map((url) => (
            <span key={url} className="dg-photo">
              {actions ? <OwnPhoto url={url} actions={actions} /> : <img src={url} alt="图片" />}
              <button
                type="button"
                aria-label="移除图片"
                onClick={() => keep(urls.filter((other) => other !== url))}
              >
                <Icon name="close" size={12} />
              </button>
            </span>
          ))}
          {uploading > 0 && (
            <span className="dg-photo dg-hint" role="status">
              上传中…
            </span>
          )}
        </div>
      )}
      {problem && (
        <p className="dg-error" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
