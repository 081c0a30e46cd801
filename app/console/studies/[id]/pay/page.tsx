import { type ReactNode, Suspense } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load, request } from "@/app/perform";
import { AdjustBonus } from "@/components/pay/adjust-bonus";
import { Batches } from "@/components/pay/batches";
import { ProlificSetup } from "@/components/pay/prolific-setup";
import { Submissions } from "@/components/pay/submissions";
import { WithdrawnAndOwed } from "@/components/pay/withdrawn";
import { Alert } from "@/components/ui/alert";
import { Spinner } from "@/components/ui/form";
import { Section } from "@/components/ui/page";

async function FromProlific({ study }: { study: string }): Promise<ReactNode> {
  const rows = await request("listSubmissions", { study });
  if (!rows.ok) return <Alert tone="bad">{rows.error}</Alert>;
  return <Submissions rows={rows.value} settle={bindAction("settleSubmissions", { study })} />;
}

export default async function Pay({ params }: IdParams): Promise<ReactNode> {
  const here = { study: (await params).id };
  const { source, ledger, prolific, waitPayPerHour, paysScores, ...study } = await load(
    "readPay",
    here,
  );
  const linked = prolific.connected && prolific.remoteId;
  return (
    <>
      {source === "prolific" && (
        <ProlificSetup
          {...study}
          {...prolific}
          actions={{
            connect: bindAction("connectProlific", here),
            disconnect: bindAction("disconnectProlific", here),
            create: bindAction("createProlificDraft", here),
            adopt: bindAction("adoptProlificStudy", here),
          }}
        />
      )}
      {linked && (
        <Section
          title="Submissions"
          hint="Each is matched to its ending here. Where the two disagree, it is left to you."
        >
          <Suspense
            fallback={
              <p role="status" className="hint flex items-center gap-2">
                <Spinner /> Asking Prolific…
              </p>
            }
          >
            <FromProlific {...here} />
          </Suspense>
        </Section>
      )}
      {(source === "prolific" || paysScores) && (
        <Batches
          studyId={here.study}
          ledger={ledger}
          rate={source === "prolific" ? waitPayPerHour : undefined}
          paysScores={paysScores}
          actions={{
            make: bindAction("makeBatch", here),
            markPaid: bindAction("markBatchPaid", here),
            void: bindAction("voidBatch", here),
            prolific: linked
              ? { quote: bindAction("quoteBatch", here), pay: bindAction("payBatch", here) }
              : undefined,
          }}
        />
      )}
      {(source === "prolific" || paysScores) && study.launched && (
        <AdjustBonus
          onProlific={source === "prolific"}
          lines={ledger.dueLines}
          adjust={bindAction("adjustBonus", here)}
        />
      )}
      <WithdrawnAndOwed
        people={ledger.withdrawn}
        markPaid={bindAction("markWithdrawnPaid", here)}
      />
      <Section
        title="Who is who"
        hint="Each person’s ending and code. This file identifies people, so do not publish it. Each download is logged."
      >
        <a className="btn" download href={`/console/studies/${here.study}/files/links.csv`}>
          Outside ids and completion codes
        </a>
      </Section>
    </>
  );
}
