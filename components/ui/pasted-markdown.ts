import { fromDom } from "hast-util-from-dom";
import { toMdast } from "hast-util-to-mdast";
import { gfmTableToMarkdown } from "mdast-util-gfm-table";
import { toMarkdown } from "mdast-util-to-markdown";

/** What was copied from a word processor, a spreadsheet or a web page, as Markdown. */
export function pastedMarkdown(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const node of body.querySelectorAll("img, style, script")) node.remove();
  // Google Docs wraps everything in a <b> that it then styles as not bold. Markdown here has no strike-through.
  for (const node of body.querySelectorAll("b[id^=docs-internal], del, s, strike"))
    node.replaceWith(...node.childNodes);
  // Markdown needs a row of headings, and these programs mark none.
  for (const table of body.querySelectorAll("table"))
    if (!table.tHead && table.rows[0]) {
      const [first] = table.rows;
      table.createTHead().append(first as Node);
    }
  const markdown = toMarkdown(toMdast(fromDom(body)), {
    bullet: "-",
    extensions: [gfmTableToMarkdown()],
  });
  return markdown
    .replace(/<!--.*?-->/gs, "")
    .replace(/^[•·▪◦●][ \t\u00a0]*/gm, "- ")
    .trim();
}
