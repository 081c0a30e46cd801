import { useEffect } from "react";

/** Puts words before the tab's title, which Next writes afresh whenever it draws a page. */
export function useTitlePrefix(prefix: string): void {
  useEffect(() => {
    if (!prefix) return;
    const show = (): void => {
      // Another prefix may stand before this one.
      if (document.title && !document.title.includes(prefix))
        document.title = prefix + document.title;
    };
    const watcher = new MutationObserver(show);
    watcher.observe(document, { childList: true, characterData: true, subtree: true });
    show();
    return () => {
      watcher.disconnect();
      document.title = document.title.replace(prefix, "");
    };
  }, [prefix]);
}
