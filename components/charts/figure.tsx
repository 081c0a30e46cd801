"use client";

import { Download } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Disclosure } from "@/components/ui/page";
import { saveFile } from "@/components/ui/save-file";
import { Table } from "@/components/ui/table";
import { svgFile } from "./svg-file";

interface Props {
  title: string;
  about?: string;
  table: { head: string[]; rows: ReactNode[][] };
  /** In less room than this, it scrolls. */
  minWidth?: number;
  children(width: number): ReactNode;
}

/** A chart as wide as its place, which downloads as SVG and has its numbers as a table beneath it. */
export function Figure({ title, about, table, minWidth, children }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(() => setWidth(holder.current?.clientWidth ?? 0));
    observer.observe(holder.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const save = (): void => {
    const name = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60);
    saveFile(`${name}.svg`, "image/svg+xml", svgFile(holder.current as HTMLElement, title, about));
  };
  return (
    <figure className="min-w-0">
      <section aria-label={`Chart: ${title}`} tabIndex={0} className="overflow-x-auto">
        <div ref={holder} aria-hidden="true" className="min-h-20 text-xs" style={{ minWidth }}>
          {width > 0 && children(width)}
        </div>
      </section>
      <div className="relative mt-1">
        <button
          type="button"
          className="btn btn-quiet btn-small absolute end-0"
          aria-label={`Download as SVG: ${title}`}
          onClick={save}
        >
          <Download /> SVG
        </button>
        <Disclosure title="Table">
          <Table label={title} {...table} />
        </Disclosure>
      </div>
    </figure>
  );
}
