"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { copyText } from "./copy-text";

export function CopyLink({
  label,
  url,
  copy = "Copy",
}: {
  label: string;
  url: string;
  copy?: string;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const take = (): void => {
    input.current?.select();
    setCopied(copyText(url));
  };
  return (
    <div className="flex gap-2">
      <input ref={input} readOnly aria-label={label} value={url} className="input" />
      <button type="button" className="btn shrink-0" onClick={take}>
        {copied ? <Check /> : <Copy />} {copy}
      </button>
    </div>
  );
}
