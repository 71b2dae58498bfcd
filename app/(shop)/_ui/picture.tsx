"use client";
import { Package } from "lucide-react";
import { type ReactNode, useState } from "react";

interface PictureProps {
  src: string | null;
  alt?: string;
  className?: string;
  eager?: boolean;
}

/** A square product picture, or a placeholder where there is none or it does not load. */
export function Picture({ src, alt = "", className = "", eager }: PictureProps): ReactNode {
  const [broken, setBroken] = useState<string | null>(null);
  return (
    <div
      className={`grid aspect-square shrink-0 place-items-center overflow-hidden bg-[#f3f1ed] ${className}`}
    >
      {src && src !== broken ? (
        <img
          src={src}
          alt={alt}
          loading={eager ? "eager" : "lazy"}
          referrerPolicy="no-referrer"
          className="aspect-square w-full object-contain transition-transform duration-300 motion-safe:group-hover:scale-105"
          onError={() => setBroken(src)}
          // A picture can fail before React has attached `onError`.
          ref={(image) => {
            if (image?.complete && image.naturalWidth === 0) image.decode().catch(() => setBroken(src));
          }}
        />
      ) : (
        <Package aria-hidden strokeWidth={1} className="size-1/4 text-stone-400" />
      )}
    </div>
  );
}
