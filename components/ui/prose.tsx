import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { memo, type ReactNode } from "react";
import type { Components } from "react-markdown";
import { isOwnPicture } from "@/core/basics/pictures";
import Markdown from "./markdown";
import { WideTable } from "./wide-table";

/** Of GitHub's additions to Markdown, only tables: its automatic links would turn a quoted answer into one. */
function tables(this: { data(): object }): void {
  Object.assign(this.data(), {
    micromarkExtensions: [gfmTable()],
    fromMarkdownExtensions: [gfmTableFromMarkdown()],
  });
}

const components: Components = {
  img: ({ src, alt }) =>
    typeof src === "string" && isOwnPicture(src) ? (
      <img src={src} alt={alt} className="my-2 max-h-[70dvh] max-w-full rounded-lg bg-white" />
    ) : (
      alt
    ),
  table: ({ children }) => (
    <WideTable>
      <table className="w-full text-sm [overflow-wrap:normal] [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5 [&_td]:border-t [&_td]:align-top [&_th]:bg-sunken [&_th]:text-start">
        {children}
      </table>
    </WideTable>
  ),
};

const plugins = [tables];

/** A researcher's Markdown, with tables and the pictures that were uploaded here. A single new line is only a space. */
export const Prose = memo(function Prose({ text }: { text: string }): ReactNode {
  return (
    text && (
      <div dir="auto" className="words leading-relaxed">
        <Markdown text={text} remarkPlugins={plugins} components={components} />
      </div>
    )
  );
});
