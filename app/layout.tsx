import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { PageTranslation } from "@/components/ui/page-translation";
import { RequestIds } from "@/components/ui/request-ids";
import "./globals.css";

/** Every page is rendered for its request: it needs the running services and a fresh script nonce. */
export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Milliner", template: "%s · Milliner" },
  icons: "/icon.svg",
  robots: { index: false },
};

export const viewport: Viewport = { interactiveWidget: "resizes-content" };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <PageTranslation />
        <RequestIds />
        {children}
      </body>
    </html>
  );
}
