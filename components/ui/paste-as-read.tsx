"use client";

import { useEffect } from "react";
import { pastedText } from "./pasted-html";

function paste(event: ClipboardEvent): void {
  const { target, clipboardData, defaultPrevented } = event;
  const isLine = target instanceof HTMLInputElement && target.type === "text";
  if (defaultPrevented || !clipboardData || !(isLine || target instanceof HTMLTextAreaElement))
    return;
  const text = pastedText(clipboardData);
  if (text === clipboardData.getData("text/plain")) return;
  event.preventDefault();
  // Nothing newer than this command types into a field and keeps the browser's undo.
  document.execCommand("insertText", false, isLine ? text.replaceAll("\n", " ") : text);
}

/** Keeps 10⁶ from being pasted as 106, and struck-out words from coming back, in every field of the page. */
export function PasteAsRead(): null {
  useEffect(() => {
    window.addEventListener("paste", paste);
    return () => window.removeEventListener("paste", paste);
  }, []);
  return null;
}
