import { fromDom } from "hast-util-from-dom";
import { toMdast } from "hast-util-to-mdast";
import { gfmTableToMarkdown } from "mdast-util-gfm-table";
import { toMarkdown } from "mdast-util-to-markdown";
import { blocks } from "./pasted-html";

/** Takes from one of Word's list paragraphs the bullet or number that is written at its start. */
function takeMarker(paragraph: Element): string {
  const marker = paragraph.querySelector("[style*='mso-list:Ignore' i]");
  marker?.remove();
  return marker?.textContent?.trim() ?? "";
}

/** Word copies a list as a run of paragraphs, each with its depth in its style. */
function nestWordLists(body: HTMLElement): void {
  let open: { depth: number; list: HTMLElement; next?: number }[] = [];
  for (const paragraph of body.querySelectorAll("p[style*=mso-list]")) {
    const depth = Number(/level(\d)/.exec(paragraph.getAttribute("style") ?? "")?.[1]);
    if (!depth || paragraph.closest("li")) continue;
    const marker = takeMarker(paragraph);
    const digits = /^\(?(\d+)[.)]$/.exec(marker)?.[1];
    const number = digits === undefined ? undefined : Number(digits);
    const goesOn = paragraph.previousElementSibling === open[0]?.list;
    open = goesOn ? open.filter((each) => each.depth <= depth) : [];
    if (open.at(-1)?.depth === depth && open.at(-1)?.next !== number) open.pop();
    let own = open.at(-1);
    if (own?.depth !== depth) {
      const list = body.ownerDocument.createElement(digits ? "ol" : "ul");
      if (digits) list.setAttribute("start", digits);
      if (own) own.list.lastElementChild?.append(list);
      else paragraph.before(list);
      own = { depth, list };
      open.push(own);
    }
    own.next = number === undefined ? undefined : number + 1;
    const item = body.ownerDocument.createElement("li");
    // Markdown cannot count "(b)" or "2.1", and other passages may refer to them.
    if (!digits && marker.length > 1) item.append(`${marker} `);
    item.append(...paragraph.childNodes);
    own.list.append(item);
    paragraph.remove();
  }
}

/** In Markdown a cell has one line, and a table has a row of headings and no caption. */
function simplifyTable(table: HTMLTableElement): void {
  if (table.caption) {
    const caption = table.ownerDocument.createElement("p");
    caption.append(...table.caption.childNodes);
    table.caption.remove();
    table.before(caption);
  }
  for (const row of table.rows)
    for (const cell of row.cells)
      for (const node of cell.querySelectorAll(`${blocks}, caption, thead, tbody, tfoot, td, th`))
        node.replaceWith(" ", ...node.childNodes, " ");
  if (!table.tHead && table.rows[0]) {
    const [first] = table.rows;
    table.createTHead().append(first as Node);
  }
}

/** What `readPasted` gives, as Markdown. */
export function pastedMarkdown(body: HTMLElement): string {
  // Google Docs wraps everything in a <b> that it then styles as not bold. A link within the document would lead nowhere.
  // A browser may have put this page's address before the mark of a footnote or an endnote.
  const inDocument = "a[href^='#'], a[href*='#_ftn'], a[href*='#_edn']";
  for (const node of body.querySelectorAll(`b[id^=docs-internal], a:not([href]), ${inDocument}`))
    node.replaceWith(...node.childNodes);
  for (const table of body.querySelectorAll<HTMLTableElement>("table:not(table table)"))
    simplifyTable(table);
  nestWordLists(body);
  for (const item of body.querySelectorAll("li")) if (!item.textContent?.trim()) item.remove();
  // Markdown's bold and italics cannot end in a space, which would be written as a character's code.
  for (const node of [...body.querySelectorAll("b, strong, i, em, u")].reverse()) {
    let last: Node = node;
    while (last.lastChild) last = last.lastChild;
    if (!(last instanceof Text) || last.data === last.data.trimEnd()) continue;
    last.data = last.data.trimEnd();
    node.after(" ");
  }
  const tree = toMdast(fromDom(body), { nodeHandlers: { comment: () => undefined } });
  return toMarkdown(tree, { bullet: "-", extensions: [gfmTableToMarkdown()] })
    .replace(/^[•·▪◦●][ \t\u00a0]*/gm, "- ")
    .replace(/\{\{.*?\}\}/g, (quote) => quote.replaceAll("\\_", "_"))
    .trim();
}
