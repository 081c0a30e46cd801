import type { ReactNode } from "react";
import { encode } from "uqr";

export function Qr({ url, className = "size-32" }: { url: string; className?: string }): ReactNode {
  const { data, size } = encode(url, { border: 3 });
  const path = data
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return (
    <svg
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className={`shrink-0 rounded-lg border bg-white ${className}`}
    >
      <path d={path} fill="black" />
    </svg>
  );
}
