/** Returns whether it worked. The clipboard API is missing on plain HTTP, which is how a lab is usually served. */
export function copyText(text: string): boolean {
  const put = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari copies only while something is selected.
  if (getSelection()?.isCollapsed && document.activeElement)
    getSelection()?.selectAllChildren(document.activeElement);
  document.addEventListener("copy", put);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  return copied;
}
