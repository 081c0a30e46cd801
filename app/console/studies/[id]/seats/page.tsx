import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { LocalOnly } from "@/components/console/studies/local-only";
import { Qr } from "@/components/ui/qr";
import { printedCode } from "@/core/basics/text";

export default async function Seats({ params }: IdParams): Promise<ReactNode> {
  const { seats, labUrl, localOnly } = await load("readSeatCards", { study: (await params).id });
  return (
    <>
      <p className="hint print:hidden">
        Print this page and cut out the cards. Whoever has a code can use its seat, so hand each to
        one person.
      </p>
      {localOnly && <LocalOnly />}
      <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3 print:grid-cols-2">
        {seats.map(({ seatCode, name, outsideId, note, taken }) => (
          <li key={seatCode} className="card flex break-inside-avoid flex-wrap items-center gap-3">
            <Qr url={`${labUrl}?seat=${seatCode}`} className="size-28" />
            <div className="words min-w-0 flex-1 basis-32">
              <p className="font-medium">
                {name} {taken && <span className="tag">Used</span>}
              </p>
              <p className="text-sm empty:hidden">{outsideId ?? note}</p>
              <p className="font-mono text-xl">{printedCode(seatCode)}</p>
              <p className="text-soft text-xs">{labUrl}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
