"use client";

import { type ReactNode, useEffect, useState } from "react";
import { networkOf } from "@/core/basics/network";
import { LocalOnly } from "./local-only";

const opensAfterMs = 60_000;

const checks = {
  local: [
    "The phones must be on the same Wi-Fi as this computer, and not on mobile data or a VPN.",
    "School, guest and conference Wi-Fi often keeps devices from reaching each other. If the link then loads for ever, stop Milliner and start it with “npm start tunnel”, or put this computer and the phones on one hotspot.",
    "This computer’s firewall must let Node accept connections. Windows blocks them on a network that is marked as public.",
    "The address begins with http, not https. A phone may warn about that, and let people continue.",
    "This computer’s address changes if it moves to another network. Turn off its VPN, and show the QR code again.",
  ],
  tunnel: [
    "A new address can take a minute to work. It changes each time that Milliner starts, so an earlier link or QR code leads nowhere.",
    "Some school networks block trycloudflare.com. Try a phone on mobile data.",
    "This computer must stay awake and online.",
    "Cloudflare’s limit on a tunnel leaves room for about 80 people at once.",
  ],
  internet: [
    "If it fails on the Wi-Fi and works on mobile data, the network blocks this address. Ask whoever runs the network.",
    "If it fails on both, tell whoever runs this server. Its PUBLIC_URL must be the address that people open.",
  ],
};

/** What to check if people cannot open a link. It unfolds by itself when `arrived` has been false for a minute. */
export function ArrivalHelp({ url, arrived }: { url: string; arrived?: boolean }): ReactNode {
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), opensAfterMs);
    return () => clearTimeout(timer);
  }, []);
  const network = networkOf(url);
  if (network === "this-computer") return <LocalOnly />;
  const nobodyCame = waited && arrived === false;
  return (
    <>
      {network === "tunnel" && (
        <p className="hint">
          Cloudflare carries everything that people send through the link, and can read it.
        </p>
      )}
      <details open={nobodyCame} className="text-sm">
        <summary className={`cursor-pointer py-1 font-medium ${nobodyCame ? "text-warn" : ""}`}>
          {nobodyCame ? "Nobody has arrived. What to check" : "If people cannot get in"}
        </summary>
        <ul className="list-disc space-y-1.5 ps-5 pt-1">
          <li>Open the link on your own phone, to see what they see.</li>
          {checks[network].map((check) => (
            <li key={check}>{check}</li>
          ))}
        </ul>
      </details>
    </>
  );
}
