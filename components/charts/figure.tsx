"use client";

import { Download } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Disclosure } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { saveFile } from "../ui/save-file";

interface Props {
  title: string;
  width: number;
  height: number;
  table: { head: string[]; rows: ReactNode[][] };
  children: ReactNode;
}

/** A file has no style sheet behind it, so each colour is written out as it now appears. */
function standalone(svg: SVGSVGElement): string {
  const theme = getComputedStyle(svg);
  return new XMLSerializer()
    .serializeToString(svg)
    .replace(/var\((--color-[\w-]+)\)/g, (_, name: string) => theme.getPropertyValue(name));
}

/** A chart that downloads as SVG, with its numbers as a table beneath it. */
export function Figure({ title, width, height, table, children }: Props): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const save = (): void => {
    const name = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60);
    saveFile(`${name}.svg`, "image/svg+xml", standalone(svg.current as SVGSVGElement));
  };
  return (
    <figure className="min-w-0">
      <section aria-label={`Chart: ${title}`} tabIndex={0} className="overflow-x-auto">
        <svg
          ref={svg}
          aria-hidden="true"
          viewBox={`0 0 ${width} ${height}`}
          fontFamily="system-ui, sans-serif"
          fontSize="12"
          fill="var(--color-ink)"
          style={{ minWidth: width * 0.8, maxWidth: width * 1.15 }}
        >
          <rect width={width} height={height} fill="var(--color-surface)" />
          {children}
        </svg>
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
