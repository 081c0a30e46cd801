"use client";

// A browser that translates a page swaps its text nodes for <font> elements. React still holds the
// text nodes, so its updates would be lost and its removals would throw. Just before React touches
// a translated element, this puts the element's own children back. The browser then translates it again.

const ownChildren = new WeakMap<Node, Node[]>();
const formerParent = new WeakMap<Node, Node>();

const isTranslation = (node: Node): boolean => node.nodeName === "FONT";

/** Undoes the changes on paper, latest first, to find the children that the element had. */
function childrenBefore(parent: Node, changes: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const { addedNodes, removedNodes, previousSibling } of changes.toReversed()) {
    const added = new Set<Node>(addedNodes);
    children = children.filter((child) => !added.has(child));
    children.splice(children.indexOf(previousSibling as Node) + 1, 0, ...removedNodes);
  }
  return children;
}

function remember(changes: MutationRecord[]): void {
  const translating = changes.filter(({ addedNodes }) => [...addedNodes].some(isTranslation));
  for (const parent of new Set(translating.map(({ target }) => target))) {
    const own = changes.filter(({ target }) => target === parent);
    const children = childrenBefore(parent, own);
    // This element was partly translated before, and its own children were recorded then.
    if (children.some(isTranslation)) continue;
    ownChildren.set(parent, children);
    for (const child of children) formerParent.set(child, parent);
  }
}

function untranslate(parent: Node | undefined): void {
  const children = parent && ownChildren.get(parent);
  if (!parent || !children) return;
  ownChildren.delete(parent);
  const now = [...parent.childNodes];
  if (!now.some(isTranslation)) return;
  for (const child of now) if (!children.includes(child)) child.remove();
  // Children that are in place stay there, and so keep their focus and their scroll position.
  for (const [index, child] of children.entries()) {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

function allowTranslation(): void {
  const { appendChild, insertBefore, removeChild } = Node.prototype;
  const value = Object.getOwnPropertyDescriptor(Node.prototype, "nodeValue");
  Object.assign(Node.prototype, {
    appendChild(this: Node, child: Node): Node {
      untranslate(this);
      return appendChild.call(this, child);
    },
    // Other translators move nodes in ways of their own, so a node that has gone is no error either.
    insertBefore(this: Node, child: Node, next: Node | null): Node {
      untranslate(this);
      return insertBefore.call(this, child, next?.parentNode === this ? next : null);
    },
    removeChild(this: Node, child: Node): Node {
      untranslate(this);
      return child.parentNode ? removeChild.call(child.parentNode, child) : child;
    },
  });
  Object.defineProperty(Node.prototype, "nodeValue", {
    ...value,
    set(this: Node, text: string): void {
      untranslate(formerParent.get(this));
      value?.set?.call(this, text);
    },
  });
  new MutationObserver(remember).observe(document, { childList: true, subtree: true });
}

if (typeof document !== "undefined") allowTranslation();

/** Having this on a page is enough to keep it working while the browser translates it. */
export function PageTranslation(): null {
  return null;
}
