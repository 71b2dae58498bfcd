import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

interface StickToEnd {
  scroller: RefObject<HTMLDivElement | null>;
  /** The reader has scrolled up, and the view stays where they left it. */
  away: boolean;
  toEnd(): void;
}

/** Keeps the last line in view as the thread grows or the keyboard opens, but stops once at the top of a kit. */
export function useStickToEnd(): StickToEnd {
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef({ stuck: true, top: 0 }).current;
  const [away, setAway] = useState(false);

  const toEnd = useCallback(() => {
    const element = scroller.current;
    if (!element) return;
    element.scrollTop = element.scrollHeight;
    Object.assign(place, { stuck: true, top: element.scrollTop });
    setAway(false);
  }, [place]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const onScroll = () => {
      const gap = element.scrollHeight - element.clientHeight - element.scrollTop;
      if (element.scrollTop < place.top) place.stuck = gap < 4;
      else if (gap < 32) place.stuck = true;
      place.top = element.scrollTop;
      setAway(!place.stuck);
    };
    let shownKit: Element | null = null;
    const follow = () => {
      toEnd();
      // A kit ends in its optional extras, which must not be all that the shopper sees of it.
      const kit = element.querySelector(".dg-message:last-of-type .dg-kit");
      const above = kit ? element.getBoundingClientRect().top + 8 - kit.getBoundingClientRect().top : 0;
      if (kit === shownKit || above <= 0) return;
      shownKit = kit;
      element.scrollTop -= above;
      onScroll();
    };
    const observer = new ResizeObserver(() => {
      // Hidden: the thread will open afresh.
      if (!element.clientHeight) {
        shownKit = null;
        Object.assign(place, { stuck: true, top: 0 });
      } else if (place.stuck) follow();
      else onScroll();
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener("scroll", onScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", onScroll);
    };
  }, [place, toEnd]);

  return { scroller, away, toEnd };
}
