import { Parser } from "htmlparser2";

export type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what a workbook's `<t>` and `<v>` elements have held since the last `<si>` or `<c>` opened. */
  close?(name: string, text: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Goes through one part of a workbook without building its tree. Names come without their prefix. */
export function walkXml(part: Buffer | undefined, { open, close }: Visitor): void {
  let [text, inText, inPronunciation] = ["", false, false];
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        if (name === "si" || name === "c") text = "";
        inPronunciation ||= name === "rPh";
        inText = (name === "t" || name === "v") && !inPronunciation;
        open?.(name, attributes);
      },
      ontext(piece) {
        if (inText) text += piece;
      },
      onclosetag(tag) {
        const name = localName(tag);
        inText = false;
        if (name === "rPh") inPronunciation = false;
        close?.(name, text);
      },
    },
    { xmlMode: true },
  );
  parser.end(part?.toString());
}
